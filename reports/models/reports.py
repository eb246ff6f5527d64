import uuid

from django.db import models
from django.utils.translation import gettext_lazy as _

from markets.models import Edition
from portfolios.models import Subscriber
from reports.models.stored import StoredMail


class Report(StoredMail):
    """One subscriber's mail of one edition, and how its delivery went."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENDING = "sending", _("Sending")
        SENT = "sent", _("Sent")
        OUTBOX = "outbox", _("In the outbox")
        UNKNOWN = "unknown", _("Outcome unknown")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    edition = models.ForeignKey(Edition, models.PROTECT, related_name="reports", db_index=False)
    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="reports")
    # Names the report in links, and is the mail service's idempotency key.
    key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True, blank=True)
    not_before = models.DateTimeField(null=True, blank=True)
    # The first attempt that may have reached the reader without our hearing of it.
    unsure_since = models.DateTimeField(null=True, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    error = models.CharField(max_length=255, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [
            models.UniqueConstraint(fields=["edition", "subscriber"], name="one_report_an_edition")
        ]

    def __str__(self) -> str:
        return f"{self.edition} {self.key}"
