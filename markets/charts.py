"""The lines of a price chart, which end at the fact sheet's figures.

A page draws eighty of them, so this reads closes alone, and not the table of `markets.history`.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from django.db.models import OuterRef, Q, Subquery

from markets import calendars
from markets.facts import Frozen
from markets.frames import as_float, as_text
from markets.history import read_recent_history
from markets.limits import BREAK, daily_limit, unexplained_moves
from markets.models import Bar, CorporateAction, Instrument
from markets.rounding import PRICE_PLACES
from markets.terms import Market

Until = Mapping[str, dt.date]


class Series(Frozen):
    """Oldest first, in the shares of the last session. An average without its history is None."""

    dates: tuple[dt.date, ...]
    closes: tuple[float, ...]
    ma20: tuple[float | None, ...]
    ma50: tuple[float | None, ...]
    # The day of a recent move as large as a split's, which nothing explains. The lines start there.
    break_on: dt.date | None = None


class _Closes(NamedTuple):
    dates: np.ndarray
    prices: np.ndarray


def chart_series(
    instruments: Iterable[Instrument], *, known_at: dt.datetime, sessions: int
) -> dict[str, Series]:
    """Return the last `sessions` points of each instrument that has bars, by symbol."""
    until = {each: calendars.last_closed_session(each, known_at) for each in Market.values}
    bars = sessions + 49
    closes = _read_closes(list(instruments), until, bars)
    breaks = _breaks([each for each in closes if _may_break(each, closes[each])], until, bars)
    return {
        each.symbol: _series(line, sessions, breaks.get(each.pk)) for each, line in closes.items()
    }


def _read_closes(
    instruments: Sequence[Instrument], until: Until, bars: int
) -> dict[Instrument, _Closes]:
    by_id = {each.pk: each for each in instruments}
    splits = defaultdict(list)
    actions = CorporateAction.objects.filter(instrument__in=by_id, kind=CorporateAction.Type.SPLIT)
    for pk, date, value in actions.values_list("instrument", "date", "value"):
        splits[pk].append((date, float(value)))
    rows = (
        Bar.objects.filter(_last_bars(instruments, until, bars))
        .order_by("instrument_id", "date")
        .values_list("instrument", as_text("date"), as_text("adjusted_through"), as_float("close"))
    )
    closes = {}
    for pk, own in groupby(rows, key=itemgetter(0)):
        _, days, adjusted, quoted = zip(*own, strict=True)
        dates, prices = np.array(days, "datetime64[D]"), np.array(quoted)
        for date, ratio in splits[pk]:
            # A source that re-adjusts quotes an old bar in the shares of a later day.
            is_in_price = np.fmax(dates, np.array(adjusted, "datetime64[D]")) >= np.datetime64(date)
            if date <= until[by_id[pk].market]:
                prices[~is_in_price] /= ratio
            else:
                prices[is_in_price] *= ratio
        closes[by_id[pk]] = _Closes(dates, prices)
    return closes


def _last_bars(instruments: Sequence[Instrument], until: Until, bars: int) -> Q:
    """Select each instrument's last bars, however old they are."""
    wanted = Q(pk__in=[])
    for market, end in until.items():
        earlier = Bar.objects.filter(instrument=OuterRef("pk"), date__lte=end).order_by("-date")
        starts = Instrument.objects.filter(pk__in=[each.pk for each in instruments], market=market)
        by_start = defaultdict(list)
        for pk, start in starts.values_list(
            "pk", Subquery(earlier.values("date")[bars - 1 : bars])
        ):
            by_start[start or dt.date.min].append(pk)
        for start, ids in by_start.items():
            wanted |= Q(instrument__in=ids, date__range=(start, end))
    return wanted


def _may_break(instrument: Instrument, closes: _Closes) -> bool:
    """Half a break is worth a look, since the day's dividend is not counted here."""
    moves = np.abs(closes.prices[1:] / closes.prices[:-1] - 1)
    return bool((moves > BREAK / 2).any() and not np.isnan(daily_limit(instrument)))


def _breaks(instruments: Sequence[Instrument], until: Until, bars: int) -> dict[int, dt.date]:
    if not instruments:
        return {}
    table = read_recent_history(instruments, until=until, bars=bars).bars
    broken = table[unexplained_moves(table, instruments).abs() > BREAK]
    return dict(zip(broken["instrument"], broken["date"].dt.date, strict=True))


def _series(closes: _Closes, sessions: int, break_on: dt.date | None) -> Series:
    # Bars from before a break are on another scale, and would draw a crash.
    kept = closes.dates >= np.datetime64(break_on or dt.date.min)
    prices = closes.prices[kept]
    return Series(
        dates=closes.dates[kept][-sessions:].tolist(),
        closes=prices[-sessions:].round(PRICE_PLACES).tolist(),
        ma20=_average(prices, 20)[-sessions:],
        ma50=_average(prices, 50)[-sessions:],
        break_on=break_on,
    )


def _average(prices: np.ndarray, window: int) -> tuple[float | None, ...]:
    if len(prices) < window:
        return (None,) * len(prices)
    means = np.convolve(prices, np.ones(window), "valid") / window
    return (*[None] * (window - 1), *means.round(PRICE_PLACES).tolist())
