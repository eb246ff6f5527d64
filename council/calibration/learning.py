"""Walking through outcomes in the order in which they became known."""

import datetime as dt
from collections import defaultdict, deque
from typing import NamedTuple

import pandas as pd

from council.calibration.rates import UNINFORMED, Evidence, Like, Rates, Tally, fit

LIKE = list(Like._fields)


class Knowledge(NamedTuple):
    rates: Rates
    outcomes: int
    # None before the first outcome.
    known_through: dt.date | None


def tallies(outcomes: pd.DataFrame) -> pd.DataFrame:
    """Count the `calls` and `hits` of like calls by `completed_on`, from a column `hit`."""
    keys = ["completed_on", *(field for field in LIKE if field in outcomes)]
    return outcomes.groupby(keys)["hit"].agg(calls="size", hits="sum").reset_index()


class Learner:
    """Gives the rates of each date, from what was complete before it. Ask in order of date."""

    def __init__(self, counted: pd.DataFrame, prior: Rates = UNINFORMED) -> None:
        days: dict[dt.date, list[Tally]] = defaultdict(list)
        for day, *like, calls, hits in counted.itertuples(index=False):
            days[day.date()].append(Tally(Like(*like), calls, hits))
        self._coming = deque(sorted(days.items()))
        self._evidence = Evidence()
        self._prior = prior
        self._knowledge = Knowledge(prior, 0, None)

    def before(self, date: dt.date) -> Knowledge:
        _, outcomes, known_through = self._knowledge
        while self._coming and self._coming[0][0] < date:
            known_through, day = self._coming.popleft()
            self._evidence.add_day(day)
            outcomes += sum(tally.calls for tally in day)
        if known_through != self._knowledge.known_through:
            self._knowledge = Knowledge(fit(self._evidence, self._prior), outcomes, known_through)
        return self._knowledge
