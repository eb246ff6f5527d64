"""Fact sheets for an edition, from the bars that had closed by then."""

import datetime as dt
import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import pandas as pd

from markets import calendars
from markets.context import known_context
from markets.facts import FactSheet, InstrumentContext, MarketContext
from markets.flags import raise_flag
from markets.history import History, batches, read_recent_history
from markets.levels import levels_for
from markets.models import Edition, Instrument
from markets.regime import market_context
from markets.rounding import PRICE_PLACES, RATIO_PLACES, figure
from markets.rules import apply_rules, indicator_table
from markets.terms import Action, Gap, Kind, Market

# 52 weeks and a margin. By then Wilder's smoothing has forgotten where it began.
BARS_NEEDED = 260
_YEAR = pd.Timedelta(weeks=52)
_PRICE_FIELDS = (
    *("close", "previous_close", "change_1", "change_5", "dividend_paid", "ma20", "ma50", "atr14"),
    *("high_20", "low_20", "high_52w", "low_52w", "dividends_paid_5"),
)
_RATIO_FIELDS = (
    *("change_1_pct", "change_5_pct", "ma20_distance_pct", "ma50_distance_pct"),
    *("rsi14", "volume_ratio"),
)

Row = Mapping[Any, Any]


class Outlook(NamedTuple):
    """What one edition knew of its instruments, apart from their bars."""

    instruments: Sequence[Instrument]
    date: dt.date
    until: Mapping[str, dt.date]
    trades: Mapping[str, bool]
    contexts: Mapping[int, InstrumentContext]
    surroundings: MarketContext


def build_sheets(
    instruments: Iterable[Instrument],
    *,
    market: str,
    date: dt.date,
    known_at: dt.datetime,
    edition: Edition | None = None,
) -> dict[str, FactSheet]:
    """Return a sheet for each instrument, of either market, by symbol.

    Given an `edition`, an unexplained move raises a flag on it.
    """
    view = outlook(instruments, market=market, date=date, known_at=known_at)
    return _sheets(view, _rows([view])[0], edition)


def build_sheets_for_each(outlooks: Sequence[Outlook]) -> list[dict[str, FactSheet]]:
    """Return what `build_sheets` would for each edition, from one pass over the bars."""
    return [_sheets(view, rows) for view, rows in zip(outlooks, _rows(outlooks), strict=True)]


def outlook(
    instruments: Iterable[Instrument], *, market: str, date: dt.date, known_at: dt.datetime
) -> Outlook:
    instruments = list(instruments)
    # A run that starts late must not see the session that it is written for.
    cutoff = min(known_at, calendars.opens_at(market, date))
    until = {each: calendars.last_closed_session(each, cutoff) for each in Market.values}
    trades = {each: calendars.is_session(each, date) for each in Market.values}
    contexts = known_context(instruments, known_at)
    surroundings = market_context(market, cutoff)
    return Outlook(instruments, date, until, trades, contexts, surroundings)


def _sheets(
    view: Outlook, rows: Mapping[int, Row], edition: Edition | None = None
) -> dict[str, FactSheet]:
    instruments, date, until, trades, contexts, surroundings = view
    sheets = {}
    for instrument in instruments:
        row = rows.get(instrument.pk)
        gap = _gap(instrument, row, date, until[instrument.market])
        figures = _figures(row) if row else {}
        if row and not gap:
            figures |= _frame(instrument, row, figures)
        if row and edition and gap == Gap.UNEXPLAINED_MOVE:
            _flag_move(instrument, row, edition)
        sheets[instrument.symbol] = FactSheet(
            symbol=instrument.symbol,
            market=instrument.market,
            name=instrument.name,
            name_zh=instrument.name_zh,
            kind=instrument.kind,
            edition_date=date,
            trades_on_edition_date=trades[instrument.market],
            gap=gap,
            context=contexts.get(instrument.pk, InstrumentContext()),
            market_context=surroundings,
            **figures,
        )
    return sheets


def _rows(outlooks: Sequence[Outlook]) -> list[dict[int, Row]]:
    """No row of an indicator table depends on a later one, so one table serves every date."""
    rows: list[dict[int, Row]] = [{} for _ in outlooks]
    instruments = {each.pk: each for view in outlooks for each in view.instruments}
    for batch in batches(list(instruments.values())):
        for row in _last_rows(batch, outlooks):
            rows[row["outlook"]][row["instrument"]] = row
    return rows


