"""The Taipei Exchange's replies. It says `ok` with an empty table when it has nothing."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from markets.feeds.replies import Payout
from markets.terms import Market
from simulator.feeds import taiwan
from simulator.feeds.taiwan import Row, asked_day, prices, roc, table
from simulator.feeds.view import Route, View
from simulator.server import Request, Response, json_response

_PRICES = ("開盤", "最高", "最低", "收盤")


def _page(rows: Sequence[Row], **extra: Any) -> Response:
    return json_response({"tables": [table(rows)], "stat": "ok", **extra})


def _board(view: View, request: Request) -> Response:
    day = asked_day(request)
    rows = [
        {
            "代號": listing.instrument.symbol,
            "名稱": listing.instrument.name_zh,
            **prices(_PRICES, quote, " ---"),
            "成交股數": f"{quote.volume if quote else 0:,}",
        }
        for listing, quote in taiwan.session(view, "TPEX", day)
    ]
    return _page(rows, date=f"{day:%Y%m%d}")


def _month(view: View, request: Request) -> Response:
    symbol = request.query["code"]
    rows = [
        {
            "日 期": roc(each.date),
            "成交張數": f"{each.volume // 1000:,}",
            **prices(_PRICES, each, "--"),
        }
        for each in taiwan.month(view, symbol, asked_day(request))
    ]
    return _page(rows, code=symbol)


def _flows(view: View, request: Request) -> Response:
    day = asked_day(request)
    data = []
    for listing, _ in taiwan.session(view, "TPEX", day):
        if flow := listing.flows.get(day):
            nets = (flow.foreign, 0, flow.foreign, flow.trusts, flow.dealers, 0, flow.dealers)
            cells = [f"{cell:,}" for net in nets for cell in (max(net, 0), max(-net, 0), net)]
            each = listing.instrument
            data.append([each.symbol, each.name_zh, *cells, f"{flow.total:,}"])
    fields = ["代號", "名稱", *["買進股數", "賣出股數", "買賣超股數"] * 7, "三大法人買賣超股數合計"]
    reply = {
        "tables": [{"fields": fields, "data": data}, {}],
        "date": f"{day:%Y%m%d}",
        "stat": "ok",
    }
    return json_response(reply)


def _coming_dividends(view: View, request: Request) -> Response:
    return json_response(
        [
            {
                "ExRrightsExDividendDate": roc(payout.date, "%m%d"),
                "SecuritiesCompanyCode": payout.symbol,
                "ExRrightsExDividend": "除息",
                "StockDividendRatio": "0.00000000",
                "CashDividend": f"{payout.cash:.8f}",
            }
            for listing in view.securities(Market.TW, "TPEX")
            for payout in view.announced(listing)
            if payout.cash
        ]
    )


def _dividends(view: View, request: Request) -> Response:
    return _page(
        [
            {
                "除權息日期": roc(payout.date),
                "代號": payout.symbol,
                "現金股利": f"{payout.cash or 0:.8f}",
                "每仟股無償配股": f"{((payout.shares or 1) - 1) * 1000:.8f}",
            }
            for payout, _, _ in taiwan.past_payouts(view, "TPEX", request, "dividend")
        ]
    )


def _terms(payout: Payout) -> str:
    terms = {"每壹仟股換發新股票": (payout.shares or 1) * 1000, "每股退還股款": payout.cash or 0}
    rows = (f"<tr><th>{name}:</th><td>{value}&nbsp</td></tr>" for name, value in terms.items())
    return f"<table>{''.join(rows)}</table>"


def _resumptions(kind: str, view: View, request: Request) -> Response:
    return _page(
        [
            {
                "恢復買賣日期": roc(payout.date, "%m%d"),
                "股票代號" if kind == "reduction" else "證券代號": payout.symbol,
                "最後交易日之收盤價格": f"{before:.2f}",
                "恢復買賣開始參考價": f"{after:.2f}",
                "詳細資料": _terms(payout),
            }
            for payout, before, after in taiwan.past_payouts(view, "TPEX", request, kind)
        ]
    )


_WEBSITE: dict[str, Route] = {
    "afterTrading/dailyQuotes": _board,
    "afterTrading/tradingStock": _month,
    "insti/dailyTrade": _flows,
    "bulletin/exDailyQ": _dividends,
    "bulletin/revivt": partial(_resumptions, "reduction"),
    "bulletin/pvChgRslt": partial(_resumptions, "split"),
    "bulletin/etfSplitRslt": partial(_resumptions, "fund split"),
    "bulletin/etfRvsRslt": partial(_resumptions, "reverse fund split"),
}
ROUTES = {f"/tpex/www/zh-tw/{path}": route for path, route in _WEBSITE.items()}
ROUTES["/tpex/openapi/v1/tpex_exright_prepost"] = _coming_dividends
