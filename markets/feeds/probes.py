"""One small request to each service, to tell an operator which of them work from this machine."""

import datetime as dt
from collections.abc import Callable, Sized
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db import connection

from markets import calendars, clock
from markets.feeds import (
    cboe,
    isin,
    nasdaq,
    nasdaqtrader,
    news,
    opendata,
    taifex,
    tiingo,
    tpex,
    twse,
    yahoo,
)
from markets.feeds.client import FeedClient
from markets.feeds.failures import FeedError, Problem
from markets.indices import USD_TWD
from markets.models import Instrument
from markets.terms import Kind, Market

PATIENCE = dt.timedelta(minutes=2)
_STANDBYS: dict[str, Instrument] = {
    Market.TW: Instrument(symbol="2330", market=Market.TW, exchange="TWSE", kind=Kind.STOCK),
    Market.US: Instrument(symbol="AAPL", market=Market.US, exchange="NASDAQ", kind=Kind.STOCK),
}
_VIX, _DOLLAR = Instrument(symbol="VIX"), Instrument(symbol=USD_TWD)


class Probe(NamedTuple):
    name: str
    ok: bool
    detail: str
    # The job that the service does. One that works is enough for each.
    purpose: str


def probe_feeds() -> list[Probe]:
    # Long enough ago for every service to have published it.
    day = calendars.last_closed_session(Market.TW, clock.now() - dt.timedelta(hours=4))
    start = day - dt.timedelta(days=10)
    taiwan, us = _example(Market.TW), _example(Market.US)
    with FeedClient(clock.now() + PATIENCE) as client, ThreadPoolExecutor(16) as pool:
        requests: dict[tuple[str, str], Callable[[], Sized]] = {
            ("TWSE", "Taiwan prices"): lambda: twse.board(client, day).quotes,
            ("TPEx", "Taiwan prices"): lambda: tpex.board(client, day).quotes,
            ("Yahoo, Taiwan", "Taiwan prices"): lambda: yahoo.history(client, taiwan, start).quotes,
            ("Yahoo, US", "US prices"): lambda: yahoo.history(client, us, start).quotes,
            ("Nasdaq", "US prices"): lambda: nasdaq.history(client, us, start).quotes,
            ("ISIN register", "directory"): partial(isin.securities, client, "TPEX"),
            ("Nasdaq Trader", "directory"): partial(
                nasdaqtrader.securities, client, nasdaqtrader.FILES[0]
            ),
            ("Cboe", "context"): lambda: cboe.history(client, _VIX, start).quotes,
            ("TAIFEX", "context"): lambda: taifex.history(client, _DOLLAR, start).quotes,
            ("TWSE OpenAPI", "context"): partial(opendata.companies, client, "TWSE"),
            ("Yahoo headlines, Taiwan", "context"): partial(news.stories, client, taiwan),
            ("Yahoo headlines, US", "context"): partial(news.stories, client, us),
        }
        if settings.TIINGO_API_KEY:
            requests["Tiingo", "US prices"] = lambda: tiingo.history(client, us, start).quotes
        return list(pool.map(_probe, requests, requests.values()))


def _example(market: Market) -> Instrument:
    """Prefer a stock that this installation's editions feature."""
    featured = Instrument.objects.filter(
        symbol__in=settings.FEATURED_SYMBOLS[market], kind=Kind.STOCK, simulated=False
    )
    return featured.order_by("pk").first() or _STANDBYS[market]


def _probe(label: tuple[str, str], request: Callable[[], Sized]) -> Probe:
    name, purpose = label
    try:
        count = len(request())
    except FeedError as error:
        return Probe(name, False, str(error), purpose)
    finally:
        connection.close()
    return Probe(name, bool(count), f"{count} rows" if count else str(Problem.NO_DATA), purpose)
