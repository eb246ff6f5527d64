"""Scoring the calls that readers were sent."""

import datetime as dt
import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import pandas as pd
from django.db.models import Q

from council.calibration.hits import HORIZON, is_hit
from council.calibration.returns import HORIZONS, forward_returns
from council.models import Call, Outcome, Source
from markets import calendars
from markets.frames import DAY, read_frame
from markets.history import read_history
from markets.models import Edition, Instrument
from markets.terms import Market

# A missing bar may be late data. After this long it is taken for a halt.
PATIENCE = pd.Timedelta(days=7)
# Enough earlier bars to tell a new listing's free sessions from a move past the limit.
_LEAD_IN = dt.timedelta(days=30)
_FIELDS = ["status", "completed_on", "hit", "settled", *(f"return_{each}" for each in HORIZONS)]


def score_due(now: dt.datetime) -> int:
    """Score each call whose fifth session is in, and return how many outcomes changed."""
    return sum(_score_market(market, now) for market in Market)


def _score_market(market: Market, now: dt.datetime) -> int:
    session = calendars.last_closed_session(market, now)
    calls = _open_calls(market, session)
    if calls.empty:
        return 0
    instruments = list(Instrument.objects.filter(pk__in=calls["instrument"].unique().tolist()))
    since = calls["edition_date"].min().date() - _LEAD_IN
    bars = read_history(instruments, until={market: session}, since=since).bars
    scored = forward_returns(calls, bars, instruments, market)

    # Up to this date an instrument's bars are all that there will be.
    today = pd.Timestamp(session)
    last_bars = bars.groupby("instrument")["date"].max().reindex(scored["instrument"])
    patient = last_bars.where(last_bars > today - PATIENCE, today - PATIENCE).set_axis(scored.index)
    delisted = [each.pk for each in instruments if each.delisted_on and each.delisted_on <= session]
    scored["certain_through"] = patient.mask(scored["instrument"].isin(delisted), today)
    due = scored[scored[f"due_{HORIZON}"] <= scored["certain_through"]]
    return _store([_outcome(row) for row in due.to_dict("records")])


def _open_calls(market: Market, session: dt.date) -> pd.DataFrame:
    rows = Call.objects.filter(
        Q(outcome=None) | Q(outcome__settled=False),
        sheet__edition__market=market,
        sheet__edition__mode=Edition.Mode.LIVE,
        sheet__edition__state__in=[Edition.State.SENDING, Edition.State.DONE],
        sheet__edition__date__lt=session,
    ).values_list(
        "pk", "action", "sheet__instrument", "sheet__edition__date", "sheet__edition__simulated"
    )
    types = {"call": int, "action": str, "instrument": int, "edition_date": DAY, "simulated": bool}
    return read_frame(rows, types)


def _outcome(row: Mapping[Any, Any]) -> Outcome:
    is_in = {each: row[f"due_{each}"] <= row["certain_through"] for each in HORIZONS}
    returns = {each: row[f"return_{each}"] for each in HORIZONS if is_in[each]}
    known = {each: value for each, value in returns.items() if not math.isnan(value)}
    return Outcome(
        call_id=row["call"],
        source=Source.SIMULATED if row["simulated"] else Source.LIVE,
        status=row[f"status_{HORIZON}"],
        completed_on=row[f"due_{HORIZON}"].date(),
        hit=is_hit(row["action"], known[HORIZON]) if HORIZON in known else None,
        settled=all(is_in.values()),
        **{f"return_{each}": Decimal(f"{value:.6f}") for each, value in known.items()},
    )


def _store(outcomes: list[Outcome]) -> int:
    stored = set(Outcome.objects.filter(settled=False).values_list("call", *_FIELDS))
    changed = [
        each
        for each in outcomes
        if (each.call_id, *(getattr(each, field) for field in _FIELDS)) not in stored
    ]
    Outcome.objects.bulk_create(
        changed, 500, update_conflicts=True, unique_fields=["call"], update_fields=_FIELDS
    )
    return len(changed)
