"""Fetching flows, revenue, announcements and coming dates. What fails is left out, and noted."""

import datetime as dt
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from django.db import transaction

from markets import calendars, clock
from markets.feeds import nasdaq, opendata
from markets.feeds.exchanges import EXCHANGES
from markets.feeds.replies import Notice
from markets.models import FeedJob, InstitutionalFlow, Instrument, MonthlyRevenue, ScheduledEvent
from markets.sync.headlines import store_stories
from markets.sync.runs import SECURITIES, Run, tracked
from markets.terms import Market

Type = ScheduledEvent.Type

FLOWS_PUBLISHED = dt.timedelta(hours=3)
_HOUR = dt.timedelta(hours=1)
_DAY = dt.timedelta(days=1)
# How far ahead Nasdaq's calendars are read, at a request a day each.
US_DAYS_AHEAD = {Type.EARNINGS: 45, Type.EX_DIVIDEND: 21}


class Calendar(NamedTuple):
    """The days for which one reply lists every event of its kind."""

    kind: Type
    source: str
    first: dt.date
    last: dt.date


def fetch_taiwan(run: Run, exchange: str) -> None:
    ids = dict(tracked(exchange=exchange).values_list("instrument__symbol", "instrument"))
    if not ids:
        return
    session = run.session(Market.TW, settled_for=FLOWS_PUBLISHED)
    flows = partial(_flows, run, exchange, ids, session)
    run.job(f"{exchange}:flows", f"{exchange}'s institutional flows", flows, through=session)
    # The other reports hold only the present, of which a replay may know nothing.
    if run.is_replay:
        return
    for name, work, hours in (
        ("coming dividends", _coming_dividends, 6),
        ("announcements", _announcements, 1),
        ("monthly revenue", _revenues, 6),
    ):
        job = partial(work, run, exchange, ids)
        run.job(f"{exchange}:{name}", f"{exchange}'s {name}", job, every=hours * _HOUR)


def _flows(run: Run, exchange: str, ids: dict[str, int], day: dt.date, job: FeedJob) -> None:
    known_at = min(run.moment(), calendars.closes_at(Market.TW, day) + FLOWS_PUBLISHED)
    common = {"date": day, "source": exchange.lower(), "known_at": known_at}
    InstitutionalFlow.objects.bulk_create(
        [
            InstitutionalFlow(instrument_id=ids[symbol], **flow._asdict(), **common)
            for symbol, flow in EXCHANGES[exchange].flows(run.client, day).items()
            if symbol in ids
        ],
        ignore_conflicts=True,
    )


def _revenues(run: Run, exchange: str, ids: dict[str, int], job: FeedJob) -> None:
    MonthlyRevenue.objects.bulk_create(
        [
            MonthlyRevenue(
                instrument_id=ids[sales.symbol],
                month=sales.month,
                thousands_twd=sales.thousands_twd,
                year_on_year_pct=sales.year_on_year_pct,
                source=exchange.lower(),
                known_at=min(run.moment(), calendars.opens_at(Market.TW, sales.published_on)),
            )
            for sales in opendata.revenues(run.client, exchange)
            if sales.symbol in ids
        ],
        update_conflicts=True,
        unique_fields=["instrument", "month"],
        update_fields=["thousands_twd", "year_on_year_pct"],
    )


def _announcements(run: Run, exchange: str, ids: dict[str, int], job: FeedJob) -> None:
    for symbol, story in opendata.announcements(run.client, exchange):
        if symbol in ids:
            store_stories(ids[symbol], [story], exchange.lower())


def _coming_dividends(run: Run, exchange: str, ids: dict[str, int], job: FeedJob) -> None:
    notices = EXCHANGES[exchange].coming_dividends(run.client)
    # A date leaves the list on its own day, which is no withdrawal.
    today = clock.now().astimezone(calendars.ZONES[Market.TW]).date()
    if notices:
        calendar = Calendar(Type.EX_DIVIDEND, exchange.lower(), today + _DAY, dt.date.max)
        store_notices(calendar, notices, ids, run.moment())


def fetch_us_calendars(run: Run) -> None:
    """Nearest days first, and for every listing, so that a new holding has its dates at once."""
    if run.is_replay or not tracked(market=Market.US, kind__in=SECURITIES).exists():
        return
    today = clock.now().astimezone(calendars.ZONES[Market.US]).date()
    FeedJob.objects.filter(key__startswith="calendar:", due_at__lt=clock.now() - 7 * _DAY).delete()
    fresh = FeedJob.objects.filter(key__startswith="calendar:", due_at__gt=clock.now(), failures=0)
    done = set(fresh.values_list("key", flat=True))
    ahead = max(US_DAYS_AHEAD.values())
    for day in calendars.sessions(Market.US, today, today + ahead * _DAY):
        for kind, days in US_DAYS_AHEAD.items():
            key = f"calendar:{kind}:{day}"
            if day <= today + days * _DAY and key not in done:
                what = f"US {kind.replace('_', '-')} dates"
                run.job(key, what, partial(_us_calendar, run, kind, day), every=_DAY)


def _us_calendar(run: Run, kind: Type, day: dt.date, job: FeedJob) -> None:
    notices = (nasdaq.earnings if kind == Type.EARNINGS else nasdaq.dividends)(run.client, day)
    named = Instrument.objects.holdable().filter(symbol__in=[each.symbol for each in notices])
    ids = dict(named.filter(market=Market.US, simulated=False).values_list("symbol", "pk"))
    store_notices(Calendar(kind, nasdaq.SOURCE, day, day), notices, ids, run.moment())


@transaction.atomic
def store_notices(
    calendar: Calendar, notices: Iterable[Notice], ids: dict[str, int], now: dt.datetime
) -> None:
    """Add what is new, and withdraw what has changed or has left the calendar."""
    kind, source, first, last = calendar
    listed = {(ids[each.symbol], each.date): each.amount for each in notices if each.symbol in ids}
    standing = ScheduledEvent.objects.filter(kind=kind, source=source, withdrawn_at=None)
    withdrawn = []
    for event in standing.filter(date__range=(min([first, *(day for _, day in listed)]), last)):
        key = (event.instrument_id, event.date)
        if key in listed and listed[key] == event.amount:
            del listed[key]
        elif key in listed or event.date >= first:
            withdrawn.append(event.pk)
    standing.filter(pk__in=withdrawn).update(withdrawn_at=now)
    ScheduledEvent.objects.bulk_create(
        ScheduledEvent(
            instrument_id=pk, kind=kind, date=date, amount=amount, source=source, known_at=now
        )
        for (pk, date), amount in listed.items()
    )
