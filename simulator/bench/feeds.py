"""Fetching from the simulated feeds, without the pauses that the real services need."""

import datetime as dt
import time
from collections.abc import Iterator

from django.test import override_settings

from markets import calendars, clock, sync
from markets.context import known_context
from markets.models import Instrument
from markets.terms import Market
from markets.tracking import track
from simulator.bench.figures import Figure
from simulator.feeds import Feeds, serve_feeds
from simulator.market import generate

END = dt.date(2026, 8, 21)
EACH_MARKET = 50
_HOUR = dt.timedelta(hours=1)
_DAY = dt.timedelta(days=1)


def measure() -> Iterator[Figure]:
    market = generate(EACH_MARKET, EACH_MARKET, END, 760)
    morning = calendars.delivery_time(Market.TW, END) - _HOUR
    with (
        serve_feeds(market) as feeds,
        override_settings(
            FEEDS_BASE_URL=feeds.url,
            FEEDS_PACE=0,
            FEATURED_SYMBOLS=market.featured,
            SIMULATED=False,
        ),
    ):
        yield from _sync(feeds, "first start", morning - _DAY - _HOUR / 2)
        instruments = list(Instrument.objects.holdable())
        track(instruments)
        count = len(instruments)
        yield from _sync(feeds, f"three years of {count} new instruments", morning - _DAY)
        yield from _sync(feeds, f"a day's closes and context, {count} instruments", morning)
        yield from _sync(feeds, "two runs with nothing due", morning + _HOUR / 2)

    began = time.perf_counter()
    known_context(instruments, morning)
    yield Figure(f"reading the context of {count} instruments", time.perf_counter() - began, "s")


def _sync(feeds: Feeds, name: str, moment: dt.datetime) -> Iterator[Figure]:
    feeds.requests.clear()
    with clock.simulated(moment):
        began = time.perf_counter()
        while sync.is_unfinished(sync.sync()):
            pass
        # Second opinions follow in the run after the closes.
        sync.sync()
    yield Figure(f"sync, {name}", time.perf_counter() - began, "s")
    yield Figure(f"sync, {name}: requests", len(feeds.requests), "requests")
