"""The admin's second try at reports that did not get through."""

from django.db import transaction

from markets import clock
from markets.models import Edition
from reports.models import Report


class OutOfDateError(Exception):
    """The edition's market has opened, so its reports would mislead."""


@transaction.atomic
def resend(edition: Edition, *, include_unknown: bool = False) -> int:
    """Queue the failed reports for the next tick, and return their number.

    With `include_unknown`, the admin accepts that a reader may get the mail twice.
    """
    if edition.expires_at and edition.expires_at <= clock.now():
        raise OutOfDateError
    states = [Report.State.FAILED, Report.State.UNKNOWN][: 2 if include_unknown else 1]
    count = edition.reports.filter(state__in=states).update(
        state=Report.State.WAITING, not_before=None, unsure_since=None
    )
    if count:
        Edition.objects.filter(pk=edition.pk).update(state=Edition.State.SENDING, finished_at=None)
    return count
