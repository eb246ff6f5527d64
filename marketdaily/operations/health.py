"""Endpoints for a load balancer and for an outside monitor."""

import datetime as dt
import logging

from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from markets import clock

logger = logging.getLogger(__name__)

HEARTBEAT = "heartbeat"
SILENCE = dt.timedelta(minutes=5)


def record_heartbeat() -> None:
    """Run as a task each minute, this shows that beat, the queue and a worker all work."""
    cache.set(HEARTBEAT, clock.now(), timeout=None)


def schedule_runs() -> bool:
    last: dt.datetime | None = cache.get(HEARTBEAT)
    return last is not None and clock.now() - last < SILENCE


def installation_id() -> str:
    """Return what tells this installation from another at the same address."""
    return salted_hmac("installation", "", algorithm="sha256").hexdigest()[:12]


@never_cache
@require_safe
def health(request: HttpRequest, *, needs_schedule: bool = False) -> JsonResponse:
    try:
        database, schedule = True, schedule_runs()
    except DatabaseError as error:
        logger.error("The health check could not read the database: %s", type(error).__name__)
        database, schedule = False, False
    ok = schedule if needs_schedule else database
    state = {"ok": ok, "database": database, "schedule": schedule, "id": installation_id()}
    return JsonResponse(state, status=200 if ok else 503)
