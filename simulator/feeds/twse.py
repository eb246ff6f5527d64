"""The Taiwan Stock Exchange's replies."""

import datetime as dt
from collections.abc import Sequence
from functools import partial
from typing import Any

from markets.indices import TAIEX
from markets.terms import Market
from simulator.feeds import taiwan
from simulator.feeds.taiwan import Row, asked_day, prices, roc, table
from simulator.feeds.view import Route, View
from simulator.server import Request, Response, json_response

_PRICES = ("開盤價", "最高價", "最低價", "收盤價")
_FLOWS = (
    "外陸資買賣超股數(不含外資自營商)",
    "投信買賣超股數",
    "自營商買賣超股數",
    "三大法人買賣超股數",
)
_NO_DATA = json_response({"stat": "很抱歉，沒有符合條件的資料!"})


def _page(rows: Sequence[Row], **extra: Any) -> Response:
    return json_response({"stat": "OK", **extra, **table(rows)}) if rows else _NO_DATA


def _board(view: View, request: Request) -> Response:
    day = asked_day(request)
    rows = [
        {
            "證券代號": listing.instrument.symbol,
            "證券名稱": listing.instrument.name_zh,
            "成交股數": f"{quote.volume if quote else 0:,}",
            **prices(_PRICES, quote, "--"),
        }
        for listing, quote in taiwan.session(view, "TWSE", day)
    ]
    index = [
        {"指數": "發行量加權股價指數", "收盤指數": f"{quote.close:,.2f}"}
        for quote in view.listings[TAIEX].quotes
        if quote.date == day
    ]
    reply = {"tables": [table(index), table(rows), {}], "stat": "OK", "date": f"{day:%Y%m%d}"}
    return json_response(reply) if rows else _NO_DATA


def _latest_board(view: View, request: Request) -> Response:
    """Like the real one, it catches up only overnight."""
    day = View(view.listings, view.now - dt.timedelta(hours=12), view.lags).last_day(Market.TW)
    names = ("OpeningPrice", "HighestPrice", "LowestPrice", "ClosingPrice")
    return json_response(
        [
            {
                "Date": roc(day, "%m%d"),
                "Code": listing.instrument.symbol,
                "Name": listing.instrument.name_zh,
                "TradeVolume": str(quote.volume if quote else 0),
                **prices(names, quote, ""),
            }
            for listing, quote in taiwan.session(view, "TWSE", day)
        ]
    )


def _month(view: View, request: Request) -> Response:
    symbol, day = request.query["stockNo"], asked_day(request)
    rows = [
        {"日期": roc(quote.date), "成交股數": f"{quote.volume:,}", **prices(_PRICES, quote, "--")}
        for quote in taiwan.month(view, symbol, day)
    ]
    return _page(rows, title=f"{roc(day, '年%m月')} {symbol} 各日成交資訊")


def _flows(view: View, request: Request) -> Response:
    day = asked_day(request)
    rows = [
        {"證券代號": listing.instrument.symbol}
        | {name: f"{net:,}" for name, net in zip(_FLOWS, listing.flows[day], strict=True)}
        for listing, _ in taiwan.session(view, "TWSE", day)
        if day in listing.flows
    ]
    return _page(rows, date=f"{day:%Y%m%d}")


def _coming_dividends(view: View, request: Request) -> Response:
    return _page(
        [
            {
                "除權除息日期": roc(payout.date, "年%m月%d日"),
                "股票代號": payout.symbol,
                "除權息": "息",
                "無償配股率": "0.00000000",
                "現金股利": f"{payout.cash:.8f}",
            }
            for listing in view.securities(Market.TW, "TWSE")
            for payout in view.announced(listing)
            if payout.cash
        ]
    )


def _dividends(view: View, request: Request) -> Response:
    return _page(
        [
            {
                "資料日期": roc(payout.date, "年%m月%d日"),
                "股票代號": payout.symbol,
                "除權息前收盤價": f"{before:,.2f}",
                "除權息參考價": f"{after:,.2f}",
                "權值+息值": f"{before - after:.6f}",
                "權/息": ("權" if payout.shares else "") + ("息" if payout.cash else ""),
            }
            for payout, before, after in taiwan.past_payouts(view, "TWSE", request, "dividend")
        ]
    )


def _resumptions(kind: str, view: View, request: Request) -> Response:
    return _page(
        [
            {
                "恢復買賣日期": roc(payout.date),
                "ETF代號" if kind == "fund split" else "股票代號": payout.symbol,
                "停止買賣前收盤價格": f"{before:,.2f}",
                "恢復買賣參考價": f"{after:,.2f}",
                "詳細資料": f"{payout.symbol},{payout.date:%Y%m%d}",
            }
            for payout, before, after in taiwan.past_payouts(view, "TWSE", request, kind)
        ]
    )


def _terms(date_name: str, view: View, request: Request) -> Response:
    symbol, day = request.query["STK_NO"], asked_day(request, date_name)
    payout = next(each for each in view.listings[symbol].payouts if each.date == day)
    shares, cash = (payout.shares or 1) * 1000, f"{payout.cash or 0} 元／股"
    if shares < 1000:
        return _page(
            [{"股票代號：": symbol, "每壹仟股換發新股票：": f"{shares} 股", "每股退還股款：": cash}]
        )
    free = {"A. 按普通股股東持股比例每千股無償配股": f"{shares - 1000} 股"}
    return _page([{"股票代號": symbol, "(每股配發現金股利)除息": cash, **free}])


def _holidays(view: View, request: Request) -> Response:
    return _page([{"日期": str(asked_day(request)), "名稱": "開國紀念日", "說明": ""}])


_WEBSITE: dict[str, Route] = {
    "afterTrading/MI_INDEX": _board,
    "afterTrading/STOCK_DAY": _month,
    "fund/T86": _flows,
    "exRight/TWT48U": _coming_dividends,
    "exRight/TWT49U": _dividends,
    "exRight/TWT49UDetail": partial(_terms, "T1"),
    "split/TWTCAU": partial(_resumptions, "fund split"),
    "change/TWTB8U": partial(_resumptions, "split"),
    "reducation/TWTAUU": partial(_resumptions, "reduction"),
    "reducation/TWTAVUDetail": partial(_terms, "FILE_DATE"),
    "holidaySchedule/holidaySchedule": _holidays,
}
ROUTES = {f"/twse/rwd/zh/{path}": route for path, route in _WEBSITE.items()}
ROUTES["/twse-openapi/v1/exchangeReport/STOCK_DAY_ALL"] = _latest_board
