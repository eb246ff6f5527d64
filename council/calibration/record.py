"""A track record: what became of one source's calls. Rates and returns are fractions."""

import datetime as dt

from markets.facts import Frozen


class Estimate(Frozen):
    """A value and its 95% interval, which allows for calls that rode the same market."""

    value: float
    low: float
    high: float


class Score(Frozen):
    calls: int
    hits: int
    rate: Estimate
    # The mean confidence of those calls that stated one.
    stated: float | None
    mean_return: float
    lowest_return: float
    highest_return: float

    @property
    def misses(self) -> int:
        return self.calls - self.hits


class Bin(Frozen):
    """The calls whose confidence fell in one tenth of the scale."""

    floor: float
    calls: int
    stated: float
    realised: Estimate


class Accuracy(Frozen):
    """How well the stated confidence came true."""

    calls: int
    # The expected calibration error.
    gap: float
    brier: float
    # The Brier score of stating the action's base rate instead.
    brier_base_rate: float


class SeatScore(Frozen):
    """A seat's raw leans, and the baselines on the same instruments and days."""

    seat: str
    calls: int
    rate: Estimate
    rule_rate: float
    hold_rate: float


class TrackRecord(Frozen):
    first_date: dt.date
    last_date: dt.date
    scored: int
    # Every call whose time is up, by `Outcome.Status`.
    statuses: dict[str, int]

    by_action: dict[str, Score]
    rule_by_action: dict[str, Score]
    always_hold: Score
    # How much more often than the rule action the calls were right, once the ease of each action
    # is taken out. None in a backtest, whose calls are the rule action.
    edge: Estimate | None = None

    accuracy: Accuracy | None
    reliability: tuple[Bin, ...]
    # By each week's Monday.
    weeks: dict[dt.date, Accuracy]
    by_dissent: dict[int, Score] = {}
    seats: tuple[SeatScore, ...] = ()
