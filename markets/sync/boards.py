"""Taiwan's daily closes, splits and dividends: a few requests a day for a whole exchange."""

import datetime as dt
from collections.abc import Iterable
from functools import partial

from django.db.models import Q

from markets import calendars
from markets.feeds import twse
from markets.feeds.exchanges import EXCHANGES
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import Board, History, Payout
from markets.indices import TAIEX
from markets.models import CorporateAction, FeedJob, FeedState
from markets.sync import closures
from markets.sync.actions import store_payouts
from markets.sync.runs import SETTLING, Run, horizon, tracked
from markets.sync.storing import store_history
from markets.terms import Market

# Both exchanges have published by an hour after the close.
PUBLISHING = dt.timedelta(hours=1)
# After a longer absence, one request an instrument is the shorter way.
_MOST_DAYS = 5
_RETRY = dt.timedelta(minutes=5)
_DAY = dt.timedelta(days=1)


def published_session(run: Run) -> dt.date:
    return run.session(Market.TW, settled_for=SETTLING if run.eager else PUBLISHING)


def has_board(exchange: str, session: dt.date) -> bool:
    return FeedJob.objects.filter(key=f"{exchange}:closes", reached__gte=session).exists()


def fetch_closes(run: Run, exchange: str) -> None:
    session = published_session(run)
    work = partial(_fetch_boards, run, exchange, session)
    run.job(f"{exchange}:closes", f"{exchange}'s closes", work, through=session, retry=_RETRY)


def _fetch_boards(run: Run, exchange: str, session: dt.date, job: FeedJob) -> None:
    try:
        _fetch_days(run, exchange, session, job)
    except FeedError:
        if exchange != "TWSE" or not _take_openapi_board(run, session):
            raise


def _fetch_days(run: Run, exchange: str, session: dt.date, job: FeedJob) -> None:
    """Go oldest first, so that no series gets a hole. A first run takes two days, for a change."""
    recent = calendars.sessions(Market.TW, session - 45 * _DAY, session)[-_MOST_DAYS:]
    days = [day for day in recent if day > job.reached] if job.reached else recent[-2:]
    empty = []
    for day in days:
        try:
            board = EXCHANGES[exchange].board(run.client, day)
        except FeedError as error:
            if error.problem != Problem.NO_DATA or day == session:
                raise
            empty.append(day)
        else:
            while empty:
                closures.record_skipped(run, empty.pop(), exchange)
            _store_closes(exchange, board)
            FeedJob.objects.filter(pk=job.pk).update(reached=day)


def _take_openapi_board(run: Run, session: dt.date) -> bool:
    """Try TWSE's other host, which often holds the day before. Tell whether it had the session."""
    try:
        board = twse.latest_board(run.client)
    except FeedError as error:
        run.left_out["TWSE's OpenAPI closes"] = str(error)
        return False
    if board.date == session:
        _store_closes("TWSE", board)
    return board.date == session


def _store_closes(exchange: str, board: Board) -> None:
    """An instrument that lacks the session before is left to a request of its own.

    The index takes its bar all the same, as the exchange has no such request for it.
    """
    before = calendars.previous_session(Market.TW, board.date)
    listed = board.names.keys() | board.quotes.keys()
    here = tracked().filter(Q(instrument__exchange=exchange) | Q(instrument__symbol=TAIEX))
    states = [state for state in here if state.instrument.symbol in listed]
    whole = [state for state in states if state.bars_through and state.bars_through >= before]
    rest = [each for each in states if not each.bars_through or each.instrument.symbol == TAIEX]
    store_board(exchange, board, {*whole, *rest})
    reaching = FeedState.objects.filter(pk__in=[state.pk for state in whole])
    reaching.filter(bars_through__lt=board.date).update(bars_through=board.date, misses=0)


def store_board(exchange: str, board: Board, states: Iterable[FeedState]) -> None:
    for state in states:
        if quote := board.quotes.get(state.instrument.symbol):
            store_history(state.instrument, History(exchange.lower(), [quote]))


def fetch_actions(run: Run, exchange: str, *, new: bool) -> None:
    """Bring splits and dividends up to date: years of them for `new` instruments, else days."""
    session = published_session(run)
    states = tracked(exchange=exchange)
    behind = list(
        states.filter(actions_through=None) if new else states.filter(actions_through__lt=session)
    )
    if behind:
        key = f"{exchange}:{'past' if new else 'recent'} actions"
        what = f"{exchange}'s splits and dividends"
        run.job(key, what, lambda _: _fetch_payouts(run, exchange, behind, session))


def _fetch_payouts(run: Run, exchange: str, states: list[FeedState], session: dt.date) -> None:
    start = min(state.actions_through or horizon(session) for state in states)
    instruments = {each.instrument.symbol: each.instrument for each in states}
    source = exchange.lower()
    # The terms of some events cost a request each, which a resumed run does not repeat.
    actions = CorporateAction.objects.filter(instrument__in=instruments.values(), source=source)
    stored = set(actions.values_list("instrument__symbol", "date"))

    def is_wanted(payout: Payout) -> bool:
        return payout.symbol in instruments and (payout.symbol, payout.date) not in stored

    for payout in EXCHANGES[exchange].payouts(run.client, is_wanted, start, session):
        store_payouts(instruments[payout.symbol], [payout], source)
    FeedState.objects.filter(pk__in=[each.pk for each in states]).update(actions_through=session)
