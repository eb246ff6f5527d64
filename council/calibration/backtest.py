"""Scoring the rule action over stored prices, with only the past known on each day."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from django.db import transaction
from django.db.models import Exists, Max, OuterRef

from council.calibration.hits import is_hit
from council.calibration.learning import Knowledge, Learner, tallies
from council.calibration.rates import UNINFORMED, Like
from council.calibration.record import TrackRecord
from council.calibration.returns import forward_returns
from council.calibration.statistics import track_record
from council.calibration.tables import store_summary, store_table
from council.models import Outcome, Source
from markets import calendars
from markets.frames import DAY, one_of
from markets.gates import in_frame
from markets.history import batches, read_history
from markets.models import Bar, Instrument
from markets.rules import apply_rules, indicator_table
from markets.terms import Action, Market, Structure, Volatility

_DAY = dt.timedelta(days=1)
_KEPT: dict[str, Any] = {
    "instrument": "int64",
    "date": DAY,
    "edition_date": DAY,
    "structure": one_of(Structure),
    "volatility": one_of(Volatility),
    "rule_action": one_of(Action),
    # Whether a gate applies.
    "buy_gate": bool,
    "sell_gate": bool,
}
_GATES = {Action.BUY: "buy_gate", Action.SELL: "sell_gate"}

Batch = Sequence[Instrument]


class NothingToScoreError(Exception):
    pass


@dataclass(frozen=True)
class Backtest:
    # By `date` of the last bar seen, with `symbol`, `action` and `confidence`. The last few have
    # no outcome yet.
    calls: pd.DataFrame
    record: TrackRecord
    # What was known at the start of each month and at the end, so that a replay finds a table.
    milestones: tuple[Knowledge, ...]
    instruments: int
    simulated: bool


def run_backtest(
    start: dt.date,
    end: dt.date,
    *,
    progress: Callable[[list[Batch]], Iterable[Batch]] = iter,
) -> Backtest:
    """Make a call on each bar from `start` to `end`. Earlier bars serve to learn from."""
    instruments = backtested_instruments()
    bars = Bar.objects.filter(instrument__in=instruments)
    newest = dict(bars.values_list("instrument__market").annotate(Max("date")))
    every = _all_calls(progress(_batches(instruments)), end, newest)
    learner = Learner(_tallies(every))
    calls, milestones = _walk(every[every["date"] >= pd.Timestamp(start)], learner)
    record = track_record(calls[calls["is_due"]], has_council=False) if len(calls) else None
    if record is None:
        raise NothingToScoreError(f"No call from {start} to {end} has five sessions after it.")
    calls["symbol"] = calls["instrument"].map({each.pk: each.symbol for each in instruments})
    return Backtest(
        calls=calls[["date", "symbol", "action", "confidence"]].sort_values(["date", "symbol"]),
        record=record,
        milestones=(*milestones, learner.before(min(end, max(newest.values())) + _DAY)),
        instruments=len(instruments),
        simulated=instruments[0].simulated,
    )


@transaction.atomic
def store_backtest(backtest: Backtest) -> None:
    for knowledge in backtest.milestones:
        store_table(
            Source.BACKTEST,
            knowledge,
            instruments=backtest.instruments,
            simulated=backtest.simulated,
        )
    store_summary(Source.BACKTEST, backtest.record, simulated=backtest.simulated)


def backtested_instruments() -> list[Instrument]:
    """Return all whose history is in. Simulated ones count only where there is nothing real."""
    has_bars = Exists(Bar.objects.filter(instrument=OuterRef("pk")))
    stored = Instrument.objects.holdable().exclude(history=Instrument.History.LOADING)
    instruments = list(stored.filter(has_bars).order_by("pk"))
    return [each for each in instruments if not each.simulated] or instruments


def _batches(instruments: Sequence[Instrument]) -> list[Batch]:
    markets = ([each for each in instruments if each.market == market] for market in Market)
    return [batch for each in markets for batch in batches(each)]


def _all_calls(work: Iterable[Batch], end: dt.date, newest: Mapping[str, dt.date]) -> pd.DataFrame:
    parts = [part for each in work if len(part := _calls(each, end, newest[each[0].market]))]
    if not parts:
        raise NothingToScoreError(f"No instrument has 50 sessions of prices by {end}.")
    calls = pd.concat(parts, ignore_index=True)
    return calls.assign(base_rate=_running_base_rate(calls))


def _calls(instruments: Sequence[Instrument], end: dt.date, newest: dt.date) -> pd.DataFrame:
    """Return the rule's call on each bar up to `end` that can carry one, and what followed."""
    market = instruments[0].market
    history = read_history(instruments, until={market: newest})
    table = indicator_table(history, instruments)
    days = calendars.sessions(market, table["date"].min().date(), newest)
    sessions = np.array([*days, calendars.next_session(market, newest)], dtype=DAY)
    usable = table["ma50"].notna() & table["unexplained"].isna() & table["date"].isin(sessions)
    table = table[usable & (table["date"] <= pd.Timestamp(end))]
    if table.empty:
        return table
    table = table.assign(edition_date=sessions[np.searchsorted(sessions, table["date"]) + 1])
    calls = apply_rules(table, history, instruments)[list(_KEPT)].astype(_KEPT)
    scored = forward_returns(calls, history.bars, instruments, market)
    return calls.assign(
        return_5=scored["return_5"].where(is_due := scored["due_5"] <= pd.Timestamp(newest)),
        completed_on=scored["due_5"],
        status=scored["status_5"].astype(one_of(Outcome.Status)),
        is_due=is_due,
    )


