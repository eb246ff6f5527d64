"""What Taiwan's services have in common: the register, company filings and their spellings."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from markets.feeds.replies import Payout, Quote
from markets.indices import USD_TWD
from markets.terms import Kind, Market
from simulator.feeds.view import Route, View
from simulator.market import Listing
from simulator.server import Request, Response, json_response

Row = Mapping[str, str]


def roc(day: dt.date, pattern: str = "/%m/%d") -> str:
    return f"{day.year - 1911}{day.strftime(pattern)}"


def asked_day(request: Request, name: str = "date") -> dt.date:
    return dt.date.fromisoformat(request.query[name].replace("/", ""))


def table(rows: Sequence[Row]) -> dict[str, Any]:
    return {"fields": list(rows[0]) if rows else [], "data": [list(row.values()) for row in rows]}


def prices(names: Sequence[str], quote: Quote | None, nothing: str) -> dict[str, str]:
    """Name the open, high, low and close."""
    cells = [f"{price:,.2f}" for price in quote[1:5]] if quote else [nothing] * 4
    return dict(zip(names, cells, strict=True))


def session(view: View, exchange: str, day: dt.date) -> list[tuple[Listing, Quote | None]]:
    """Return who was listed on that day, or nobody if there was no trading."""
    found = [
        (each, next((quote for quote in view.quotes(each) if quote.date == day), None))
        for each in view.securities(Market.TW, exchange)
        if each.quotes and each.quotes[0].date <= day
    ]
    return found if any(quote for _, quote in found) else []


def month(view: View, symbol: str, day: dt.date) -> list[Quote]:
    quotes = view.quotes(view.listings[symbol]) if symbol in view.listings else []
    return [quote for quote in quotes if quote.date.replace(day=1) == day.replace(day=1)]


def past_payouts(
    view: View, exchange: str, request: Request, kind: str
) -> Iterator[tuple[Payout, Decimal, Decimal]]:
    """Yield those of one report, each with the close before it and its reference price."""
    first = asked_day(request, "startDate")
    last = min(asked_day(request, "endDate"), view.today(Market.TW))
    for listing in view.securities(Market.TW, exchange):
        for payout in listing.payouts:
            closes = [quote.close for quote in listing.quotes if quote.date < payout.date]
            if closes and first <= payout.date <= last and _report_of(listing, payout) == kind:
                reference = (closes[-1] - (payout.cash or 0)) / (payout.shares or 1)
                yield payout, closes[-1], reference


def _report_of(listing: Listing, payout: Payout) -> str:
    if payout.shares is None or 1 < payout.shares < 2:
        return "dividend"
    if Kind(listing.instrument.kind).is_fund:
        return "fund split"
    return "reduction" if payout.shares < 1 else "split"


def _register(view: View, request: Request) -> Response:
    exchange = {"1": "TWSE", "2": "TPEX"}[request.query["market"]]
    rows = [
        [
            "頁面編號",
            "國際證券編碼",
            "有價證券代號",
            "有價證券名稱",
            "市場別",
            "有價證券別",
            "產業別",
        ]
    ]
    market = "上市" if exchange == "TWSE" else "上櫃"
    rows.append(["1", "TW26Z0000000", "030001", "模擬認購01", market, f"{market}認購(售)權證", ""])
    for listing in view.securities(Market.TW, exchange):
        each = listing.instrument
        kind, sector = ("ETF", "") if Kind(each.kind).is_fund else ("股票", "其他業")
        rows.append(
            [
                str(len(rows)),
                f"TW{each.symbol:0>9}0",
                each.symbol,
                each.name_zh,
                market,
                kind,
                sector,
            ]
        )
    cells = ("".join(f"<td bgcolor=#FAFAD2>{cell}</td>" for cell in row) for row in rows)
    body = "\n".join(f"<tr>{row}</tr>" for row in cells)
    return Response(f"<html><body><TABLE class='h4'>{body}</table></body></html>".encode("cp950"))


def _companies(exchange: str, view: View, request: Request) -> Response:
    keys = ("公司代號", "公司簡稱", "英文簡稱")
    if exchange == "TPEX":
        keys = ("SecuritiesCompanyCode", "CompanyAbbreviation", "Symbol")
    listed = (listing.instrument for listing in view.securities(Market.TW, exchange))
    stocks = [(each.symbol, each.name_zh, each.name) for each in listed if each.kind == Kind.STOCK]
    return json_response([dict(zip(keys, stock, strict=True)) for stock in stocks])


def _announcements(exchange: str, view: View, request: Request) -> Response:
    code, subject = (
        ("公司代號", "主旨 ") if exchange == "TWSE" else ("SecuritiesCompanyCode", "主旨")
    )
    yesterday = view.today(Market.TW) - dt.timedelta(days=1)
    return json_response(
        [
            {
                "發言日期": roc(yesterday, "%m%d"),
                "發言時間": "83005",
                code: listing.instrument.symbol,
                subject: "公告本公司董事會決議\r\n配息基準日",
            }
            for listing in view.securities(Market.TW, exchange)
            if listing.sales and view.announced(listing)
        ]
    )


def _revenues(exchange: str, view: View, request: Request) -> Response:
    filed = [listing.sales for listing in view.securities(Market.TW, exchange) if listing.sales]
    return json_response(
        [
            {
                "出表日期": roc(sales.published_on, "%m%d"),
                "資料年月": roc(sales.month, "%m"),
                "公司代號": sales.symbol,
                "營業收入-當月營收": str(sales.thousands_twd),
                "營業收入-去年同月增減(%)": str(sales.year_on_year_pct),
            }
            for sales in filed
            if sales.published_on <= view.today(Market.TW)
        ]
    )


def _rates(view: View, request: Request) -> Response:
    recent = view.quotes(view.listings[USD_TWD])[-20:]
    return json_response([{"Date": f"{q.date:%Y%m%d}", "USD/NTD": str(q.close)} for q in recent])


ROUTES: dict[str, Route] = {
    "/isin/isin/class_main.jsp": _register,
    "/taifex/v1/DailyForeignExchangeRates": _rates,
}
for _number, _filing in (("03", _companies), ("04", _announcements), ("05", _revenues)):
    ROUTES[f"/twse-openapi/v1/opendata/t187ap{_number}_L"] = partial(_filing, "TWSE")
    ROUTES[f"/tpex/openapi/v1/mopsfin_t187ap{_number}_O"] = partial(_filing, "TPEX")
