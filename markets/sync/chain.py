"""The sources of one instrument's prices, and asking them in turn."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from django.conf import settings

from markets import calendars, clock
from markets.feeds import cboe, nasdaq, taifex, tiingo, yahoo
from markets.feeds.client import FeedClient
from markets.feeds.exchanges import EXCHANGES
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import History
from markets.indices import USD_TWD
from markets.models import FeedState, Instrument
from markets.sync.runs import Run, horizon
from markets.sync.storing import store_history
from markets.terms import Kind, Market

Source = Callable[[FeedClient, Instrument, dt.date], History]

# Each request reaches back over stored bars, which shows a correction or a restated history.
OVERLAP = dt.timedelta(days=7)
# A hole this recent would bend the 50-session average, so the next source is asked to fill it.
_HOLES_MATTER = dt.timedelta(days=80)
# Fewer bars carry no call. Vendors have only the last days of some listings, so the next is asked.
_ENOUGH_BARS = 50
_INDEX_SOURCES: dict[str, Source] = {
    **dict.fromkeys(nasdaq.INDICES, nasdaq.history),
    **dict.fromkeys(cboe.INDICES, cboe.history),
    USD_TWD: taifex.history,
}


class Result(NamedTuple):
    # The newest bar that any source had.
    last: dt.date | None
    # Whether a source that might have had more failed.
    failed: bool
    is_short: bool


def exchange_months(client: FeedClient, instrument: Instrument, start: dt.date) -> History:
    today = clock.now().astimezone(calendars.ZONES[Market.TW]).date()
    days = calendars.sessions(Market.TW, start, today)
    months = sorted({day.replace(day=1) for day in days})
    ask = partial(EXCHANGES[instrument.exchange].month, client, instrument.symbol)
    return History(instrument.exchange.lower(), [quote for each in months for quote in ask(each)])


def sources(instrument: Instrument) -> list[Source]:
    """Return those that carry this instrument, the one that needs the fewest requests first."""
    if instrument.exchange in EXCHANGES:
        return [yahoo.history, exchange_months]
    if instrument.kind in (Kind.INDEX, Kind.FX):
        second = _INDEX_SOURCES.get(instrument.symbol)
        return [yahoo.history, second] if second else [yahoo.history]
    return [yahoo.history, nasdaq.history, *([tiingo.history] if settings.TIINGO_API_KEY else [])]


def ask_in_turn(
    run: Run, state: FeedState, chain: Sequence[Source], session: dt.date, *, after: dt.date | None
) -> Result:
    """Ask until every recent session after `after` has a bar. None asks for the whole history."""
    instrument = state.instrument
    start = after - OVERLAP if after else horizon(session)
    found: set[dt.date] = set()
    failed, is_short = False, after is None
    for source in chain:
        # Years of an exchange's months are fetched piece by piece, by `backfill`.
        if source is exchange_months and is_short:
            continue
        try:
            found |= _take(run, instrument, source, start)
        except FeedError as error:
            if error.problem == Problem.OUT_OF_TIME and source is chain[0]:
                raise
            failed |= error.problem != Problem.UNKNOWN_SYMBOL
            continue
        is_short = after is None and len(found) < _ENOUGH_BARS
        if found and not is_short:
            holes = _holes(instrument, found, after or min(found), session)
            # The exchange's own gaps are days without trade.
            if not holes or (source is exchange_months and max(found) >= session):
                break
            start = holes[0] - OVERLAP
    if found and max(found) > (state.bars_through or dt.date.min):
        FeedState.objects.filter(pk=state.pk).update(bars_through=max(found), misses=0)
    return Result(max(found, default=None), failed, is_short)


def _take(run: Run, instrument: Instrument, source: Source, start: dt.date) -> set[dt.date]:
    history = source(run.client, instrument, start)
    days = store_history(instrument, history)
    # No list has English names for Taiwan's funds.
    if history.name and not instrument.name:
        Instrument.objects.filter(pk=instrument.pk, name="").update(name=history.name)
    return days


def _holes(
    instrument: Instrument, found: set[dt.date], after: dt.date, session: dt.date
) -> list[dt.date]:
    first = max(after + dt.timedelta(days=1), session - _HOLES_MATTER)
    return sorted(set(calendars.sessions(instrument.market, first, session)) - found)
