"""Nasdaq's prices and calendars, Cboe's index levels, and the two lists of US symbols."""

import datetime as dt
from functools import partial
from typing import Any

from markets.terms import Kind, Market
from simulator.feeds.view import Route, View
from simulator.feeds.yahoo import shares_since
from simulator.server import Request, Response, json_response

_INDICES = {"COMP": "IXIC", "SOX": "SOX"}


def _reply(data: Any, code: int = 200) -> Response:
    return json_response({"data": data, "message": None, "status": {"rCode": code}})


def _history(view: View, request: Request) -> Response:
    symbol, asked_class = request.path.split("/")[4], request.query["assetclass"]
    listing = view.listings.get(_INDICES.get(symbol, "") if asked_class == "index" else symbol)
    kind = Kind(listing.instrument.kind) if listing else None
    if not (listing and kind) or kind.is_fund != (asked_class == "etf"):
        return _reply(None, 400)
    quotes = view.quotes(listing)
    payouts = [each for each in listing.payouts if quotes and each.date <= quotes[-1].date]
    rows = []
    for quote in reversed(quotes):
        if request.query["fromdate"] <= str(quote.date) <= request.query["todate"]:
            shares = shares_since(payouts, quote.date)
            row = {"date": f"{quote.date:%m/%d/%Y}", "volume": f"{quote.volume * shares:,.0f}"}
            for name in ("open", "high", "low", "close"):
                row[name] = f"${round(float(getattr(quote, name)) / shares, 4):,}"
            rows.append(row)
    return _reply({"symbol": symbol, "tradesTable": {"rows": rows or None}})


def _earnings(view: View, request: Request) -> Response:
    day = dt.date.fromisoformat(request.query["date"])
    due = [each.instrument for each in view.securities(Market.US) if day in each.earnings]
    return _reply({"rows": [{"symbol": each.symbol, "name": each.name} for each in due] or None})


def _dividends(view: View, request: Request) -> Response:
    rows = [
        {"symbol": payout.symbol, "dividend_Rate": float(payout.cash)}
        for listing in view.securities(Market.US)
        for payout in view.announced(listing)
        if payout.cash and str(payout.date) == request.query["date"]
    ]
    return _reply({"calendar": {"rows": rows or None}})


def _symbols(exchange: str, view: View, request: Request) -> Response:
    on_nasdaq = exchange == "NASDAQ"
    first, third = ("Symbol", "Market Category") if on_nasdaq else ("ACT Symbol", "Exchange")
    lines = [f"{first}|Security Name|{third}|ETF|Test Issue", "ZTEST|Test Stock|N|N|Y"]
    for listing in view.securities(Market.US, exchange):
        each = listing.instrument
        is_fund = Kind(each.kind).is_fund
        name = each.name if is_fund else f"{each.name}{' -' * on_nasdaq} Common Stock"
        lines.append(f"{each.symbol}|{name}|{'Q' if on_nasdaq else 'N'}|{'NY'[is_fund]}|N")
    lines.append(f"File Creation Time: {view.now:%m%d%Y%H:%M}||||")
    return Response("\r\n".join(lines).encode())


def _tickers(view: View, request: Request) -> Response:
    listed = (listing.instrument for listing in view.securities(Market.US))
    data = [
        [
            cik,
            each.name.upper(),
            each.symbol.replace(".", "-"),
            each.exchange.replace("ASDAQ", "asdaq"),
        ]
        for cik, each in enumerate(listed)
        if not Kind(each.kind).is_fund
    ]
    return json_response({"fields": ["cik", "name", "ticker", "exchange"], "data": data})


def _levels(symbol: str, view: View, request: Request) -> Response:
    rows = (f"{each.date:%m/%d/%Y},{each.close:.6f}" for each in view.quotes(view.listings[symbol]))
    return Response("\n".join(["DATE,CLOSE", *rows]).encode())


ROUTES: dict[str, Route] = {
    "/nasdaq/api/quote/": _history,
    "/nasdaq/api/calendar/earnings": _earnings,
    "/nasdaq/api/calendar/dividends": _dividends,
    "/nasdaqtrader/dynamic/SymDir/nasdaqlisted.txt": partial(_symbols, "NASDAQ"),
    "/nasdaqtrader/dynamic/SymDir/otherlisted.txt": partial(_symbols, "NYSE"),
    "/cboe/api/global/us_indices/daily_prices/SPX_History.csv": partial(_levels, "GSPC"),
    "/cboe/api/global/us_indices/daily_prices/VIX_History.csv": partial(_levels, "VIX"),
    "/sec/files/company_tickers_exchange.json": _tickers,
}
