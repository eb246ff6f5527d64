"""What the graders' results are, as types. Only a full panel has a `consensus`."""

import datetime as dt
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Annotated, Self

from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import Field, model_validator

from markets.facts import Frozen

LOWEST, HIGHEST = 1, 5
Score = Annotated[int, Field(strict=True, ge=LOWEST, le=HIGHEST)]


class Axis(models.TextChoices):
    FAITHFULNESS = "faithfulness", _("Faithfulness to the facts")
    DEPTH = "depth", _("Depth of reasoning")
    ACTIONABILITY = "actionability", _("Actionability")
    RISK_DISCLOSURE = "risk_disclosure", _("Risk disclosure")
    CONSISTENCY = "consistency", _("Consistency with the council")
    CLARITY = "clarity", _("Clarity")
    LANGUAGE = "language", _("Use of language")


class Absence(models.TextChoices):
    UNFINISHED = "unfinished", _("Has not finished")
    BUDGET_CAP = "budget_cap", _("Hit its budget cap")
    SPENDING_CAP = "spending_cap", _("The day's spending cap is reached")
    REJECTED_KEY = "auth", _("Key rejected")
    BILLING = "billing", _("Out of credit")
    MODEL_GONE = "model_gone", _("Model retired")
    QUOTA = "quota", _("Out of quota")
    UNAVAILABLE = "unavailable", _("Vendor unavailable")
    TOO_LARGE = "too_large", _("Too long for the model")
    OUT_OF_TIME = "out_of_time", _("Out of time")
    BAD_ANSWER = "bad_answer", _("Unusable answer")


class Scores(Frozen):
    faithfulness: Score
    depth: Score
    actionability: Score
    risk_disclosure: Score
    consistency: Score
    clarity: Score
    language: Score

    @property
    def total(self) -> int:
        return sum(vars(self).values())

    @property
    def mean(self) -> Decimal:
        return mean_of([self])


def mean_of(scores: Sequence[Scores]) -> Decimal:
    return round(Decimal(sum(each.total for each in scores)) / (len(Axis) * len(scores)), 2)


class Graded(Frozen):
    """One grader's own view."""

    grader: str
    model: str
    at: dt.datetime
    scores: Scores


class Missing(Frozen):
    grader: str
    absence: Absence


class FullPanel(Frozen):
    """Every grader answered, and they are at least two different models."""

    grades: tuple[Graded, ...]

    @model_validator(mode="after")
    def _is_a_panel(self) -> Self:
        if not are_independent(self.grades):
            raise ValueError("a full panel is two or more different models")
        return self

    @property
    def consensus(self) -> Decimal:
        return mean_of([grade.scores for grade in self.grades])

    @property
    def label(self) -> str:
        return _("Consensus of %(count)d graders") % {"count": len(self.grades)}


class PartialPanel(Frozen):
    """Anything less. It has no score of its own: only each grader's, under that grader's name."""

    grades: tuple[Graded, ...]
    missing: tuple[Missing, ...]

    @property
    def size(self) -> int:
        return len(self.grades) + len(self.missing)

    @property
    def label(self) -> str:
        counts = {"answered": len(self.grades), "size": self.size}
        return _("Partial: %(answered)d of %(size)d graders") % counts

    @property
    def why(self) -> str:
        if not self.missing:
            return str(_("A consensus needs at least two different models."))
        return "; ".join(f"{each.grader}: {each.absence.label}" for each in self.missing)


def are_independent(grades: Sequence[Graded]) -> bool:
    return len({grade.model for grade in grades}) == len(grades) >= 2


def convene(roster: Sequence[str], results: Iterable[Graded | Missing]) -> FullPanel | PartialPanel:
    """Return what these results amount to. A rostered grader without a result is missing."""
    found = {result.grader: result for result in results}
    seated = [
        found.get(name) or Missing(grader=name, absence=Absence.UNFINISHED) for name in roster
    ]
    grades = tuple(each for each in seated if isinstance(each, Graded))
    missing = tuple(each for each in seated if isinstance(each, Missing))
    if missing or not are_independent(grades):
        return PartialPanel(grades=grades, missing=missing)
    return FullPanel(grades=grades)
