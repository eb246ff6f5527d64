from decimal import Decimal
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from council.calibration.hits import RULES
from council.calibration.rates import CAP, Like, Rates, band_of
from council.calibration.record import TrackRecord
from markets.models import Sheet
from markets.terms import Action, Structure, Volatility


class Source(models.TextChoices):
    """Where outcomes come from. They are never mixed under one name."""

    BACKTEST = "backtest", pgettext_lazy("outcomes", "Backtest")
    SIMULATED = "simulated", pgettext_lazy("outcomes", "Simulated")
    LIVE = "live", pgettext_lazy("outcomes", "Live")


class CalibrationTable(models.Model):
    """One version of the rates behind confidence. Its id is the version; it never changes."""

    source = models.CharField(_("source"), max_length=10, choices=Source)
    # Also true of a backtest over simulated prices.
    simulated = models.BooleanField(default=False)
    prior = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    # The last session of any outcome in it. It serves editions after that date.
    known_through = models.DateField(_("outcomes up to"))
    outcomes = models.PositiveIntegerField(_("outcomes"))
    instruments = models.PositiveIntegerField(_("instruments"))
    data = models.JSONField()
    created_at = models.DateTimeField(_("created"))

    class Meta:
        verbose_name = _("calibration table")
        verbose_name_plural = _("calibration tables")

    def __str__(self) -> str:
        return f"v{self.pk} ({self.source}, {self.known_through})"

    @cached_property
    def rates(self) -> Rates:
        return Rates.model_validate(self.data)


class Summary(models.Model):
    """A source's track record, computed when outcomes come in so that no page has to."""

    source = models.CharField(max_length=10, choices=Source, unique=True)
    simulated = models.BooleanField(default=False)
    data = models.JSONField()

    def __str__(self) -> str:
        return self.source

    @cached_property
    def record(self) -> TrackRecord:
        return TrackRecord.model_validate(self.data)


class Call(models.Model):
    """An action that readers were shown, with the confidence that was stated for it."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="call")
    action = models.CharField(max_length=4, choices=Action)
    rule_action = models.CharField(max_length=4, choices=Action)
    structure = models.CharField(max_length=5, choices=Structure)
    volatility = models.CharField(max_length=6, choices=Volatility)
    backers = models.PositiveSmallIntegerField()
    roster_size = models.PositiveSmallIntegerField()
    dissent = models.PositiveSmallIntegerField(null=True, blank=True)
    table = models.ForeignKey(
        CalibrationTable, models.PROTECT, null=True, blank=True, related_name="calls"
    )
    # Fractions. Null until there is a calibration table.
    confidence = models.DecimalField(max_digits=4, decimal_places=3, null=True, blank=True)
    base_rate = models.DecimalField(max_digits=4, decimal_places=3, null=True, blank=True)
    # What the same table would have stated for the two baselines.
    rule_confidence = models.DecimalField(max_digits=4, decimal_places=3, null=True, blank=True)
    hold_confidence = models.DecimalField(max_digits=4, decimal_places=3, null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(confidence__lte=CAP), name="confidence_is_capped")
        ]

    def __str__(self) -> str:
        return f"{self.sheet}: {self.action}"

    def state_confidence(self, table: CalibrationTable) -> None:
        rates, setting = table.rates, (self.structure, self.volatility)
        band = band_of(self.backers, self.roster_size)
        self.table = table
        self.confidence = rates.confidence(Like(self.action, *setting, band))
        self.base_rate = rates.base_rate(self.action)
        self.rule_confidence = rates.confidence(Like(self.rule_action, *setting))
        self.hold_confidence = rates.confidence(Like(Action.HOLD, *setting))

    @property
    def rule(self) -> str:
        """What makes this call right, in the reader's language."""
        return str(RULES[Action(self.action)])

    @property
    def shows_no_edge(self) -> bool:
        """Whether calls of direction like this one have done worse than a coin."""
        has_direction = self.action in (Action.BUY, Action.SELL)
        return has_direction and self.confidence is not None and self.confidence < Decimal("0.5")


class Outcome(models.Model):
    """What followed a call of a live edition: total returns from the first open, as fractions."""

    class Status(models.TextChoices):
        COMPLETE = "complete", _("Scored")
        CUT_SHORT = "cut_short", _("Scored at its last close before a halt or delisting")
        UNTRADED = "untraded", _("Not scored: it did not trade")
        UNEXPLAINED = "unexplained", _("Not scored: a price move that nothing explains")
        CLOSED = "closed", _("Not scored: the market closed for that day")

    call = models.OneToOneField(Call, models.CASCADE, related_name="outcome")
    source = models.CharField(max_length=10, choices=Source)
    status = models.CharField(max_length=12, choices=Status)
    # The fifth session.
    completed_on = models.DateField()
    hit = models.BooleanField(null=True, blank=True)
    return_1 = models.DecimalField(max_digits=12, decimal_places=6, null=True, blank=True)
    return_5 = models.DecimalField(max_digits=12, decimal_places=6, null=True, blank=True)
    return_21 = models.DecimalField(max_digits=12, decimal_places=6, null=True, blank=True)
    # Until the 21st session is in, a late bar or corporate action still corrects it.
    settled = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("outcome")
        verbose_name_plural = _("outcomes")
        constraints = [
            models.CheckConstraint(
                condition=Q(status__in=["complete", "cut_short"], hit__isnull=False)
                | (~Q(status__in=["complete", "cut_short"]) & Q(hit=None)),
                name="only_a_scored_call_hits_or_misses",
            )
        ]

    def __str__(self) -> str:
        return f"{self.call}: {self.status}"
