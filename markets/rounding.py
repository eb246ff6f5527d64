"""From the floats of a computation to the decimals that are stored and shown."""

import math
from decimal import ROUND_HALF_UP, Decimal

PRICE_PLACES = 4
RATIO_PLACES = 2


def rounded(value: float | Decimal, places: int) -> Decimal:
    """Round half up, with no trailing zero, exponent or negative zero."""
    # Twelve digits first, so that float noise does not decide a tie.
    exact = Decimal(f"{value:.12g}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return Decimal(f"{exact.normalize() + 0:f}")


def figure(value: float, places: int) -> Decimal | None:
    """Like `rounded`, with None for what could not be computed."""
    return rounded(value, places) if math.isfinite(value) else None
