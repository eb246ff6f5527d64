"""Moves that no stored corporate action explains and that the market's limits rule out."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from markets import calendars
from markets.frames import DAY
from markets.models import Instrument
from markets.terms import Kind, Market

TAIWAN_LIMIT = 0.10
TAIWAN_LEVERAGED_LIMIT = 0.20
# No exchange rule, but a plain fund does not lose or gain this much in a day: it has split.
FUND_BOUND = 0.45
# The exchange rounds its reference price, and a source its adjusted prices.
TOLERANCE = 0.005
# Taiwan's new listings trade without a limit at first.
FREE_SESSIONS = 5
# Sessions without a bar widen the limit, but only so far: shares are halted before they split.
MOST_COMPOUNDED = 4
# Beyond what a dividend could be. Bars on either side of such a move cannot share an average.
BREAK = 0.25

# Funds of foreign assets have no limit. One whose name leaves doubt is taken as foreign.
_DOMESTIC = re.compile(r"[台臺](灣|股|50)|加權|高股?息|taiwan", re.IGNORECASE)
_FOREIGN = re.compile(r"全球|[美日韓歐亞陸港越印]|中國|恒生|標普|新興|global|world", re.IGNORECASE)


def daily_limit(instrument: Instrument) -> float:
    """Return the largest move of one session as a fraction, or NaN where there is none."""
    kind = Kind(instrument.kind)
    if instrument.market == Market.TW:
        name = f"{instrument.name} {instrument.name_zh}"
        is_domestic = _DOMESTIC.search(name) and not _FOREIGN.search(name)
        if kind == Kind.STOCK or (kind == Kind.EQUITY_FUND and is_domestic):
            return TAIWAN_LIMIT
        if kind == Kind.LEVERAGED_FUND and is_domestic:
            return TAIWAN_LEVERAGED_LIMIT
    return FUND_BOUND if kind in (Kind.EQUITY_FUND, Kind.BOND_FUND) else np.nan


def unexplained_moves(bars: pd.DataFrame, instruments: Sequence[Instrument]) -> "pd.Series[float]":
    """Return each bar's move from its reference price where that is ruled out, and else NaN."""
    by_instrument = bars.groupby("instrument")
    move = bars["close"] / (by_instrument["close"].shift() - bars["paid"]) - 1
    limit = bars["instrument"].map({each.pk: daily_limit(each) for each in instruments})
    limit = limit.astype("float64").where(by_instrument.cumcount() >= FREE_SESSIONS)
    elapsed = _taiwan_sessions_elapsed(bars).where(limit < FUND_BOUND, 1)
    too_high = 1 + move > (1 + limit) ** elapsed + TOLERANCE
    too_low = 1 + move < (1 - limit) ** elapsed - TOLERANCE
    return move.where(limit.notna() & (too_high | too_low))


def _taiwan_sessions_elapsed(bars: pd.DataFrame) -> "pd.Series[float]":
    dates = bars["date"]
    sessions = (
        calendars.sessions(Market.TW, dates.min().date(), dates.max().date()) if len(bars) else []
    )
    number = pd.Series(np.searchsorted(np.array(sessions, dtype=DAY), dates), index=bars.index)
    return number.groupby(bars["instrument"]).diff().clip(1, MOST_COMPOUNDED)
