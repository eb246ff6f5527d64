"""The minute's tick: open what is due, and name what a worker should take up."""

import datetime as dt
from collections.abc import Iterator

from django.db.models import Max

from markets import calendars, clock
from markets.models import Edition
from markets.terms import Market
from portfolios.models import Subscriber
from reports.editions import claims, opening, timing

LONGEST_LOOK_BACK = dt.timedelta(days=7)


def tick() -> list[int]:
    """Return the ids of the editions that have work to do now."""
    for market in Market:
        for date in _unopened_dates(market):
            opening.open_live(market, date)
    waiting_for_the_hour = {"state": Edition.State.READY, "send_at__gt": clock.now()}
    editions = claims.unclaimed().filter(mode=Edition.Mode.LIVE).exclude(**waiting_for_the_hour)
    return list(editions.order_by("send_at").values_list("pk", flat=True))


def _unopened_dates(market: Market) -> Iterator[dt.date]:
    """Yield missed dates too: they are opened only to be skipped, so that the admin hears.

    A market's editions begin with its first reader. They go on while all its readers pause, so
    that a date without an edition always means that the service was down.
    """
    today = timing.taipei_today()
    live = Edition.objects.filter(market=market, mode=Edition.Mode.LIVE)
    latest = live.aggregate(date=Max("date"))["date"]
    date = max(latest + dt.timedelta(days=1), today - LONGEST_LOOK_BACK) if latest else today
    while timing.starts_at(market, date) <= clock.now():
        readers = Subscriber.objects.receiving(market)
        awaited = readers.filter(confirmed_at__lt=calendars.delivery_time(market, date))
        if calendars.has_edition(market, date) and (latest or awaited.exists()):
            yield date
        date += dt.timedelta(days=1)
