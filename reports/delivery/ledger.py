"""A report's way from waiting to sent, as conditional updates of its row."""

import datetime as dt
from collections.abc import Iterable
from itertools import islice

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from markets import clock
from markets.models import Edition
from portfolios.models import Subscriber
from reports.delivery.outcomes import Deferred, Refused, Unknown
from reports.delivery.transports import goes_to_outbox, key_memory
from reports.models import Report

State = Report.State
UNSETTLED = [State.WAITING, State.SENDING, State.UNKNOWN]
LONGEST_BACKOFF = 120


def newcomers(edition: Edition) -> QuerySet[Subscriber]:
    return Subscriber.objects.receiving(edition.market).exclude(reports__edition=edition)


@transaction.atomic
def enrol(edition: Edition) -> None:
    """Give each of the edition's subscribers a waiting report, unless they have one."""
    ids = iter(newcomers(edition).order_by("pk").values_list("pk", flat=True))
    while batch := list(islice(ids, 1000)):
        Report.objects.bulk_create(Report(edition=edition, subscriber_id=pk) for pk in batch)


def due(edition: Edition) -> QuerySet[Report]:
    waiting = edition.reports.filter(state=State.WAITING)
    return waiting.filter(Q(not_before=None) | Q(not_before__lte=clock.now()))


def claim(report: Report) -> bool:
    """Return True to the one caller that may make this report's next attempt."""
    report.attempted_at = clock.now()
    untouched = Report.objects.filter(pk=report.pk, state=State.WAITING, attempts=report.attempts)
    report.attempts += 1
    changes = {"attempts": report.attempts, "attempted_at": report.attempted_at}
    return untouched.update(state=State.SENDING, **changes) == 1


def may_attempt(edition: Edition, report: Report) -> bool:
    """Say whether sending now cannot double a mail that an earlier attempt may have delivered."""
    return report.unsure_since is None or clock.now() - report.unsure_since < key_memory(edition)


def record_accepted(edition: Edition, reports: Iterable[Report]) -> None:
    Report.objects.filter(pk__in=[report.pk for report in reports]).update(
        state=State.OUTBOX if goes_to_outbox(edition) else State.SENT,
        sent_at=clock.now(),
        error="",
    )


def record_failure(edition: Edition, report: Report, outcome: Refused | Deferred | Unknown) -> None:
    if isinstance(outcome, Unknown):
        report.unsure_since = report.unsure_since or report.attempted_at
    if isinstance(outcome, Refused) or not may_attempt(edition, report):
        state = State.UNKNOWN if report.unsure_since else State.FAILED
    else:
        state = State.WAITING
    backoff = dt.timedelta(seconds=min(2 ** (report.attempts - 1), LONGEST_BACKOFF))
    own_attempt = Report.objects.filter(pk=report.pk, attempts=report.attempts)
    own_attempt.exclude(state__in=[State.SENT, State.OUTBOX]).update(
        state=state,
        error=outcome.reason,
        unsure_since=report.unsure_since,
        not_before=clock.now() + backoff,
    )


def recover(edition: Edition) -> None:
    """Settle the attempts that a worker left in flight. Call it only while holding the edition."""
    for report in edition.reports.filter(state=State.SENDING).defer("body"):
        record_failure(edition, report, Unknown("The worker stopped while it was sending"))


def give_up(edition: Edition) -> None:
    """End the attempts of an edition that is out of date, keeping each one's last error."""
    waiting = edition.reports.filter(state=State.WAITING)
    waiting.filter(error="").update(error="The edition was out of date before its turn came")
    waiting.filter(unsure_since=None).update(state=State.FAILED)
    waiting.update(state=State.UNKNOWN)


def allowance(edition: Edition) -> int | None:
    """Return how many more reports the service's daily limit allows, or None for no limit."""
    if goes_to_outbox(edition) or not settings.MAIL_DAILY_LIMIT:
        return None
    midnight = clock.now().astimezone(dt.UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    used = Report.objects.filter(
        edition__date__gte=midnight.date(),
        attempted_at__gte=midnight,
        state__in=[State.SENDING, State.SENT, State.UNKNOWN],
    ).count()
    return max(0, int(settings.MAIL_DAILY_LIMIT) - int(settings.MAIL_RESERVE) - used)