def _last_rows(instruments: Sequence[Instrument], outlooks: Sequence[Outlook]) -> Sequence[Row]:
    until = {each: max(view.until[each] for view in outlooks) for each in Market.values}
    dates = [view.date for view in outlooks]
    bars = BARS_NEEDED + (max(dates) - min(dates)).days
    history = read_recent_history(instruments, until=until, bars=bars)
    if history.bars.empty:
        return []
    table, asked = indicator_table(history, instruments), _asked(outlooks)
    # Each edition sees its own copy of a run, which ends at its last session.
    seen = table[["instrument", "run", "date", "high", "low"]].reset_index(names="bar")
    seen = seen.merge(asked, on="instrument")
    seen = seen[seen["date"] <= seen["session"]]
    if seen.empty:
        return []
    seen = seen.assign(run=seen.groupby(["outlook", "run"]).ngroup())
    ends = seen.groupby(["outlook", "instrument"]).tail(1).set_index("run")
    last = table.loc[ends["bar"]].set_axis(ends.index).join(ends[asked.columns.drop("instrument")])
    last = apply_rules(last, history, instruments).join(_extremes(seen))
    return _as_quoted(last, history, last["session"]).to_dict("records")


def _asked(outlooks: Sequence[Outlook]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "outlook": number,
            "instrument": each.pk,
            "session": pd.Timestamp(view.until[each.market]),
            "edition_date": pd.Timestamp(view.date),
            "announced_ex": each.market == Market.TW
            and _goes_ex(view.contexts.get(each.pk), view.date),
        }
        for number, view in enumerate(outlooks)
        for each in view.instruments
    )


def _goes_ex(context: InstrumentContext | None, date: dt.date) -> bool:
    return bool(context and context.ex_dividend and context.ex_dividend.date == date)


def _extremes(table: pd.DataFrame) -> pd.DataFrame:
    """Return each run's last highs and lows, where it is long enough to have them."""
    runs = table.groupby("run")
    month = runs.tail(20).groupby("run")
    year = table[table["date"] > runs["date"].transform("last") - _YEAR].groupby("run")
    has_month = runs.size() >= 20
    has_year = runs["date"].last() - runs["date"].first() >= _YEAR
    return pd.DataFrame(
        {
            "high_20": month["high"].max().where(has_month),
            "low_20": month["low"].min().where(has_month),
            "high_52w": year["high"].max().where(has_year),
            "low_52w": year["low"].min().where(has_year),
        }
    )


def _as_quoted(
    last: pd.DataFrame, history: History, sessions: "pd.Series[pd.Timestamp]"
) -> pd.DataFrame:
    """Add the changes, and state prices in the shares of the market's last session."""
    close = last["close"]
    last = last.assign(
        change_1=close - last["previous_close"],
        change_5=close - last["close_5_ago"],
        change_1_pct=(close / last["previous_close"] - 1) * 100,
        change_5_pct=(close / last["close_5_ago"] - 1) * 100,
        ma20_distance_pct=(close / last["ma20"] - 1) * 100,
        ma50_distance_pct=(close / last["ma50"] - 1) * 100,
        dividend_paid=last["paid"].where(last["paid"] > 0),
        dividends_paid_5=last["paid_5"].where(last["paid_5"] > 0),
    )
    shares = history.shares.on(last["instrument"], sessions)
    return last.assign(**{field: last[field] / shares for field in _PRICE_FIELDS})


def _gap(instrument: Instrument, row: Row | None, date: dt.date, session: dt.date) -> Gap | None:
    if instrument.delisted_on and instrument.delisted_on <= date:
        return Gap.DELISTED
    if instrument.history == Instrument.History.LOADING:
        return Gap.LOADING
    if row is None:
        return Gap.NO_BARS
    if row["date"].date() < session:
        return Gap.STALE
    if not math.isnan(row["unexplained"]):
        return Gap.UNEXPLAINED_MOVE
    return Gap.SHORT if math.isnan(row["ma50"]) else None


def _figures(row: Row) -> dict[str, Any]:
    return {
        "as_of": row["date"].date(),
        "source": row["source"],
        **{field: figure(row[field], PRICE_PLACES) for field in _PRICE_FIELDS},
        **{field: figure(row[field], RATIO_PLACES) for field in _RATIO_FIELDS},
    }


def _frame(instrument: Instrument, row: Row, figures: Mapping[str, Decimal]) -> dict[str, Any]:
    gates = {Action.BUY: row["buy_gate"], Action.SELL: row["sell_gate"]}
    return {
        "structure": row["structure"],
        "volatility": row["volatility"],
        "gates": {action: gate for action, gate in gates.items() if gate},
        "rule_action": row["rule_action"],
        "levels": levels_for(
            close=figures["close"],
            atr=figures["atr14"],
            ma20=figures["ma20"],
            low_20=figures["low_20"],
            market=Market(instrument.market),
            kind=Kind(instrument.kind),
        ),
    }


def _flag_move(instrument: Instrument, row: Row, edition: Edition) -> None:
    raise_flag(
        f"unexplained_move:{instrument.symbol}",
        f"{instrument.symbol} moved {row['unexplained']:+.1%} by {row['unexplained_on']:%Y-%m-%d}, "
        "which its daily limit rules out: it gets no call, unless the missing split or dividend "
        "is entered under corporate actions.",
        edition=edition,
    )
