from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from audits.graders.scores import (
    Absence,
    FullPanel,
    Graded,
    Missing,
    PartialPanel,
    Scores,
    convene,
)
from markets.models import Edition


class Panel(models.Model):
    """The graders' sitting on one edition. Show `result`, which is worked out from the grades."""

    edition = models.OneToOneField(Edition, models.CASCADE, related_name="panel")
    # The graders' names and their number, fixed before the first one is asked.
    roster = models.JSONField()
    size = models.PositiveSmallIntegerField()
    answered = models.PositiveSmallIntegerField(default=0)
    consensus = models.DecimalField(max_digits=3, decimal_places=2, null=True, blank=True)
    # [[symbol, language], …]: the cards that every grader read.
    sample = models.JSONField(default=list)
    # Whoever is asking the graders holds the panel until this moment.
    claimed_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("grading panel")
        verbose_name_plural = _("grading panels")
        constraints = [
            models.CheckConstraint(
                condition=Q(consensus=None) | Q(answered=F("size"), answered__gte=2),
                name="only_a_full_panel_has_a_consensus",
            )
        ]

    def __str__(self) -> str:
        return str(self.edition)

    @property
    def result(self) -> FullPanel | PartialPanel:
        return convene(self.roster, [grade.result for grade in self.grades.all()])


class Grade(models.Model):
    """One rostered grader on one edition: its scores, or the reason for its absence."""

    panel = models.ForeignKey(Panel, models.CASCADE, related_name="grades", db_index=False)
    grader = models.CharField(max_length=64)
    # The model that answered or, for an absence, the one that was wanted.
    model = models.CharField(max_length=128)
    at = models.DateTimeField()
    scores = models.JSONField(null=True, blank=True)
    # As the model wrote it: plain text, for the admin alone.
    remark = models.TextField(blank=True)
    absence = models.CharField(max_length=16, choices=Absence, blank=True)
    # US dollars.
    cost = models.DecimalField(max_digits=10, decimal_places=6, default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["panel", "grader"], name="one_grade_a_grader"),
            models.CheckConstraint(
                condition=Q(absence="", scores__isnull=False)
                | (Q(scores__isnull=True) & ~Q(absence="")),
                name="scores_or_an_absence",
            ),
        ]

    def __str__(self) -> str:
        return self.grader

    @property
    def result(self) -> Graded | Missing:
        if self.absence:
            return Missing(grader=self.grader, absence=Absence(self.absence))
        try:
            scores = Scores.model_validate(self.scores)
        except ValidationError:
            return Missing(grader=self.grader, absence=Absence.BAD_ANSWER)
        return Graded(grader=self.grader, model=self.model, at=self.at, scores=scores)
