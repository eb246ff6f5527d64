"""The one pass from bars to rule actions, which serves an edition and the backtest alike."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from markets.frames import DAY
from markets.gates import with_gates
from markets.history import History
from markets.indicators import with_indicators
from markets.limits import unexplained_moves
from markets.models import Instrument
from markets.regime import regimes
from markets.terms import Kind, Market, Regime


def indicator_table(history: History, instruments: Sequence[Instrument]) -> pd.DataFrame:
    return with_indicators(history.bars, unexplained_moves(history.bars, instruments))


def apply_rules(
    table: pd.DataFrame, history: History, instruments: Sequence[Instrument]
) -> pd.DataFrame:
    """Gate each row of an indicator table for the edition of its `edition_date`."""
    ids, dates = table["instrument"], table["edition_date"]
    in_taiwan = ids.isin([each.pk for each in instruments if each.market == Market.TW])
    # Both are announced ahead. New York's dividends are too small to move a level.
    splits = history.shares.on(ids, dates) != table["shares"]
    pays = in_taiwan & (history.cash.on(ids, dates) > table["cash"])
    return with_gates(
        table.assign(
            falling_market=_market_is_falling(dates),
            is_bond_fund=ids.isin([each.pk for each in instruments if each.kind == Kind.BOND_FUND]),
            goes_ex=splits | pays | table.get("announced_ex", False),
        )
    )


def _market_is_falling(edition_dates: "pd.Series[pd.Timestamp]") -> np.ndarray:
    """Both editions of a date follow New York's last session before that date."""
    if edition_dates.empty:
        return np.array([], dtype=bool)
    by_session = regimes(edition_dates.min().date(), edition_dates.max().date())
    falling = np.array([regime == Regime.FALLING for regime in by_session.values()])
    return falling[np.searchsorted(np.array(list(by_session), dtype=DAY), edition_dates) - 1]
