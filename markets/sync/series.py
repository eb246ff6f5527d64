"""Prices one instrument at a time: US closes, whatever an exchange's board lacked, and history."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import partial

from django.db.models import Q, QuerySet

from markets import clock
from markets.feeds.exchanges import EXCHANGES
from markets.feeds.failures import FeedError, Problem
from markets.flags import raise_flag
from markets.models import FeedState, Instrument
from markets.sync.chain import ask_in_turn, sources
from markets.sync.runs import Run

# This many instruments in a row without the session mean that the whole market is late.
_SAMPLE = 5
_LASTING_MISSES = 7
# A short history waits this often for the exchange's, and is then taken for a new listing's.
_TRIES_FOR_MORE = 3
_LONGEST_WAIT = dt.timedelta(hours=3)
_OUTAGE_WAIT = dt.timedelta(minutes=10)


def fetch_latest(
    run: Run,
    group: str,
    states: QuerySet[FeedState],
    session: dt.date,
    *,
    exchange_first: bool = False,
) -> None:
    """Bring up to `session` those of a group that have history and lag."""
    loaded = states.exclude(bars_through=None)
    lagging = loaded.filter(bars_through__lt=session).order_by("due_at", "pk")
    due = list(lagging if run.eager else lagging.filter(due_at__lte=clock.now()))
    if due:
        fetch = partial(_extend, run, session=session, exchange_first=exchange_first)
        work = partial(_fetch_each, run, due, fetch, loaded, session)
        retry = dt.timedelta(minutes=3)
        run.job(f"latest:{group}", f"the last closes ({group})", lambda _: work(), retry=retry)


def _fetch_each(
    run: Run,
    due: Sequence[FeedState],
    fetch: Callable[[FeedState], bool],
    group: QuerySet[FeedState],
    session: dt.date,
) -> None:
    """A late market is tried again soon and by sample; a lone missing bar ever more rarely."""

    def is_market_late() -> bool:
        return group.filter(bars_through__lt=session).count() * 2 > group.count()

    missing, in_a_row = [], 0
    for state in due:
        run.check_time()
        if fetch(state):
            in_a_row = 0
            continue
        missing.append(state)
        in_a_row += 1
        FeedState.objects.filter(pk=state.pk).update(due_at=clock.now())
        if in_a_row >= _SAMPLE and is_market_late():
            break
    if missing and is_market_late():
        raise FeedError(Problem.NO_DATA)
    for state in missing:
        _note_miss(state)


def _extend(run: Run, state: FeedState, *, session: dt.date, exchange_first: bool) -> bool:
    chain = sources(state.instrument)[:: -1 if exchange_first else 1]
    last = ask_in_turn(run, state, chain, session, after=state.bars_through).last
    return last is not None and last >= session


def load_history(run: Run, states: QuerySet[FeedState], session: dt.date) -> None:
    """Load each new instrument in one request. What Taiwan's vendor lacks is left to `backfill`."""
    new = states.filter(Q(instrument__history=Instrument.History.LOADING) | Q(bars_through=None))
    for state in new.order_by("misses", "pk"):
        if run.eager or state.due_at <= clock.now():
            try:
                run.check_time()
                _load(run, state, session)
            except FeedError as error:
                run.left_out["price history"] = str(error)
                return


def _load(run: Run, state: FeedState, session: dt.date) -> None:
    instrument = state.instrument
    result = ask_in_turn(run, state, sources(instrument), session, after=None)
    exchange_is_silent = state.misses >= _TRIES_FOR_MORE and state.bars_from is None
    if (
        result.last
        and result.is_short
        and instrument.exchange in EXCHANGES
        and not exchange_is_silent
    ):
        _note_miss(state, answered=False)
        return
    # When every source has answered and none has a bar, the card should stop saying "loading".
    if result.last or not (result.failed or instrument.exchange in EXCHANGES):
        mark_ready(instrument)
    if result.last is None:
        _note_miss(state, answered=not result.failed)


def mark_ready(instrument: Instrument) -> None:
    Instrument.objects.filter(pk=instrument.pk).update(history=Instrument.History.READY)


def _note_miss(state: FeedState, *, answered: bool = True) -> None:
    """Wait longer each time. A miss that the sources have not `answered` is an outage's."""
    misses = state.misses + 1
    wait = min(
        dt.timedelta(minutes=2 ** min(state.misses, 10)),
        _LONGEST_WAIT if answered else _OUTAGE_WAIT,
    )
    FeedState.objects.filter(pk=state.pk).update(misses=misses, due_at=clock.now() + wait)
    if answered and misses == _LASTING_MISSES:
        symbol = state.instrument.symbol
        since = f" after {state.bars_through}" if state.bars_through else ""
        raise_flag(
            f"prices_missing:{symbol}",
            f"No source has given prices of {symbol}{since}: it may be halted, or renamed.",
        )
