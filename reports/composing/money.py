"""A reader's own figures: what the holdings are worth, how they moved, and where they bunch."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from markets.facts import MarketContext
from markets.indices import USD_TWD
from markets.terms import Action, Kind, Market
from reports.composing.entries import Entry, Held

CONCENTRATED_PCT = 25
# A fund spreads its own risk, unless it is leveraged.
SINGLE_BETS = (Kind.STOCK, Kind.ADR, Kind.LEVERAGED_FUND)
ZERO = Decimal(0)


@dataclass(frozen=True)
class Total:
    """One market's holdings, in its currency."""

    market: Market
    as_of: dt.date
    value: Decimal
    change: Decimal
    # Went ex in the last session: a part of the fall, and no loss.
    dividends: Decimal
    # On the holdings that have a cost.
    gain: Decimal | None
    gain_is_partial: bool
    # Holdings with a quantity and no usable price.
    left_out: int

    @property
    def change_pct(self) -> Decimal:
        return self.change / (self.value - self.change) * 100


@dataclass(frozen=True)
class Weight:
    """One company's part of the portfolio, through all of its listings that the reader holds."""

    entries: tuple[Entry, ...]
    pct: Decimal

    @property
    def is_concentrated(self) -> bool:
        return self.pct >= CONCENTRATED_PCT and self.entries[0].facts.kind in SINGLE_BETS


def total(holdings: Sequence[Held], market: Market) -> Total | None:
    owned = [held for held in holdings if held.quantity and held.entry.facts.market == market]
    value, change, paid, gains, dates = ZERO, ZERO, ZERO, [], []
    for held in owned:
        facts, worth, step = held.entry.facts, held.value, held.entry.change
        if worth is None or step is None or held.quantity is None or facts.as_of is None:
            continue
        value += worth
        change += step * held.quantity
        paid += (held.entry.dividend or 0) * held.quantity
        dates.append(facts.as_of)
        if held.cost is not None:
            gains.append(worth - held.cost * held.quantity)
    if not dates:
        return None
    gain = sum(gains, ZERO) if gains else None
    left_out = len(owned) - len(dates)
    return Total(market, max(dates), value, change, paid, gain, len(gains) < len(dates), left_out)


def twd_per_usd(context: MarketContext) -> Decimal | None:
    return next((move.close for move in context.moves if move.symbol == USD_TWD), None)


def weights(holdings: Sequence[Held], rate: Decimal | None) -> list[Weight]:
    """Return the heaviest first; nothing for one holding, or for two currencies with no rate."""
    valued = [(held.entry, value) for held in holdings if (value := held.value)]
    if len(valued) < 2 or (rate is None and len({entry.facts.market for entry, _ in valued}) > 1):
        return []
    entries: dict[int, list[Entry]] = defaultdict(list)
    values: dict[int, Decimal] = defaultdict(Decimal)
    for entry, value in valued:
        entries[entry.issuer].append(entry)
        values[entry.issuer] += value * rate if rate and entry.facts.market == Market.US else value
    whole = sum(values.values())
    found = (Weight(tuple(entries[key]), value / whole * 100) for key, value in values.items())
    return sorted(found, key=lambda weight: -weight.pct)


def loss_at_stops(holdings: Sequence[Held], language: str) -> Decimal:
    """Return what the holdings with a stop below their close would lose on the way to it."""
    loss = ZERO
    for held in holdings:
        facts, action = held.entry.facts, held.entry.action_in(language)
        if action in (None, Action.SELL) or not held.quantity or facts.close is None:
            continue
        if action and (levels := facts.levels.get(action)):
            loss += max(ZERO, facts.close - levels.stop) * held.quantity
    return loss
