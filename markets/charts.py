"""The lines of a price chart, by the same arithmetic as the fact sheet."""

import datetime as dt
import math
from collections.abc import Iterable

import pandas as pd

from markets import calendars
from markets.facts import Frozen
from markets.history import read_recent_history
from markets.indicators import with_averages
from markets.limits import unexplained_moves
from markets.models import Instrument
from markets.rounding import PRICE_PLACES
from markets.terms import Market


class Series(Frozen):
    """Oldest first, in the shares of the last session. An average without its history is None."""

    dates: tuple[dt.date, ...]
    closes: tuple[float, ...]
    ma20: tuple[float | None, ...]
    ma50: tuple[float | None, ...]
    # The day of a recent move as large as a split's, which nothing explains. The lines start there.
    break_on: dt.date | None = None


def chart_series(
    instruments: Iterable[Instrument], *, known_at: dt.datetime, sessions: int
) -> dict[str, Series]:
    """Return the last `sessions` points of each instrument that has bars, by symbol."""
    instruments = list(instruments)
    until = {each: calendars.last_closed_session(each, known_at) for each in Market.values}
    history = read_recent_history(instruments, until=until, bars=sessions + 49)
    if history.bars.empty:
        return {}
    table = with_averages(history.bars, unexplained_moves(history.bars, instruments))
    # Bars from before a break are on another scale, and would draw a crash.
    runs = table.groupby("instrument")["run"]
    table = table[table["run"] == runs.transform("last")]
    starts = table.groupby("instrument")["date"].first()
    breaks = starts[runs.nunique() > 1].dt.date.to_dict()
    table = table.groupby("instrument").tail(sessions)
    last_sessions = {each.pk: pd.Timestamp(until[each.market]) for each in instruments}
    shares = history.shares.on(table["instrument"], table["instrument"].map(last_sessions))
    lines = table[["close", "ma20", "ma50"]].div(shares, axis="index").round(PRICE_PLACES)
    dates, values = table["date"].dt.date.to_numpy(), lines.to_numpy()

    positions = table.groupby("instrument").indices
    series = {}
    for instrument in instruments:
        if (rows := positions.get(instrument.pk)) is not None:
            closes, ma20, ma50 = values[rows].T.tolist()
            series[instrument.symbol] = Series(
                dates=tuple(dates[rows]),
                closes=closes,
                ma20=_line(ma20),
                ma50=_line(ma50),
                break_on=breaks.get(instrument.pk),
            )
    return series


def _line(values: list[float]) -> tuple[float | None, ...]:
    return tuple(None if math.isnan(value) else value for value in values)
