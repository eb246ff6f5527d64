"""What a reader could have earned: total returns from the first open after the mail."""

import datetime as dt
from collections.abc import Sequence

import numpy as np
import pandas as pd

from council.calibration.hits import HORIZON
from council.models import Outcome
from markets import calendars
from markets.frames import DAY
from markets.limits import unexplained_moves
from markets.models import Instrument

HORIZONS = (1, HORIZON, 21)
# Holds 21 sessions, across Lunar New Year too.
_AHEAD = dt.timedelta(days=60)

Status = Outcome.Status


def forward_returns(
    calls: pd.DataFrame, bars: pd.DataFrame, instruments: Sequence[Instrument], market: str
) -> pd.DataFrame:
    """Score one market's calls, given as `instrument` and `edition_date`, on the bars so far.

    For each horizon N this adds `return_N`, the date `due_N` of that session, and `status_N`.
    The caller decides whether that session is in yet.
    """
    days = calls["edition_date"]
    sessions = np.array(
        calendars.sessions(market, days.min().date(), days.max().date() + _AHEAD), dtype=DAY
    )
    first = np.searchsorted(sessions, days)
    oddities = unexplained_moves(bars, instruments).notna().groupby(bars["instrument"]).cumsum()
    bars = bars.assign(oddities=oddities).sort_values("date")
    entry = _bar_near(calls, days.to_numpy(), bars, later=True)

    columns = {}
    for horizon in HORIZONS:
        due = sessions[first + horizon - 1]
        last = _bar_near(calls, due, bars, later=False)
        # Whoever buys at the open of an ex-dividend day is not paid that dividend.
        total = (last["close"] + last["cash"] - entry["cash"]) / entry["open"] - 1
        status = pd.Series(Status.COMPLETE.value, calls.index, dtype=object).case_when(
            [
                (sessions[first] != days, Status.CLOSED.value),
                (~(entry["date"] <= due), Status.UNTRADED.value),
                (last["oddities"] > entry["oddities"], Status.UNEXPLAINED.value),
                (last["date"] < due, Status.CUT_SHORT.value),
            ]
        )
        scored = status.isin([Status.COMPLETE, Status.CUT_SHORT])
        # Rounded, so that a flat week is 0 and float noise decides no call.
        columns[f"return_{horizon}"] = total.round(6).where(scored)
        columns[f"due_{horizon}"] = pd.Series(due, calls.index)
        columns[f"status_{horizon}"] = status
    return calls.assign(**columns)


def _bar_near(
    calls: pd.DataFrame, dates: np.ndarray, bars: pd.DataFrame, *, later: bool
) -> pd.DataFrame:
    """Return each call's bar of that date, or else the next or the previous one."""
    asked = calls[["instrument"]].assign(on=dates.astype(DAY)).sort_values("on")
    found = pd.merge_asof(
        asked,
        bars[["instrument", "date", "open", "close", "cash", "oddities"]],
        left_on="on",
        right_on="date",
        by="instrument",
        direction="forward" if later else "backward",
    )
    return found.set_axis(asked.index).reindex(calls.index)
