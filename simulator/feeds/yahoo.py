"""Yahoo's chart and headline feeds, with their habits: restated prices and an unfinished bar."""

import datetime as dt
import math
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

import numpy as np
from django.utils.feedgenerator import Rss201rev2Feed

from markets import calendars
from markets.feeds.replies import Payout, Quote
from markets.terms import Kind
from simulator.feeds.view import Route, View
from simulator.market import Listing
from simulator.server import Request, Response, json_response

_NOT_FOUND = {"chart": {"result": None, "error": {"code": "Not Found"}}}


def shares_since(payouts: Sequence[Payout], day: dt.date) -> float:
    return math.prod(float(each.shares) for each in payouts if each.shares and each.date > day)


def _find(view: View, asked: str) -> Listing | None:
    """Know each instrument by Yahoo's spelling alone."""
    for symbol, listing in view.listings.items():
        each = listing.instrument
        suffix = {"TWSE": ".TW", "TPEX": ".TWO"}.get(each.exchange, "")
        spelt = {Kind.FX: "TWD=X", Kind.INDEX: f"^{symbol}"}.get(Kind(each.kind))
        if asked == (spelt or symbol.replace(".", "-") + suffix):
            return listing
    return None


def _chart(view: View, request: Request) -> Response:
    symbol = unquote(request.path.rpartition("/")[2])
    listing = _find(view, symbol)
    if listing is None:
        return json_response(_NOT_FOUND, 404)
    market = listing.instrument.market

    def stamp(day: dt.date) -> int:
        return int(calendars.opens_at(market, day).timestamp())

    quotes = _with_open_session(view, listing)
    payouts = [each for each in listing.payouts if quotes and each.date <= quotes[-1].date]
    first = int(request.query["period1"])
    quotes = [quote for quote in quotes if stamp(quote.date) >= first]
    events: dict[str, dict[int, Any]] = {}
    for each in payouts:
        at = stamp(each.date)
        if each.shares and at >= first:
            split = {"date": at, "numerator": float(each.shares), "denominator": 1}
            events.setdefault("splits", {})[at] = split
        if each.cash and at >= first:
            cash = float(each.cash) / shares_since(payouts, each.date - dt.timedelta(days=1))
            events.setdefault("dividends", {})[at] = {"date": at, "amount": round(cash, 6)}
    meta = {
        "symbol": symbol,
        "exchangeTimezoneName": calendars.ZONES[market].key,
        "longName": listing.instrument.name,
    }
    result: dict[str, Any] = {"meta": meta, "indicators": {"quote": [_series(quotes, payouts)]}}
    result |= {"timestamp": [stamp(quote.date) for quote in quotes]} if quotes else {}
    result |= {"events": events} if events else {}
    return json_response({"chart": {"result": [result], "error": None}})


def _with_open_session(view: View, listing: Listing) -> list[Quote]:
    market = listing.instrument.market
    today = view.today(market)
    is_open = calendars.opens_at(market, today) <= view.now < calendars.closes_at(market, today)
    running = [each for each in listing.quotes if each.date == today and is_open and not view.lags]
    return [*view.quotes(listing), *(each._replace(close=each.open) for each in running)]


def _series(quotes: Sequence[Quote], payouts: Sequence[Payout]) -> dict[str, list[float]]:
    series: dict[str, list[float]] = {}
    for quote in quotes:
        shares = shares_since(payouts, quote.date)
        series.setdefault("volume", []).append(round(quote.volume * shares))
        for name in ("open", "high", "low", "close"):
            series.setdefault(name, []).append(
                float(np.float32(float(getattr(quote, name)) / shares))
            )
    return series


def _headlines(view: View, request: Request) -> Response:
    feed = Rss201rev2Feed("Simulated news", "https://news.example.com/", "")
    listing = _find(view, request.query["s"])
    for story in listing.stories if listing else []:
        if story.published_at is None or story.published_at <= view.now:
            feed.add_item(story.title, story.url, story.title, pubdate=story.published_at)
    return Response(feed.writeString("utf-8").encode())


ROUTES: dict[str, Route] = {
    "/yahoo/v8/finance/chart/": _chart,
    "/yahoo-news/rss/2.0/headline": _headlines,
    "/yahoo-taiwan/rss": _headlines,
}
