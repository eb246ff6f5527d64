"""Running one edition by hand, to its end, in this process."""

import datetime as dt
from contextlib import nullcontext

from celery import current_app
from django.conf import settings

from markets import calendars, clock
from markets.models import Edition
from markets.terms import Market
from portfolios.models import Subscriber
from reports.delivery import ledger
from reports.editions import claims, opening, steps, timing
from reports.editions.progress import progress_bar
from reports.models import Report

POLL_SECONDS = 0.25


class NoEditionError(Exception):
    """The calendar has no edition on the date that was asked for."""


class NotDueError(Exception):
    def __init__(self, market: Market, date: dt.date) -> None:
        hour = calendars.delivery_time(market, date).astimezone(calendars.ZONES[Market.TW])
        super().__init__(
            f"The {market} edition of {date} is not due yet: it goes out at {hour:%H:%M} Taipei "
            "time. --preview sends one marked mail now."
        )


def run_edition(
    market: str,
    date: dt.date | None = None,
    *,
    offline: bool = False,
    deadline_seconds: float | None = None,
    preview_for: Subscriber | None = None,
    show_progress: bool = False,
) -> Edition:
    """Run the edition of this date, or the one that is due. A past date is a replay.

    The edition comes back unfinished only if the mail service or another worker holds it up.
    """
    finish_by = None
    if deadline_seconds is not None:
        finish_by = clock.now() + dt.timedelta(seconds=deadline_seconds)
    edition = _open(Market(market), date, preview_for)
    analysing = Edition.objects.filter(pk=edition.pk, state=Edition.State.ANALYSING)
    analysing.update(offline=offline)
    if not edition.is_live:
        budget = settings.EDITION_LEAD if preview_for is None else timing.GRACE
        analysing.update(send_at=finish_by or clock.now() + budget)
    with progress_bar(edition) if show_progress else nullcontext():
        return _drive(edition, finish_by)


def _open(market: Market, date: dt.date | None, preview_for: Subscriber | None) -> Edition:
    date = date or timing.current_date(market)
    if not calendars.has_edition(market, date):
        days = "Monday to Saturday" if market == Market.TW else "on days when New York trades"
        raise NoEditionError(
            f"There is no {market} edition on {date:%A} {date}: it goes out {days}."
        )
    if date > timing.current_date(market):
        raise NoEditionError(f"{date} is in the future, after the next {market} edition.")
    if preview_for:
        return opening.open_preview(market, date, preview_for)
    if timing.expires_at(market, date) <= clock.now():
        return opening.open_replay(market, date)
    if clock.now() < timing.starts_at(market, date):
        raise NotDueError(market, date)
    return opening.open_live(market, date)


def _drive(edition: Edition, finish_by: dt.datetime | None) -> Edition:
    """Advance until the end. Without a deadline, a failing mail service gets the grace period."""
    give_up_at = finish_by
    while True:
        worked = steps.advance(edition.pk, by_hand=True, finish_by=finish_by)
        edition.refresh_from_db()
        if edition.state not in claims.UNFINISHED:
            return edition
        if worked:
            give_up_at = give_up_at or clock.now() + timing.GRACE
            waiting = edition.reports.filter(state=Report.State.WAITING)
            if not waiting.exists() or ledger.allowance(edition) == 0:
                return edition
        clock.sleep(POLL_SECONDS)
        while worked and not ledger.due(edition).exists() and not _passed(give_up_at):
            clock.sleep(POLL_SECONDS)
        if _passed(give_up_at):
            return edition


def _passed(moment: dt.datetime | None) -> bool:
    return moment is not None and clock.now() >= moment


def resume(edition: Edition) -> None:
    """Have a worker take the edition up now, with no wait before a report's next attempt."""
    edition.reports.filter(state=Report.State.WAITING).update(not_before=None)
    current_app.send_task("reports.advance", [edition.pk])
