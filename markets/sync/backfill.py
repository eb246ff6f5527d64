"""History from a Taiwan exchange, when the vendor has none: newest first, one request a step."""

import datetime as dt
from collections.abc import Mapping, Sequence

from markets import calendars
from markets.feeds.exchanges import EXCHANGES
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import History
from markets.models import FeedState, Instrument
from markets.sync.boards import store_board
from markets.sync.runs import Run, horizon
from markets.sync.series import mark_ready
from markets.sync.storing import store_history
from markets.terms import Market

# This long without a bar, going back, means that the instrument was not listed yet.
_BEFORE_LISTING = dt.timedelta(days=90)


def is_shorter_by_day(missing: Mapping[int, Sequence[dt.date]]) -> bool:
    """Compare a request a day for the whole exchange with a request a month for each instrument."""
    days = {day for each in missing.values() for day in each}
    months = sum(len({(day.year, day.month) for day in each}) for each in missing.values())
    return len(days) < months


def backfill(run: Run, exchange: str, session: dt.date) -> None:
    loading = run.states(exchange=exchange, history=Instrument.History.LOADING)
    states = list(loading.filter(misses__gt=0))
    if states:
        what = f"{exchange}'s history"
        run.job(f"{exchange}:history", what, lambda _: _fill(run, exchange, states, session))


def _fill(run: Run, exchange: str, states: list[FeedState], session: dt.date) -> None:
    sessions = calendars.sessions(Market.TW, horizon(session), session)
    while states := [state for state in states if not _finish(state, sessions[0], session)]:
        run.check_time()
        missing = {
            state.pk: [day for day in sessions if day < (state.bars_from or dt.date.max)]
            for state in states
        }
        newest = max(days[-1] for days in missing.values())
        waiting = [state for state in states if missing[state.pk][-1] == newest]
        if is_shorter_by_day(missing):
            _take_day(run, exchange, waiting, newest)
        else:
            _take_month(run, exchange, waiting[0], newest)


def _take_day(run: Run, exchange: str, states: list[FeedState], day: dt.date) -> None:
    try:
        store_board(exchange, EXCHANGES[exchange].board(run.client, day), states)
    except FeedError as error:
        # An empty day is a closure that the calendar lacks, or the last one and still to come.
        if error.problem != Problem.NO_DATA:
            raise
    _advance(states, day)


def _take_month(run: Run, exchange: str, state: FeedState, day: dt.date) -> None:
    first = day.replace(day=1)
    quotes = EXCHANGES[exchange].month(run.client, state.instrument.symbol, first)
    store_history(state.instrument, History(exchange.lower(), quotes))
    _advance([state], first)


def _advance(states: list[FeedState], day: dt.date) -> None:
    for state in states:
        state.bars_from = day
        # The newest bar of the unbroken stretch that has been fetched.
        if state.bars_through is None:
            stretch = state.instrument.bars.filter(date__gte=day).order_by("date")
            state.bars_through = stretch.values_list("date", flat=True).last()
            state.save(update_fields=["bars_through"])
    FeedState.objects.filter(pk__in=[state.pk for state in states]).update(bars_from=day)


def _finish(state: FeedState, oldest: dt.date, session: dt.date) -> bool:
    """Mark the instrument ready if nothing older is wanted, or can be had."""
    if state.bars_from is None:
        return False
    lately = (state.bars_from, state.bars_from + _BEFORE_LISTING)
    ran_dry = lately[1] <= session and not state.instrument.bars.filter(date__range=lately).exists()
    if ran_dry or state.bars_from <= oldest:
        mark_ready(state.instrument)
        FeedState.objects.filter(pk=state.pk).update(misses=0)
        return True
    return False
