from decimal import Decimal

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from council.terms import Absence, Outcome, Role
from markets import clock
from markets.models import Edition


class ModelCall(models.Model):
    """One request to a model. These rows are the quota ledger.

    A row is written before its request leaves, with the most that the request can use and the
    latest that it can end, and is corrected by the reply.
    """

    edition = models.ForeignKey(
        Edition, models.SET_NULL, null=True, blank=True, related_name="model_calls"
    )
    role = models.CharField(max_length=8, choices=Role)
    vendor = models.CharField(max_length=64)
    model = models.CharField(max_length=128)
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField()
    tokens_in = models.PositiveIntegerField(default=0)
    tokens_out = models.PositiveIntegerField(default=0)
    # US dollars.
    cost = models.DecimalField(max_digits=12, decimal_places=6, default=Decimal(0))
    neurons = models.FloatField(default=0)
    # Use of the same key by someone else, as the reply's headers showed it: {limit: amount}.
    unseen = models.JSONField(default=dict, blank=True)
    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.PENDING)
    reply = models.TextField(blank=True)

    class Meta:
        verbose_name = _("model call")
        verbose_name_plural = _("model calls")
        indexes = [models.Index(fields=["vendor", "finished_at"], name="calls_by_vendor_and_time")]

    def __str__(self) -> str:
        return f"{self.vendor} {self.model}: {self.outcome}"


class Account(models.Model):
    """A row per vendor, which a worker locks while it reserves that vendor's quota."""

    vendor = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.vendor


class BreakerQuerySet(models.QuerySet["Breaker"]):
    def open(self) -> "BreakerQuerySet":
        """Keep those in force: until a time, or for an edition that is still being analysed."""
        for_an_edition = Q(until=None, edition__state=Edition.State.ANALYSING)
        return self.filter(Q(until__gt=clock.now()) | for_an_edition, reset_at=None)

    def binding(self, edition: Edition | None) -> "BreakerQuerySet":
        """Keep those that stop this run."""
        own = Q(until=None, edition=edition)
        return self.filter(Q(until__gt=clock.now()) | own, reset_at=None)

    def reset(self) -> int:
        return self.filter(reset_at=None).update(reset_at=clock.now())


class Breaker(models.Model):
    """Why a model is not being asked: until its quota is back, or else for one edition."""

    vendor = models.CharField(_("vendor"), max_length=64)
    model = models.CharField(_("model"), max_length=128)
    absence = models.CharField(_("reason"), max_length=16, choices=Absence)
    detail = models.TextField(_("detail"), blank=True)
    edition = models.ForeignKey(
        Edition, models.CASCADE, null=True, blank=True, related_name="breakers"
    )
    opened_at = models.DateTimeField(_("opened"))
    until = models.DateTimeField(_("until"), null=True, blank=True, db_index=True)
    reset_at = models.DateTimeField(_("reset"), null=True, blank=True)

    objects = BreakerQuerySet.as_manager()

    class Meta:
        verbose_name = _("breaker")
        verbose_name_plural = _("breakers")
        constraints = [
            models.CheckConstraint(
                condition=Q(until__isnull=False) | Q(edition__isnull=False),
                name="a_breaker_has_an_end",
            )
        ]

    def __str__(self) -> str:
        return f"{self.vendor} {self.model}: {self.absence}"
