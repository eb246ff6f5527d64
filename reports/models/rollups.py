from functools import cached_property

from django.db import models

from markets.facts import Frozen
from markets.models import Edition


class Counts(Frozen):
    """An edition in a few hundred numbers. A count of zero is left out."""

    # Verdicts by basis and by dissent.
    bases: dict[str, int] = {}
    dissent: dict[int, int] = {}
    # Instruments by the basis of their lowest card.
    cards: dict[str, int] = {}
    # {seat: {absence, or "" for an opinion: instruments}}
    attendance: dict[str, dict[str, int]] = {}
    # (seat, seat, instruments with the same lean, instruments that both answered)
    pairs: list[tuple[str, str, int, int]] = []
    # Reports by state.
    reports: dict[str, int] = {}


class Rollup(models.Model):
    """What the console's charts need of a finished edition, so that a year of them stays quick."""

    edition = models.OneToOneField(Edition, models.CASCADE, primary_key=True, related_name="rollup")
    data = models.JSONField()

    def __str__(self) -> str:
        return str(self.edition)

    @cached_property
    def counts(self) -> Counts:
        return Counts.model_validate(self.data)
