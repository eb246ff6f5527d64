"""Sending an edition's reports: compose, store, claim, send, record."""

import datetime as dt
import time
from collections.abc import Callable, Iterator

from django.conf import settings
from django.db import transaction

from markets import clock
from markets.models import Edition
from portfolios.models import Subscriber
from reports.composing import Composer
from reports.delivery import ledger
from reports.delivery.messages import message_for
from reports.delivery.outcomes import Accepted, Deferred, Unknown
from reports.delivery.senders import Senders
from reports.delivery.transports import goes_to_outbox
from reports.models import Report
from reports.storage import Mail, unpack

BATCH = 40
# A deadline that the analysis overran still leaves this long for the first mails.
OVERTIME = dt.timedelta(seconds=1)
# A dripping answer never times out, so a pass ends after this many timeouts without news.
TIMEOUTS_OF_SILENCE = 3


def send_due(
    edition: Edition, *, until: dt.datetime | None, keep_alive: Callable[[], None]
) -> None:
    """Make one attempt at each report that is due, and start none after `until`."""
    Delivery(edition, until, keep_alive).run()
    if ledger.allowance(edition) == 0:
        held_back = edition.reports.filter(state=Report.State.WAITING, error="")
        held_back.update(error="The day's MAIL_DAILY_LIMIT is used up")


class Delivery:
    def __init__(
        self, edition: Edition, until: dt.datetime | None, keep_alive: Callable[[], None]
    ) -> None:
        self.edition = edition
        self.until = until
        self.keep_alive = keep_alive
        self.senders = Senders(edition, 1 if goes_to_outbox(edition) else settings.MAIL_CONNECTIONS)
        self.paused_until = clock.now()
        self.last_news = time.monotonic()

    def run(self) -> None:
        try:
            for number, (report, mail) in enumerate(self._mails()):
                if self.until and number == report.attempts == 0:
                    self.until = max(self.until, clock.now() + OVERTIME)
                while not self._time_is_up() and self._must_wait():
                    self._record(wait=0.1)
                if self._time_is_up():
                    break
                if not ledger.may_attempt(self.edition, report):
                    ledger.record_failure(self.edition, report, Unknown(report.error))
                elif ledger.claim(report):
                    self.senders.submit(report, message_for(report, mail))
                    self.last_news = time.monotonic()
            while self.senders.in_flight and not self._time_is_up(grace=1):
                self._record(wait=0.1)
        finally:
            self.senders.close()

    def _mails(self) -> Iterator[tuple[Report, Mail]]:
        due = ledger.due(self.edition).order_by("attempts", "pk").values_list("pk", flat=True)
        ids = list(due[: ledger.allowance(self.edition)])
        if not ids:
            return
        composer = Composer(self.edition)
        for start in range(0, len(ids), BATCH):
            reports = self._still_wanted(ids[start : start + BATCH])
            composed = _compose(composer, [report for report in reports if not report.body])
            yield from ((report, composed.get(report.pk) or unpack(report)) for report in reports)

    def _still_wanted(self, ids: list[int]) -> list[Report]:
        reports = self.edition.reports.filter(pk__in=ids, state=Report.State.WAITING)
        if self.edition.mode != Edition.Mode.PREVIEW:
            readers = Subscriber.objects.receiving(self.edition.market).filter(reports__in=ids)
            reports.exclude(subscriber__in=readers).update(state=Report.State.CANCELLED)
        return list(reports.select_related("subscriber").order_by("pk"))

    def _must_wait(self) -> bool:
        return self.senders.in_flight >= self.senders.size or clock.now() < self.paused_until

    def _time_is_up(self, grace: float = 0) -> bool:
        silence = time.monotonic() - self.last_news
        if self.senders.in_flight and silence > settings.EMAIL_TIMEOUT * TIMEOUTS_OF_SILENCE:
            return True
        return self.until is not None and (clock.now() - self.until).total_seconds() > grace

    def _record(self, *, wait: float) -> None:
        accepted = []
        for report, outcome in self.senders.collect(wait=wait):
            self.last_news = time.monotonic()
            if isinstance(outcome, Accepted):
                accepted.append(report)
                continue
            ledger.record_failure(self.edition, report, outcome)
            if isinstance(outcome, Deferred) and outcome.pause:
                self.paused_until = clock.now() + dt.timedelta(seconds=outcome.pause)
        ledger.record_accepted(self.edition, accepted)
        self.keep_alive()


@transaction.atomic
def _compose(composer: Composer, reports: list[Report]) -> dict[int, Mail]:
    """Store each mail before its first attempt, so that every attempt sends the same bytes."""
    if not reports:
        return {}
    mails = composer.compose(reports)
    Report.objects.bulk_create(
        reports, update_conflicts=True, unique_fields=["id"], update_fields=Report.FIELDS
    )
    return {report.pk: mail for report, mail in zip(reports, mails, strict=True)}
