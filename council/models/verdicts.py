from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import F, Q

from council import terms
from council.attendance import QUORUM, Attendance, Voice, take_attendance
from markets.models import Sheet
from markets.terms import Action, Basis, Gate


class SeatAnswer(models.Model):
    """One rostered seat on one instrument: its opinion, or the reason for its absence."""

    Absence = terms.Absence

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="answers", db_index=False)
    seat = models.CharField(max_length=64)
    # As the vendor named it in its reply, which may differ from the one that was asked for.
    model = models.CharField(max_length=128, blank=True)
    at = models.DateTimeField()
    lean = models.CharField(max_length=4, choices=Action, blank=True)
    conviction = models.PositiveSmallIntegerField(null=True, blank=True)
    # As the model wrote them. Readers see only the audited copies.
    thesis = models.TextField(blank=True)
    key_risk = models.TextField(blank=True)
    absence = models.CharField(max_length=16, choices=terms.Absence, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "seat"], name="one_answer_a_seat"),
            models.CheckConstraint(
                condition=Q(
                    absence="",
                    lean__in=Action.values,
                    conviction__isnull=False,
                    conviction__range=(1, 5),
                )
                | Q(absence__in=terms.Absence.values, lean="", conviction=None, thesis=""),
                name="an_opinion_or_an_absence",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.seat}: {self.lean or self.absence}"


def attendance_of(answers: Iterable[SeatAnswer], stand_in: Voice | None = None) -> Attendance:
    voices, missing = [], {}
    for answer in answers:
        if answer.absence:
            missing[answer.seat] = terms.Absence(answer.absence)
        else:
            voices.append(Voice.model_validate(answer, from_attributes=True))
    return take_attendance([stand_in] if stand_in else voices, missing)


class Verdict(models.Model):
    """What the seats made of one fact sheet. Its basis records attendance and never changes."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="verdict")
    basis = models.CharField(max_length=10, choices=Basis)
    roster_size = models.PositiveSmallIntegerField()
    answered = models.PositiveSmallIntegerField()
    # The writer's view as a `Voice` named for its model, when no seat answered. It is no vote.
    stand_in = models.JSONField(null=True, blank=True)
    # Empty when no model answered.
    action = models.CharField(max_length=4, choices=Action, blank=True)
    rule_action = models.CharField(max_length=4, choices=Action)
    # The number of seats that leaned to `action`.
    backers = models.PositiveSmallIntegerField(default=0)
    # Null without a council.
    dissent = models.PositiveSmallIntegerField(null=True, blank=True)
    gate = models.CharField(max_length=16, choices=Gate, blank=True)
    # Empty when no judge answered. Readers see only the audited copies of its texts.
    judge_model = models.CharField(max_length=128, blank=True)
    judge_absence = models.CharField(max_length=16, choices=terms.Absence, blank=True)
    agreement = models.TextField(blank=True)
    disagreement = models.TextField(blank=True)
    # Set when the judge moved the action to `wait`.
    wait_reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(basis="full", answered__gte=QUORUM, answered=F("roster_size"))
                | Q(basis="partial", answered__gte=QUORUM, answered__lt=F("roster_size"))
                | Q(basis="single", answered=1, roster_size__gte=1)
                | Q(basis="single", answered=0, stand_in__isnull=False)
                | Q(basis="rules_only", answered=0, stand_in__isnull=True),
                name="basis_matches_attendance",
            ),
            models.CheckConstraint(
                condition=Q(basis="rules_only", action="")
                | (~Q(basis="rules_only") & Q(action__in=Action.values)),
                name="an_action_needs_a_voice",
            ),
            models.CheckConstraint(
                condition=Q(answered=0) | Q(stand_in__isnull=True),
                name="the_writer_stands_in_only_for_no_seat",
            ),
            models.CheckConstraint(
                condition=Q(backers__lte=F("answered")), name="backers_have_answered"
            ),
            models.CheckConstraint(
                condition=Q(answered__gte=QUORUM, dissent__isnull=False, dissent__lte=2)
                | Q(answered__lt=QUORUM, dissent=None, judge_model=""),
                name="only_a_council_has_dissent_and_a_judge",
            ),
            models.CheckConstraint(
                condition=Q(action="wait") | Q(gate="", wait_reason=""),
                name="gates_and_judge_move_only_to_wait",
            ),
            models.CheckConstraint(
                condition=~Q(judge_model="") | Q(agreement="", disagreement="", wait_reason=""),
                name="a_judgement_has_a_judge",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.action or '-'} ({self.basis})"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("A stored verdict never changes.")
        super().save(**options)

    @cached_property
    def attendance(self) -> Attendance:
        stand_in = Voice.model_validate(self.stand_in) if self.stand_in else None
        return attendance_of(self.sheet.answers.all(), stand_in)
