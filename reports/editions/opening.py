"""Making the row of a live edition, a replay or a preview."""

import datetime as dt

from django.conf import settings
from django.db import transaction

from markets import calendars, clock
from markets.models import Edition
from markets.terms import Market
from portfolios.models import Subscriber
from reports.delivery import ledger
from reports.editions import timing
from reports.models import Report

PREVIEW_LIFE = dt.timedelta(hours=1)


def open_live(market: Market, date: dt.date) -> Edition:
    hour = calendars.delivery_time(market, date)
    times = {"known_at": hour, "send_at": hour, "expires_at": timing.expires_at(market, date)}
    return Edition.objects.get_or_create(
        market=market, date=date, mode=Edition.Mode.LIVE, defaults=_fresh() | times
    )[0]


def open_replay(market: Market, date: dt.date) -> Edition:
    """A replay is for today's subscribers, so one that is done opens again for those it lacks."""
    times = {
        "known_at": calendars.delivery_time(market, date),
        "send_at": clock.now() + settings.EDITION_LEAD,
    }
    edition, _ = Edition.objects.get_or_create(
        market=market, date=date, mode=Edition.Mode.REPLAY, defaults=_fresh() | times
    )
    if ledger.newcomers(edition).exists():
        done = Edition.objects.filter(pk=edition.pk, state=Edition.State.DONE)
        done.update(state=Edition.State.ANALYSING, finished_at=None)
    return edition


@transaction.atomic
def open_preview(market: Market, date: dt.date, subscriber: Subscriber) -> Edition:
    now = clock.now()
    edition = Edition.objects.create(
        market=market,
        date=date,
        mode=Edition.Mode.PREVIEW,
        known_at=min(now, calendars.delivery_time(market, date)),
        send_at=now + timing.GRACE,
        expires_at=now + PREVIEW_LIFE if timing.expires_at(market, date) > now else None,
        **_fresh(),
    )
    Report.objects.create(edition=edition, subscriber=subscriber)
    return edition


def _fresh() -> dict[str, object]:
    return {"started_at": clock.now(), "simulated": settings.SIMULATED}
