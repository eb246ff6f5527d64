"""Closed days that the published calendars lack, as the exchanges confirm or announce them."""

import datetime as dt
from functools import partial

from markets import calendars, clock
from markets.feeds import nasdaq, twse
from markets.feeds.exchanges import EXCHANGES
from markets.feeds.failures import FeedError, Problem
from markets.flags import raise_flag
from markets.models import Closure, FeedJob, Instrument
from markets.sync.runs import Run
from markets.terms import Kind, Market

# By then an exchange that traded has published, so that an empty reply means something.
_CERTAIN_AFTER = dt.timedelta(hours=4)
_WEEK = dt.timedelta(days=7)
_US_WITNESS = Instrument(symbol="IXIC", market=Market.US, kind=Kind.INDEX)


def confirm_entered(run: Run) -> None:
    """Ask the exchange about each closure that the admin has entered, once its day is over."""
    for closure in Closure.objects.filter(confirmed=False):
        if calendars.closes_at(closure.market, closure.date) + _CERTAIN_AFTER <= clock.now():
            key, work = f"closure:{closure.pk}", partial(_confirm, run, closure)
            run.job(key, "word of a closure", work, every=dt.timedelta(days=1))


def _confirm(run: Run, closure: Closure, job: FeedJob) -> None:
    if _traded(run, closure):
        raise_flag(
            f"closure_contradicted:{closure.market}:{closure.date}",
            f"The {closure.market} market traded on {closure.date}, which is entered as closed: "
            "delete that closure, or its prices stay out.",
        )
    else:
        Closure.objects.filter(pk=closure.pk).update(confirmed=True)


def _traded(run: Run, closure: Closure) -> bool:
    if closure.market == Market.US:
        quotes = nasdaq.history(run.client, _US_WITNESS, closure.date - _WEEK).quotes
        if not quotes:
            raise FeedError(Problem.NO_DATA)
        return any(quote.date == closure.date for quote in quotes)
    return _has_board(run, "TWSE", closure.date)


def _has_board(run: Run, exchange: str, day: dt.date) -> bool:
    try:
        EXCHANGES[exchange].board(run.client, day)
    except FeedError as error:
        if error.problem == Problem.NO_DATA:
            return False
        raise
    return True


def record_skipped(run: Run, day: dt.date, exchange: str) -> None:
    """Close a day that an exchange has passed over, if the other has nothing for it either.

    An empty reply for the latest day closes nothing: the data may only be late.
    """
    (other,) = EXCHANGES.keys() - {exchange}
    try:
        traded = _has_board(run, other, day)
    except FeedError as error:
        run.left_out["word of a closure"] = str(error)
        return
    if not traded and _close(day, "No trading on either exchange"):
        message = f"Taiwan's exchanges did not trade on {day}, which is now recorded as closed."
        raise_flag(f"closure_found:{Market.TW}:{day}", message)


def fetch_schedule(run: Run) -> None:
    """Add the holidays that were declared after the calendar library's release."""

    def work(job: FeedJob) -> None:
        today = clock.now().astimezone(calendars.ZONES[Market.TW]).date()
        for day, name in twse.closed_days(run.client, today.year).items():
            if calendars.is_scheduled(Market.TW, day):
                _close(day, name)

    run.job("holidays", "TWSE's holidays", work, every=dt.timedelta(days=1))


def _close(day: dt.date, reason: str) -> bool:
    defaults = {"reason": reason[:100], "confirmed": True}
    return Closure.objects.get_or_create(market=Market.TW, date=day, defaults=defaults)[1]