def _tallies(calls: pd.DataFrame) -> pd.DataFrame:
    """Count every action that a council could have taken on each bar, not only the rule's."""
    scored = calls.dropna(subset="return_5")
    counted = []
    for action in Action:
        allowed = scored["structure"].isin([each for each in Structure if in_frame(action, each)])
        if action in _GATES:
            allowed &= ~scored[_GATES[action]]
        rows = scored[allowed]
        counted.append(
            tallies(rows.assign(action=action.value, hit=is_hit(action, rows["return_5"])))
        )
    return pd.concat(counted)


def _walk(calls: pd.DataFrame, learner: Learner) -> tuple[pd.DataFrame, list[Knowledge]]:
    """State each call's confidence from the outcomes that were complete before its edition."""
    keys = ["edition_date", "rule_action", "structure", "volatility"]
    stated, months = [], dict[tuple[int, int], Knowledge]()
    for day, *like in calls[keys].drop_duplicates().sort_values(keys).itertuples(index=False):
        knowledge = learner.before(day.date())
        months.setdefault((day.year, day.month), knowledge)
        likes = Like(*like), Like(Action.HOLD, *like[1:])
        stated.append((day, *like, *(float(knowledge.rates.confidence(each)) for each in likes)))
    columns = [*keys, "confidence", "hold_confidence"]
    calls = calls.merge(pd.DataFrame(stated, columns=columns).astype(calls[keys].dtypes), on=keys)
    calls = calls.assign(
        action=calls["rule_action"], rule_confidence=calls["confidence"], dissent=np.nan
    )
    return calls, list(months.values())


def _running_base_rate(calls: pd.DataFrame) -> "pd.Series[float]":
    """Return the score to beat: the hit rate of the rule's earlier calls of the same action."""
    rates = pd.Series(0.0, calls.index)
    for action, own in calls.groupby("rule_action"):
        done = own.dropna(subset="return_5").sort_values("completed_on")
        so_far = is_hit(str(action), done["return_5"]).astype(float).expanding().mean()
        by_count = np.array([UNINFORMED.base[str(action)], *so_far])
        known = np.searchsorted(done["completed_on"], own["edition_date"])
        rates.loc[own.index] = by_count[known]
    return rates
