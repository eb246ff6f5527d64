"""Indicators for every bar of a history at once. No row depends on a later one."""

import numpy as np
import pandas as pd

from markets.limits import BREAK
from markets.terms import Structure, Volatility

WILDER_PERIOD = 14
# ATR14 as a share of the close, from which volatility is medium and high.
VOLATILITY_STEPS = (0.02, 0.035)
# A smaller unexplained move blocks a call for as long as it is in the changes that a card quotes.
SUSPECT_SESSIONS = 5
# Prices closer than this fraction are equal: a mean of floats is not exact.
_NOISE = 1e-10


def with_averages(bars: pd.DataFrame, unexplained: "pd.Series[float]") -> pd.DataFrame:
    """Add MA20 and MA50 within each `run`: an instrument's bars, cut at a break in its prices."""
    starts = (unexplained.abs() > BREAK) | (bars["instrument"].diff() != 0)
    run = starts.astype(int).cumsum()
    return bars.assign(
        run=run, ma20=_mean(bars["close"], run, 20), ma50=_mean(bars["close"], run, 50)
    )


def with_indicators(bars: pd.DataFrame, unexplained: "pd.Series[float]") -> pd.DataFrame:
    table = with_averages(bars, unexplained)
    run, runs = table["run"], table.groupby("run")
    table = table.assign(
        length=runs.cumcount() + 1,
        previous_close=runs["close"].shift(),
        close_5_ago=runs["close"].shift(5),
        paid_5=bars["cash"] - runs["cash"].shift(5),
        deviation_20=runs["close"].rolling(20).std(ddof=0).droplevel(0),
        volume_ratio=bars["volume"] / _mean(runs["volume"].shift(), run, 20),
    )
    table["rsi14"] = _rsi(table)
    table["atr14"] = _atr(table)
    table["structure"] = _structure(table["close"], table["ma20"], table["ma50"])
    table["structure_with_payouts"] = _structure_with_payouts(table, unexplained)
    table["volatility"] = pd.cut(
        table["atr14"] / table["close"],
        [-np.inf, *VOLATILITY_STEPS, np.inf],
        labels=Volatility.values,
    )

    recent = unexplained.groupby(run).ffill(limit=SUSPECT_SESSIONS - 1)
    latest = unexplained.groupby(run).ffill()
    follows_break = (unexplained.abs() > BREAK).groupby(run).transform("first")
    table["unexplained"] = latest.where(recent.notna() | (follows_break & table["ma50"].isna()))
    table["unexplained_on"] = bars["date"].where(unexplained.notna()).groupby(run).ffill()
    return table


def _mean(values: "pd.Series[float]", run: "pd.Series[int]", window: int) -> "pd.Series[float]":
    return values.groupby(run).rolling(window).mean().droplevel(0)


def _wilder(values: "pd.Series[float]", table: pd.DataFrame) -> "pd.Series[float]":
    """Smooth values that start at a run's second bar, from the plain mean of the first 14."""
    first_mean = _mean(values, table["run"], WILDER_PERIOD)
    seeded = values.where(table["length"] > WILDER_PERIOD + 1, first_mean)
    smoothing = seeded.groupby(table["run"]).ewm(alpha=1 / WILDER_PERIOD, adjust=False)
    return smoothing.mean().droplevel(0)


def _rsi(table: pd.DataFrame) -> "pd.Series[float]":
    change = table["close"] - table["previous_close"]
    gain, loss = _wilder(change.clip(lower=0), table), _wilder(-change.clip(upper=0), table)
    return (100 * gain / (gain + loss)).mask(gain + loss == 0, 50)


def _atr(table: pd.DataFrame) -> "pd.Series[float]":
    top = np.maximum(table["high"], table["previous_close"])
    bottom = np.minimum(table["low"], table["previous_close"])
    return _wilder(pd.Series(top - bottom), table)


def _structure(
    close: "pd.Series[float]", ma20: "pd.Series[float]", ma50: "pd.Series[float]"
) -> np.ndarray:
    near, far = close / ma20 - 1, ma20 / ma50 - 1
    up, down = (near > _NOISE) & (far > _NOISE), (near < -_NOISE) & (far < -_NOISE)
    names = np.array([Structure.UP, Structure.DOWN, Structure.RANGE], dtype=object)
    return np.take(names, np.select([up, down], [0, 1], 2))


def _structure_with_payouts(table: pd.DataFrame, unexplained: "pd.Series[float]") -> np.ndarray:
    """Return the structure had no cash been paid out.

    A drop past the limit that is too small for a split counts as a dividend that the feed lacks.
    """
    kept = (1 - table["paid"] / table["previous_close"]).fillna(1)
    kept *= 1 + unexplained.where(unexplained.between(-BREAK, 0), 0)
    close = table["close"] / kept.where(kept > 0, 1).groupby(table["run"]).cumprod()
    return _structure(close, _mean(close, table["run"], 20), _mean(close, table["run"], 50))
