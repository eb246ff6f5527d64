"""95% intervals for calls that are not independent.

Calls of one week ride the same market, and their five sessions overlap with the next week's. So
the variance is taken over weekly sums, with each week's covariance with its neighbour.
"""

import math

import pandas as pd

from council.calibration.record import Estimate

Z = 1.96
# With fewer weeks their variance is itself a guess, and each week counts as a single call.
ENOUGH_WEEKS = 8


def rate_of(hits: "pd.Series[bool]", weeks: "pd.Series[pd.Timestamp]") -> Estimate:
    """Return the hit rate, with Wilson's interval on the number of independent calls."""
    rate, size = float(hits.mean()), _independent_calls(hits.astype(float), weeks)
    centre = rate + Z**2 / (2 * size)
    reach = Z * math.sqrt(rate * (1 - rate) / size + Z**2 / (4 * size**2))
    scale = 1 + Z**2 / size
    low, high = (centre - reach) / scale, (centre + reach) / scale
    return Estimate(value=rate, low=min(max(low, 0), rate), high=max(min(high, 1), rate))


def mean_of(values: "pd.Series[float]", weeks: "pd.Series[pd.Timestamp]") -> Estimate:
    mean = float(values.mean())
    reach = Z * float(values.std(ddof=0)) / math.sqrt(_independent_calls(values, weeks))
    return Estimate(value=mean, low=mean - reach, high=mean + reach)


def _independent_calls(values: "pd.Series[float]", weeks: "pd.Series[pd.Timestamp]") -> float:
    """Return how many independent calls would pin the mean down as well as these do."""
    sums = (values - values.mean()).groupby(weeks).sum().to_numpy()
    spread = float(sums @ sums) + 2 * max(float(sums[1:] @ sums[:-1]), 0)
    if len(sums) < ENOUGH_WEEKS or spread < 1e-9:
        return len(sums)
    variance = spread * len(sums) / (len(sums) - 1) / len(values) ** 2
    return min(float(values.var(ddof=0)) / variance, len(values))
