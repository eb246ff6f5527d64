"""A daily second opinion on a sample of closes. Asking twice about all would double the load."""

import datetime as dt
import random

from django.db.models import QuerySet

from markets.feeds import nasdaq, yahoo
from markets.feeds.failures import FeedError, Problem
from markets.models import FeedState
from markets.sync.chain import OVERLAP
from markets.sync.runs import Run
from markets.sync.storing import store_history
from markets.terms import Market

SAMPLE = 15


def cross_check(run: Run, market: Market, states: QuerySet[FeedState]) -> None:
    session = run.session(market)
    current = states.filter(bars_through__gte=session)
    if current.count() * 2 > states.count():
        what = f"a second source's closes ({market})"
        run.job(f"check:{market}", what, lambda _: _check(run, current, session), through=session)


def _check(run: Run, states: QuerySet[FeedState], session: dt.date) -> None:
    candidates = [state.instrument for state in states.order_by("pk")]
    draw = random.Random(session.toordinal())
    for instrument in draw.sample(candidates, min(SAMPLE, len(candidates))):
        by_yahoo = instrument.bars.filter(date=session, source=yahoo.SOURCE).exists()
        # Taiwan's exchanges check Yahoo's bars themselves, as soon as they publish.
        if by_yahoo and instrument.market == Market.TW:
            continue
        second = nasdaq.history if by_yahoo else yahoo.history
        try:
            store_history(instrument, second(run.client, instrument, session - OVERLAP))
        except FeedError as error:
            # A symbol that it lacks is no finding, and one that it misquotes has been recorded.
            if error.problem not in (Problem.UNKNOWN_SYMBOL, Problem.WRONG_REPLY):
                raise
