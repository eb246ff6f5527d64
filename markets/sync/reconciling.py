"""Holding one source's prices against another's, across splits."""

import datetime as dt
import math
from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from markets.feeds.replies import Quote

Splits = Mapping[dt.date, Decimal]

# An exchange's close wins over a vendor's, and any feed's over a file's.
_RANKS = {"twse": 3, "tpex": 3, "nasdaq": 2, "cboe": 2, "yahoo": 1, "tiingo": 1}
_TOLERANCE = Decimal("0.001")
_ROUNDING = Decimal("0.0101")
# Closes this far apart, day after day, are of different shares: another company's, or split ones.
_OTHER_SHARES = Decimal("0.1")
# A smaller ratio cannot be told from a night's move. More is needed to contradict the source.
_VISIBLE_SPLIT = 0.05
_VISIBLE_DECLARED_SPLIT = 0.2


class Close(NamedTuple):
    """A close as traded, and who says so."""

    price: Decimal
    source: str


class Outcome(NamedTuple):
    # The days on which the new bar is to be stored.
    accepted: set[dt.date]
    # For each disputed day, the close that stays and the other one.
    disputes: dict[dt.date, tuple[Close, Close]]
    rejected: bool = False


def shares_between(splits: Splits, after: dt.date, through: dt.date | None) -> Decimal:
    """Return what one share held at the close of `after` has become by `through`."""
    within = (ratio for day, ratio in splits.items() if through and after < day <= through)
    return math.prod(within, start=Decimal(1))


def missed_splits(
    quotes: Sequence[Quote], splits: Splits, *, declared: Collection[dt.date]
) -> dict[dt.date, Decimal]:
    """Return the splits whose jump is still in prices that should have been adjusted for it."""
    missed = {}
    for day, ratio in splits.items():
        at = bisect_left(quotes, day, key=lambda quote: quote.date)
        size = math.log(ratio)
        visible = _VISIBLE_DECLARED_SPLIT if day in declared else _VISIBLE_SPLIT
        if 0 < at < len(quotes) and abs(size) > visible:
            jump = math.log(quotes[at - 1].close / quotes[at].open)
            if abs(jump - size) < abs(jump):
                missed[day] = ratio
    return missed


def adjust(quotes: Sequence[Quote], splits: Splits) -> list[Quote]:
    """State every bar in the shares that follow these splits."""
    adjusted = []
    for quote in quotes:
        shares = shares_between(splits, quote.date, dt.date.max)
        opening, high, low, close = (round(price / shares, 4) for price in quote[1:5])
        adjusted.append(Quote(quote.date, opening, high, low, close, int(quote.volume * shares)))
    return adjusted


def is_unchanged(old: Decimal, new: Decimal) -> bool:
    return abs(new - old) <= old * _TOLERANCE


def implied_split(stored: Mapping[dt.date, Close], new: Mapping[dt.date, Close]) -> Splits:
    """Read a split from a source that restates its prices without saying why.

    That takes several days restated by one simple ratio, and a day to date it: the first that is
    not restated, or else a single new one.
    """
    shared = sorted(stored.keys() & new.keys())
    restated = [day for day in shared if not is_unchanged(stored[day].price, new[day].price)]
    if len(restated) < 3 or restated != shared[: len(restated)]:
        return {}
    later = sorted(day for day in new if day > restated[-1])
    if not later or (later[0] not in stored and len(later) > 1):
        return {}
    ratios = [stored[day].price / new[day].price for day in restated]
    simple = Fraction(max(ratios[0], 1 / ratios[0])).limit_denominator(4)
    ratio = (Decimal(simple.numerator) / simple.denominator) ** (1 if ratios[0] > 1 else -1)
    fits = simple != 1 and all(abs(each / ratio - 1) < 2 * _TOLERANCE for each in ratios)
    return {later[0]: round(ratio, 8)} if fits else {}


def reconcile(stored: Mapping[dt.date, Close], new: Mapping[dt.date, Close]) -> Outcome:
    """Decide which of one source's bars replace or join the stored ones."""
    shared = sorted(stored.keys() & new.keys())
    from_exchange = any(_RANKS.get(close.source) == max(_RANKS.values()) for close in new.values())
    if (
        shared
        and not from_exchange
        and all(_apart(stored[d], new[d]) > _OTHER_SHARES for d in shared)
    ):
        return Outcome(set(), {shared[-1]: (stored[shared[-1]], new[shared[-1]])}, rejected=True)
    accepted, disputes = set(new) - set(shared), {}
    for day in shared:
        old, offered = stored[day], new[day]
        wins = _RANKS.get(offered.source, 0) >= _RANKS.get(old.source, 0)
        if wins:
            accepted.add(day)
        differs = abs(old.price - offered.price) > _ROUNDING and _apart(old, offered) > _TOLERANCE
        # A source that differs from itself has made a correction.
        if differs and old.source != offered.source:
            disputes[day] = (offered, old) if wins else (old, offered)
    return Outcome(accepted, disputes)


def _apart(one: Close, other: Close) -> Decimal:
    return max(one.price, other.price) / min(one.price, other.price) - 1
