"""Turns at each service and its record of failures, in the database for all workers to share."""

import datetime as dt

from django.conf import settings
from django.db.models import F

from markets import clock
from markets.feeds.failures import FeedError, Problem
from markets.feeds.services import Service
from markets.flags import raise_flag
from markets.models import Edition, FeedPace

_REST = dt.timedelta(minutes=5)
_LONGEST_REST = dt.timedelta(hours=1)
# A service with a small allowance must not hold up the lane that waits for it.
_LONGEST_QUEUE = dt.timedelta(seconds=45)
# A blip that the next minute's requests get past is no news.
_LASTING_FAILURES = 6


def take_turn(service: Service, *, before: dt.datetime) -> None:
    """Book the service's next free moment, and wait for it."""
    pause = dt.timedelta(seconds=service.pause * settings.FEEDS_PACE)
    while True:
        now = clock.now()
        pace, _ = FeedPace.objects.get_or_create(
            service=service.key, defaults={"next_request_at": now}
        )
        if pace.resting_until and pace.resting_until > now:
            raise FeedError(Problem(pace.last_failure), "left alone for a while")
        turn = max(now, pace.next_request_at - pause * service.burst) if pause else now
        if turn >= min(before, now + _LONGEST_QUEUE):
            raise FeedError(Problem.OUT_OF_TIME)
        unbooked = FeedPace.objects.filter(pk=pace.pk, next_request_at=pace.next_request_at)
        if unbooked.update(next_request_at=max(now, pace.next_request_at) + pause):
            clock.sleep((turn - now).total_seconds())
            return


def note_answer(service: Service) -> None:
    FeedPace.objects.filter(service=service.key, failures__gt=0).update(failures=0)


def note_outage(service: Service, error: FeedError) -> None:
    pace = FeedPace.objects.filter(service=service.key)
    pace.update(failures=F("failures") + 1)
    if error.problem.needs_rest:
        asked = dt.timedelta(seconds=min(error.wait, _LONGEST_REST.total_seconds()))
        pace.update(resting_until=clock.now() + (asked or _REST), last_failure=error.problem)
    if pace.filter(failures__gte=_LASTING_FAILURES).exists():
        flag_outage(error)


def flag_outage(error: FeedError, edition: Edition | None = None) -> None:
    message = f"{error}; a second source is used where there is one."
    raise_flag(f"feed_down:{error.service}", message, edition=edition)
