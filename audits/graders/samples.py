"""The cards that the graders read."""

import datetime as dt
import random
from collections.abc import Iterable
from itertools import groupby, zip_longest

from markets.facts import FactSheet, Frozen
from markets.terms import Action, Basis, Language


class Sample(Frozen):
    """One model-written card, with what it should rest on."""

    facts: FactSheet
    language: Language
    basis: Basis
    action: Action
    # Of the seats that answered.
    leans: tuple[Action, ...]
    roster_size: int
    reason: str
    risk: str

    @property
    def key(self) -> tuple[str, str]:
        return self.facts.symbol, self.language.value


def pick(samples: Iterable[Sample], *, size: int, date: dt.date) -> list[Sample]:
    """Draw cards from each language in turn. The same cards and date give the same draw."""
    chance = random.Random(date.toordinal())
    ordered = sorted(samples, key=lambda sample: (sample.language, sample.facts.symbol))
    piles = [list(pile) for _, pile in groupby(ordered, key=lambda sample: sample.language)]
    for pile in piles:
        chance.shuffle(pile)
    return [sample for turn in zip_longest(*piles) for sample in turn if sample][:size]
