"""Stored bars as one table, on a scale that splits do not disturb.

Prices are per *original* share: the traded price times the shares that one has become. A later
split therefore changes no earlier row, and dividing a row by its `shares` gives what was traded.
"""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from django.db.models import Q
from django.db.models.functions import Coalesce, Greatest

from markets.frames import DAY, as_float, as_text, read_frame
from markets.models import Bar, CorporateAction, Instrument

# Instruments whose bars are in memory at a time.
BATCH = 125
PRICES = ["open", "high", "low", "close"]


@dataclass(frozen=True)
class RunningTotal:
    """A quantity that each instrument's corporate actions change, in steps."""

    steps: pd.DataFrame
    initial: float

    def on(self, instruments: "pd.Series[int]", dates: "pd.Series[pd.Timestamp]") -> np.ndarray:
        """Return each instrument's total on the date beside it, that day's action included."""
        asked = pd.DataFrame({"instrument": instruments, "date": dates.astype(DAY)})
        asked = asked.reset_index(drop=True).sort_values("date")
        found = pd.merge_asof(asked, self.steps, on="date", by="instrument")["total"]
        return found.set_axis(asked.index).sort_index().fillna(self.initial).to_numpy()


@dataclass(frozen=True)
class History:
    """`bars` is in order of instrument, then date. `paid` is the cash since the bar before."""

    bars: pd.DataFrame
    shares: RunningTotal
    cash: RunningTotal


def batches(instruments: Sequence[Instrument]) -> list[Sequence[Instrument]]:
    return [instruments[at : at + BATCH] for at in range(0, len(instruments), BATCH)]


def read_history(
    instruments: Sequence[Instrument], *, until: Mapping[str, dt.date], since: dt.date = dt.date.min
) -> History:
    """Read the bars from `since` up to each market's date in `until`."""
    return _read(instruments, until, Q(date__gte=since))


def read_recent_history(
    instruments: Sequence[Instrument], *, until: Mapping[str, dt.date], bars: int
) -> History:
    """Read at least the last `bars` bars of each instrument, however old they are."""
    since = min(until.values()) - dt.timedelta(days=round(bars * 1.6) + 15)
    history = read_history(instruments, until=until, since=since)
    counts = history.bars["instrument"].value_counts()
    sparse = [each.pk for each in instruments if counts.get(each.pk, 0) < bars]
    if not Bar.objects.filter(instrument__in=sparse, date__lt=since).exists():
        return history
    return _read(instruments, until, Q(date__gte=since) | Q(instrument__in=sparse))


def _read(instruments: Sequence[Instrument], until: Mapping[str, dt.date], period: Q) -> History:
    markets = {each.pk: each.market for each in instruments}
    bars = _read_bars(markets, period & Q(date__lte=max(until.values())))
    last_dates = {pk: pd.Timestamp(until[market]) for pk, market in markets.items()}
    bars = bars[bars["date"] <= bars["instrument"].map(last_dates).astype(DAY)]
    bars = bars.reset_index(drop=True)
    shares, cash = _read_actions(markets)

    # A source that re-adjusts quotes an old bar in the shares of the day when it was fetched.
    quoted_shares = shares.on(bars["instrument"], bars.pop("quoted_on"))
    for price in PRICES:
        bars[price] = bars[price].where(bars[price] > 0, bars["close"]) * quoted_shares
    bars["volume"] /= quoted_shares
    bars["shares"] = shares.on(bars["instrument"], bars["date"])
    bars["cash"] = cash.on(bars["instrument"], bars["date"])
    bars["paid"] = bars.groupby("instrument")["cash"].diff().fillna(0)
    return History(bars, shares, cash)


def _read_bars(ids: Collection[int], period: Q) -> pd.DataFrame:
    rows = (
        Bar.objects.filter(period, instrument__in=ids)
        .order_by("instrument_id", "date")
        .values_list(
            "instrument_id",
            as_text("date"),
            as_text(Greatest("date", Coalesce("adjusted_through", "date"))),
            *map(as_float, PRICES),
            "volume",
            "source",
        )
    )
    types = {"instrument": "int64", "date": DAY, "quoted_on": DAY}
    types |= dict.fromkeys([*PRICES, "volume"], "float64") | {"source": "category"}
    return read_frame(rows, types)


def _read_actions(ids: Collection[int]) -> tuple[RunningTotal, RunningTotal]:
    """Return the shares that an original share has become, and the cash that it has been paid."""
    rows = CorporateAction.objects.filter(instrument__in=ids).order_by("date")
    types = {"instrument": "int64", "date": DAY, "kind": "str", "value": "float64"}
    actions = read_frame(rows.values_list(*types), types)

    splits = actions[actions["kind"] == CorporateAction.Type.SPLIT]
    shares = RunningTotal(splits.assign(total=splits.groupby("instrument")["value"].cumprod()), 1)
    dividends = actions[actions["kind"] == CorporateAction.Type.DIVIDEND]
    # Cash goes to the shares held the day before: a stock dividend of the same day earns none.
    held = shares.on(dividends["instrument"], dividends["date"] - pd.Timedelta(days=1))
    paid = (dividends["value"] * held).groupby(dividends["instrument"]).cumsum()
    return shares, RunningTotal(dividends.assign(total=paid), 0)
