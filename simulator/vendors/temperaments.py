"""How each simulated model leans: the same facts, weighed differently."""

import zlib
from dataclasses import dataclass
from random import Random

from simulator.vendors.reading import Block


@dataclass(frozen=True)
class Temperament:
    trend: float
    momentum: float
    # The weight of RSI. A contrarian's is negative.
    strength: float
    optimism: float


TREND_FOLLOWER = Temperament(trend=0.8, momentum=0.1, strength=0.1, optimism=0)
CHASER = Temperament(trend=0.45, momentum=0.5, strength=0.15, optimism=0.05)
CONTRARIAN = Temperament(trend=1.0, momentum=-0.15, strength=-0.55, optimism=0)
OPTIMIST = Temperament(trend=0.7, momentum=0.15, strength=0.1, optimism=0.15)
SCEPTIC = Temperament(trend=0.7, momentum=0.15, strength=0.1, optimism=-0.15)
TEMPERAMENTS = [TREND_FOLLOWER, CHASER, CONTRARIAN, OPTIMIST, SCEPTIC]

_DIRECTION = {"up": 1, "down": -1}
_LEANS = [(0.5, "buy"), (0.1, "hold"), (-0.5, "wait")]


def lean(model: str, block: Block, dice: Random) -> tuple[str, int]:
    """Return the model's lean and its conviction."""
    temperament = TEMPERAMENTS[zlib.crc32(model.encode()) % len(TEMPERAMENTS)]
    figures = block.figures
    daily_range_pct = 100 * figures.get("atr", 0) / figures["close"] or 1
    score = (
        temperament.trend * _DIRECTION.get(block.trend, 0)
        + temperament.momentum * max(-2, min(2, figures.get("week", 0) / daily_range_pct))
        + temperament.strength * (figures.get("rsi", 50) - 50) / 15
        + temperament.optimism
        + dice.gauss(0, 0.15)
    )
    choice = next((name for floor, name in _LEANS if score >= floor), "sell")
    return choice, min(5, 1 + int(abs(score) * 3.5))
