from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from markets.models import Sheet
from markets.terms import Action, Basis, Gate


class SeatAnswer(models.Model):
    """One rostered seat on one instrument: its opinion, or the reason for its absence."""

    class Absence(models.TextChoices):
        NO_KEY = "no_key", _("No key")
        REJECTED_KEY = "auth", _("Key rejected")
        BILLING = "billing", _("Out of credit")
        MODEL_GONE = "model_gone", _("Model retired")
        QUOTA = "quota", _("Out of quota")
        UNAVAILABLE = "unavailable", _("Vendor unavailable")
        OUT_OF_TIME = "out_of_time", _("Out of time")
        BAD_ANSWER = "bad_answer", _("Unusable answer")
        ERROR = "error", _("Internal error")

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="answers", db_index=False)
    seat = models.CharField(max_length=64)
    model = models.CharField(max_length=128, blank=True)
    at = models.DateTimeField()
    lean = models.CharField(max_length=4, choices=Action, blank=True)
    conviction = models.PositiveSmallIntegerField(null=True, blank=True)
    # As the model wrote them. Readers see only the audited copies.
    thesis = models.TextField(blank=True)
    key_risk = models.TextField(blank=True)
    absence = models.CharField(max_length=16, choices=Absence, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "seat"], name="one_answer_a_seat"),
            models.CheckConstraint(
                condition=Q(absence="", lean__in=Action.values) | (Q(lean="") & ~Q(absence="")),
                name="an_opinion_or_an_absence",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.seat}: {self.lean or self.absence}"


class Verdict(models.Model):
    """What the seats made of one fact sheet. Its basis records attendance and never changes."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="verdict")
    basis = models.CharField(max_length=10, choices=Basis)
    roster_size = models.PositiveSmallIntegerField()
    answered = models.PositiveSmallIntegerField()
    # Empty when no seat answered.
    action = models.CharField(max_length=4, choices=Action, blank=True)
    rule_action = models.CharField(max_length=4, choices=Action)
    # The number of seats that leaned to `action`.
    backers = models.PositiveSmallIntegerField(default=0)
    # Null without a council.
    dissent = models.PositiveSmallIntegerField(null=True, blank=True)
    gate = models.CharField(max_length=16, choices=Gate, blank=True)
    # Empty when no judge answered. Readers see only the audited copies of its texts.
    judge_model = models.CharField(max_length=128, blank=True)
    agreement = models.TextField(blank=True)
    disagreement = models.TextField(blank=True)
    # Set when the judge moved the action to `wait`.
    wait_reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(basis="full", answered__gte=2, answered=F("roster_size"))
                | Q(basis="partial", answered__gte=2, answered__lt=F("roster_size"))
                | Q(basis="single", answered=1)
                | Q(basis="rules_only", answered=0, action=""),
                name="basis_matches_attendance",
            )
        ]

    def __str__(self) -> str:
        return f"{self.action or '-'} ({self.basis})"
