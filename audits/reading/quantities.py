"""Every number that a fact sheet holds or plainly implies, by the tag that names it."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import permutations

from markets.facts import FactSheet
from markets.terms import Action

Values = dict[str, list[float]]


def _known(values: Iterable[Decimal | int | None]) -> list[float]:
    return [float(value) for value in values if value is not None]


class Quantities:
    def __init__(self, facts: FactSheet, action: Action | None) -> None:
        context, moves = facts.context, facts.market_context.moves
        # A card shows its own action's levels, but `wait` may speak of the buy that it awaits.
        is_open = action in (None, Action.WAIT, Action.HOLD)
        levels = [each for key, each in facts.levels.items() if is_open or key == action]
        lines: dict[str, list[Decimal | None]] = {
            "CLOSE": [facts.close],
            "MA20": [facts.ma20],
            "MA50": [facts.ma50],
            "MAS": [facts.ma20, facts.ma50],
            "MA": [facts.ma20, facts.ma50],
            "HIGH20": [facts.high_20],
            "LOW20": [facts.low_20],
            "BAND20": [facts.high_20, facts.low_20],
            "HIGH52": [facts.high_52w],
            "LOW52": [facts.low_52w],
            "HIGH": [facts.high_20, facts.high_52w],
            "LOW": [facts.low_20, facts.low_52w],
            "ENTRY": [each.entry for each in levels],
            "TARGET": [each.target for each in levels],
            "STOP": [each.stop for each in levels],
        }
        self.close = float(facts.close or 0)
        self.lines: Values = {tag: _known(values) for tag, values in lines.items()}
        self.prices = sorted({value for values in self.lines.values() for value in values})
        self.changes: Values = {"DAY": _known([facts.change_1]), "WEEK": _known([facts.change_5])}
        self.earlier_closes = [self.close - each[0] for each in self.changes.values() if each]
        self.returns: Values = {
            "DAY": _known([facts.change_1_pct]),
            "WEEK": _known([facts.change_5_pct]),
        }
        # The 500 of a fund's name.
        self.in_name = [float(n) for n in re.findall(r"\d+", f"{facts.name} {facts.name_zh}")]
        self.rsi = _known([facts.rsi14])
        self.atr = _known([facts.atr14])
        self.volume = _known([facts.volume_ratio])
        announced = context.ex_dividend.amount if context.ex_dividend else None
        self.dividends = _known([facts.dividend_paid, facts.dividends_paid_5, announced])
        revenue, flows = context.revenue, context.flows
        self.growth = _known([revenue.year_on_year_pct] if revenue else [])
        self.revenue = _known([revenue.thousands_twd * 1000] if revenue else [])
        self.flows = _known(
            [flows.foreign, flows.trusts, flows.dealers, flows.total] if flows else []
        )
        self.index_closes: Values = {move.symbol: _known([move.close]) for move in moves}
        self.index_returns: Values = {
            move.symbol: _known([move.change_1_pct, move.change_5_pct]) for move in moves
        }
        for by_index in (self.index_closes, self.index_returns):
            by_index["INDEX"] = [value for values in by_index.values() for value in values]

    def gaps(self, tag: str) -> list[float]:
        return [self.close - line for line in self.lines.get(tag, [])]

    def pairs(self, tags: Iterable[str]) -> Iterator[tuple[float, float]]:
        """Yield every two of the close and the lines that these tags name, in both orders."""
        prices = {price for tag in ("CLOSE", *tags) for price in self.lines.get(tag, []) if price}
        return permutations(prices, 2)

    def gaps_among(self, tags: Iterable[str]) -> list[float]:
        return [one - other for one, other in self.pairs(tags) if one > other]

    def distances(self, tag: str, *, base: str = "CLOSE") -> list[float]:
        """Return how far `base` is above a line, in percent of the line."""
        lines, bases = self.lines.get(tag, []), self.lines.get(base, [])
        return [(each / line - 1) * 100 for line in lines for each in bases if line]

    def shares_of_range(self) -> list[float]:
        """Return the 20-session range's width, and how far up it the close is, in percent."""
        pairs = zip(self.lines["LOW20"], self.lines["HIGH20"], strict=False)
        return [
            share * 100
            for low, high in pairs
            if high > low > 0
            for share in (high / low - 1, (self.close - low) / (high - low))
        ]

    def reaches(self, tag: str) -> list[float]:
        """Return how far a line is above the close, in percent of the close."""
        return self.distances("CLOSE", base=tag)
