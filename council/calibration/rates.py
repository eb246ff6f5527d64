"""The calibrator: from past outcomes to the confidence that a card states.

A rate starts at its prior and moves as far as the evidence carries it: first for the action as a
whole, then by volatility, then by structure, and last by backing.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from itertools import product
from typing import NamedTuple, Self

from markets.facts import Frozen
from markets.terms import Action, Structure, Volatility

CAP = Decimal("0.75")
POINT = Decimal("0.01")
# The least backing of each band, from a unanimous roster down.
BANDS = (1.0, 2 / 3, 1 / 3, 0.0)
# What each band is worth before live outcomes say otherwise.
FIRST_OFFSETS = (0.0, -0.01, -0.015, -0.02)
# The weight of the prior, in independent calls: for an action, and for a part of its calls.
ACTION_WEIGHT = 60
PART_WEIGHT = 100
# How alike the outcomes of one day's calls are. A hundred of them count as about seventeen.
SAME_DAY_CORRELATION = 0.05


class Like(NamedTuple):
    """What like calls share. Without a band, the call is the rule's and has no council."""

    action: str
    structure: str
    volatility: str
    band: int | None = None


class Tally(NamedTuple):
    like: Like
    calls: int
    hits: int


def band_of(backers: int, roster_size: int) -> int:
    """A seat that is missing counts as one that disagrees."""
    backing = backers / roster_size if roster_size else 0
    return next(band for band, least in enumerate(BANDS) if backing >= least)


class Rates(Frozen):
    base: dict[str, float]
    # By action, structure and volatility.
    cells: dict[str, dict[str, dict[str, float]]]
    # By band. They never rise as backing falls.
    offsets: tuple[float, ...] = FIRST_OFFSETS

    @classmethod
    def flat(cls, base: Mapping[str, float]) -> Self:
        """Return rates that know only each action's."""
        cells = {
            action: {each: dict.fromkeys(Volatility.values, rate) for each in Structure.values}
            for action, rate in base.items()
        }
        return cls(base=dict(base), cells=cells)

    def chance(self, like: Like) -> float:
        offset = 0 if like.band is None else self.offsets[like.band]
        return self.cells[like.action][like.structure][like.volatility] + offset

    def confidence(self, like: Like) -> Decimal:
        """Return the chance in whole points. Any seat short of all costs at least one."""
        stated = min(max(_in_points(self.chance(like)), 2 * POINT), CAP)
        return min(stated, self.confidence(like._replace(band=0)) - POINT) if like.band else stated

    def base_rate(self, action: str) -> Decimal:
        return _in_points(self.base[action])


# Before any outcome: a coin for a direction, and rough odds of staying inside the other margins.
UNINFORMED = Rates.flat({Action.BUY: 0.5, Action.HOLD: 0.75, Action.WAIT: 0.65, Action.SELL: 0.5})


class Evidence:
    """Outcomes so far, counted as independent calls."""

    def __init__(self) -> None:
        self.calls: dict[Like, float] = defaultdict(float)
        self.hits: dict[Like, float] = defaultdict(float)

    def add_day(self, tallies: Iterable[Tally]) -> None:
        """Add the outcomes that became known on one day. They rode the same market."""
        tallies = list(tallies)
        of_action: Counter[str] = Counter()
        for tally in tallies:
            of_action[tally.like.action] += tally.calls
        for like, calls, hits in tallies:
            weight = 1 / (1 + (of_action[like.action] - 1) * SAME_DAY_CORRELATION)
            self.calls[like] += calls * weight
            self.hits[like] += hits * weight


def fit(evidence: Evidence, prior: Rates = UNINFORMED) -> Rates:
    surplus = {
        like: evidence.hits[like] - calls * prior.chance(like)
        for like, calls in evidence.calls.items()
    }

    def absorb(group: Callable[[Like], Hashable], weight: float) -> dict[Hashable, float]:
        """Return each group's shift, and take what it explains out of the surplus of hits."""
        shifts: dict[Hashable, float] = defaultdict(float)
        sizes = _sum_by(group, evidence.calls)
        for key, total in _sum_by(group, surplus).items():
            shifts[key] = total / (sizes[key] + weight)
        for like, calls in evidence.calls.items():
            surplus[like] -= calls * shifts[group(like)]
        return shifts

    by_action = absorb(lambda like: like.action, ACTION_WEIGHT)
    by_volatility = absorb(lambda like: (like.action, like.volatility), PART_WEIGHT)
    by_cell = absorb(lambda like: like[:3], PART_WEIGHT)
    by_band = absorb(lambda like: like.band, PART_WEIGHT)

    cells = prior.model_dump()["cells"]
    for action, structure, volatility in product(cells, Structure.values, Volatility.values):
        shift = by_action[action] + by_volatility[action, volatility]
        rate = cells[action][structure][volatility] + shift + by_cell[action, structure, volatility]
        cells[action][structure][volatility] = round(min(max(rate, 0), 1), 4)
    calls = _sum_by(lambda like: like.action, evidence.calls)
    hits = _sum_by(lambda like: like.action, evidence.hits)
    base = {
        action: round((hits[action] + rate * ACTION_WEIGHT) / (calls[action] + ACTION_WEIGHT), 4)
        for action, rate in prior.base.items()
    }
    in_band = _sum_by(lambda like: like.band, evidence.calls)
    bands = [(each + by_band[n], in_band[n] + PART_WEIGHT) for n, each in enumerate(prior.offsets)]
    return Rates(base=base, cells=cells, offsets=_never_rising(bands))


def _sum_by(
    group: Callable[[Like], Hashable], values: Mapping[Like, float]
) -> dict[Hashable, float]:
    totals: dict[Hashable, float] = defaultdict(float)
    for like, value in values.items():
        totals[group(like)] += value
    return totals


def _never_rising(weighted: list[tuple[float, float]]) -> tuple[float, ...]:
    """Return the nearest sequence that never rises, by isotonic regression's min-max formula."""

    def mean(first: int, last: int) -> float:
        part = weighted[first : last + 1]
        return sum(value * weight for value, weight in part) / sum(weight for _, weight in part)

    size = len(weighted)
    return tuple(
        round(min(max(mean(first, last) for last in range(n, size)) for first in range(n + 1)), 4)
        for n in range(size)
    )


def _in_points(fraction: float) -> Decimal:
    return Decimal(f"{fraction:.2f}")
