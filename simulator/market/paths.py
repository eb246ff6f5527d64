"""Price paths: a market's moods, and each instrument's own trends on top of them."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markets.feeds.replies import Payout, Quote
from markets.models import Instrument
from markets.terms import Kind, Market
from markets.ticks import snap

Floats = NDArray[np.float64]

# With two roundings to the tick, a move of this size stays inside Taiwan's limit of 10%.
_LARGEST_MOVE = 0.08
_INDEX_LEVELS = {"TWII": 23_000, "GSPC": 6_000, "IXIC": 19_000, "DJI": 43_000, "SOX": 5_200}


class Path(NamedTuple):
    quotes: list[Quote]
    payouts: list[Payout]


def wander(random: np.random.Generator, length: int, volatility: float) -> Floats:
    """Return daily log returns, whose drift changes every month or two."""
    spell = int(random.integers(25, 60))
    drifts = np.repeat(random.normal(0, volatility * 0.16, length // spell + 2), spell)
    start = int(random.integers(spell))
    return drifts[start : start + length] + random.standard_t(6, length) * volatility * 0.8


def trace(
    instrument: Instrument, days: Sequence[dt.date], mood: Floats, random: np.random.Generator
) -> Path:
    """Return an instrument's bars as traded, and the dividends and splits that are in them."""
    level, moves = _moves(instrument, mood, random)
    moves = np.clip(moves, -_LARGEST_MOVE, _LARGEST_MOVE)
    closes = level * np.exp(np.cumsum(moves) - moves.sum() / 2)
    payouts = _pay_out(instrument, days, closes, random)
    reference = closes / np.exp(moves)
    spread = float(moves.std())
    opens = reference * np.exp(moves * random.uniform(0, 0.6, len(days)))
    reach = np.exp(np.abs(random.normal(0, spread * 0.5, (2, len(days)))))
    limit = np.exp(_LARGEST_MOVE)
    highs = np.minimum(np.maximum(opens, closes) * reach[0], reference * limit)
    lows = np.maximum(np.minimum(opens, closes) / reach[1], reference / limit)
    busy = random.lognormal(0, 0.25, len(days)) * (1 + np.abs(moves) / spread / 3)
    volumes = (busy * random.uniform(500, 20_000)).astype(int) * 1000
    columns = [_on_tick(instrument, prices) for prices in (opens, highs, lows, closes)]
    return Path(list(map(Quote, days, *columns, volumes.tolist())), payouts)


def _moves(
    instrument: Instrument, mood: Floats, random: np.random.Generator
) -> tuple[float, Floats]:
    """Return a typical price, and the daily moves around it."""
    if instrument.symbol == "VIX":
        fear = -6 * np.convolve(mood, 0.9 ** np.arange(40))[: len(mood)]
        return 16, np.diff(fear, prepend=0)
    level, beta, volatility = {
        Kind.INDEX: (_INDEX_LEVELS.get(instrument.symbol, 0), 1.0, 0.002),
        Kind.FX: (31, -0.05, 0.002),
        Kind.BOND_FUND: (random.uniform(25, 95), -0.1, 0.004),
        Kind.EQUITY_FUND: (random.uniform(30, 200), 1.0, 0.003),
    }.get(
        Kind(instrument.kind),
        (40 * 20 ** random.random(), random.uniform(0.5, 1.3), random.uniform(0.007, 0.024)),
    )
    return level, beta * mood + wander(random, len(mood), volatility)


def _pay_out(
    instrument: Instrument, days: Sequence[dt.date], closes: Floats, random: np.random.Generator
) -> list[Payout]:
    """Take dividends and perhaps a split out of `closes`, and return them."""
    if instrument.kind in (Kind.INDEX, Kind.FX):
        return []
    payouts = []
    yearly = instrument.market == Market.TW and instrument.kind == Kind.STOCK
    every, share = (245, 0.03) if yearly else (63, 0.006)
    splits = instrument.kind == Kind.STOCK and random.random() < 0.08
    split_at = int(random.integers(1, len(days))) if splits else None
    paydays = range(int(random.integers(1, every)), len(days), every)
    for at in sorted({*paydays, split_at or 0} - {0}):
        if at == split_at:
            payouts.append(Payout(instrument.symbol, days[at], shares=Decimal(2)))
            closes[at:] /= 2
        else:
            cash = max(round(closes[at - 1] * share, 2), 0.01)
            payouts.append(Payout(instrument.symbol, days[at], cash=Decimal(f"{cash:.2f}")))
            closes[at:] *= 1 - cash / closes[at - 1]
    return payouts


def _on_tick(instrument: Instrument, prices: Floats) -> list[Decimal]:
    kind = Kind(instrument.kind)
    grid = Market.US if kind in (Kind.INDEX, Kind.FX) else Market(instrument.market)
    cents = np.rint(prices * 100).astype(int).tolist()
    if grid == Market.US:
        return [Decimal(max(each, 1)).scaleb(-2) for each in cents]
    return [_taiwan_price(each, kind) for each in cents]


@lru_cache(maxsize=100_000)
def _taiwan_price(cents: int, kind: Kind) -> Decimal:
    return snap(Decimal(cents).scaleb(-2), Market.TW, kind)
