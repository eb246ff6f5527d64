"""The fact sheets of many editions from one pass over the bars, for auditing loose texts.

No row of an indicator table depends on a later one, so one table serves every date. The figures
come from the steps of `markets.sheets`.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import pandas as pd

from markets import calendars, sheets
from markets.context import known_context
from markets.facts import FactSheet, InstrumentContext, MarketContext
from markets.history import batches, read_recent_history
from markets.models import Instrument
from markets.regime import market_context
from markets.rules import apply_rules, indicator_table
from markets.terms import Market

Key = tuple[Instrument, dt.date]


class _Known(NamedTuple):
    instrument: Instrument
    date: dt.date
    session: dt.date
    context: InstrumentContext
    surroundings: MarketContext


def past_sheets(wanted: Collection[Key]) -> dict[Key, FactSheet]:
    """Return each instrument's sheet in its own market's edition of the date beside it."""
    known = _known(wanted)
    rows: dict[int, sheets.Row] = {}
    for batch in batches(list({instrument for instrument, _ in wanted})):
        rows |= _last_rows(batch, known)
    return {(each.instrument, each.date): _sheet(each, rows.get(n)) for n, each in enumerate(known)}


def _known(wanted: Collection[Key]) -> list[_Known]:
    editions: dict[tuple[str, dt.date], list[Instrument]] = defaultdict(list)
    for instrument, date in wanted:
        editions[instrument.market, date].append(instrument)
    known = []
    for (market, date), instruments in editions.items():
        at = calendars.delivery_time(market, date)
        session = calendars.last_closed_session(market, at)
        contexts, surroundings = known_context(instruments, at), market_context(market, at)
        known += [_Known(i, date, session, contexts[i.pk], surroundings) for i in instruments]
    return known


def _last_rows(batch: Sequence[Instrument], known: Sequence[_Known]) -> dict[int, sheets.Row]:
    sessions = [each.session for each in known]
    bars = sheets.BARS_NEEDED + (max(sessions) - min(sessions)).days
    until = dict.fromkeys(Market.values, max(sessions))
    history = read_recent_history(batch, until=until, bars=bars)
    if history.bars.empty:
        return {}
    table, asked = indicator_table(history, batch), _asked(known)
    # Each sheet sees its own copy of a run, which ends at its last session.
    seen = table[["instrument", "run", "date", "high", "low"]].reset_index(names="bar")
    seen = seen.merge(asked, on="instrument")
    seen = seen[seen["date"] <= seen["session"]]
    if seen.empty:
        return {}
    seen = seen.assign(run=seen.groupby(["sheet", "run"]).ngroup())
    ends = seen.groupby("sheet").tail(1).set_index("run")
    last = table.loc[ends["bar"]].set_axis(ends.index).join(ends[asked.columns.drop("instrument")])
    last = apply_rules(last, history, batch).join(sheets._extremes(seen))
    last = sheets._as_quoted(last, history, last["session"])
    return {row["sheet"]: row for row in last.to_dict("records")}


def _asked(known: Sequence[_Known]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "sheet": number,
            "instrument": instrument.pk,
            "session": pd.Timestamp(session),
            "edition_date": pd.Timestamp(date),
            "announced_ex": instrument.market == Market.TW and sheets._goes_ex(context, date),
        }
        for number, (instrument, date, session, context, _) in enumerate(known)
    )


def _sheet(known: _Known, row: sheets.Row | None) -> FactSheet:
    instrument, date, session, context, surroundings = known
    gap = sheets._gap(instrument, row, date, session)
    figures = sheets._figures(row) if row else {}
    if row and not gap:
        figures |= sheets._frame(instrument, row, figures)
    listing = ("symbol", "market", "name", "name_zh", "kind")
    return FactSheet(
        **{field: getattr(instrument, field) for field in listing},
        edition_date=date,
        trades_on_edition_date=calendars.is_session(instrument.market, date),
        gap=gap,
        context=context,
        market_context=surroundings,
        **figures,
    )
