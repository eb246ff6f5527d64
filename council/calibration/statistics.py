"""A track record from a table of calls whose time is up.

The table has a row a call: `edition_date`, `status`, `action`, `rule_action`, `volatility`,
`dissent`, `return_5` (NaN where it could not be scored), and `confidence`, `rule_confidence`,
`hold_confidence` and `base_rate` (NaN where none was stated).
"""

from collections.abc import Iterable

import pandas as pd

from council.calibration.hits import is_hit
from council.calibration.intervals import mean_of, rate_of
from council.calibration.record import Accuracy, Bin, Estimate, Score, SeatScore, TrackRecord
from markets.terms import Action

BINS = 10


def track_record(
    calls: pd.DataFrame,
    *,
    leans: Iterable[tuple[str, "pd.Series[str]"]] = (),
    has_council: bool = True,
) -> TrackRecord | None:
    """`leans` gives each seat's leans, indexed like the calls. With nothing scored, return None."""
    scored = calls.dropna(subset="return_5")
    if scored.empty:
        return None
    dates = scored["edition_date"]
    scored = scored.assign(
        week=dates - pd.to_timedelta(dates.dt.day_of_week, unit="D"),
        hit=is_hit(scored["action"], scored["return_5"]),
    )
    stated = scored.dropna(subset="confidence")
    stated = stated.assign(bin=(stated["confidence"] * BINS + 1e-9).astype(int))
    by_rule = _instead(scored, scored["rule_action"], "rule_confidence")
    holding = _instead(scored, Action.HOLD, "hold_confidence")
    seats = (_seat_score(seat, scored, lean) for seat, lean in leans)
    return TrackRecord(
        first_date=dates.min().date(),
        last_date=dates.max().date(),
        scored=len(scored),
        statuses=calls.groupby("status").size().to_dict(),
        by_action=_by_action(scored),
        rule_by_action=_by_action(by_rule),
        always_hold=_score(holding),
        edge=_edge(scored) if has_council else None,
        accuracy=_accuracy(stated) if len(stated) else None,
        reliability=tuple(_bin(rows) for _, rows in stated.groupby("bin")),
        weeks={week: _accuracy(rows) for week, rows in stated.groupby("week")},
        by_dissent={dissent: _score(rows) for dissent, rows in scored.groupby("dissent")},
        seats=tuple(filter(None, seats)),
    )


def _instead(calls: pd.DataFrame, action: "str | pd.Series[str]", stated: str) -> pd.DataFrame:
    """Return the calls as a baseline would have made them."""
    hit = is_hit(action, calls["return_5"])
    return calls.assign(action=action, confidence=calls[stated], hit=hit)


def _by_action(calls: pd.DataFrame) -> dict[str, Score]:
    groups = ((action, calls[calls["action"] == action]) for action in Action.values)
    return {action: _score(rows) for action, rows in groups if len(rows)}


def _score(calls: pd.DataFrame) -> Score:
    stated, returns = calls["confidence"].dropna(), calls["return_5"]
    return Score(
        calls=len(calls),
        hits=calls["hit"].sum(),
        rate=rate_of(calls["hit"], calls["week"]),
        stated=stated.mean() if len(stated) else None,
        mean_return=returns.mean(),
        lowest_return=returns.min(),
        highest_return=returns.max(),
    )


def _bin(calls: pd.DataFrame) -> Bin:
    return Bin(
        floor=calls["bin"].iloc[0] / BINS,
        calls=len(calls),
        stated=calls["confidence"].mean(),
        realised=rate_of(calls["hit"], calls["week"]),
    )


def _accuracy(calls: pd.DataFrame) -> Accuracy:
    error = calls["confidence"] - calls["hit"]
    return Accuracy(
        calls=len(calls),
        gap=error.groupby(calls["bin"]).sum().abs().sum() / len(calls),
        brier=(error**2).mean(),
        brier_base_rate=((calls["base_rate"] - calls["hit"]) ** 2).mean(),
    )


def _edge(calls: pd.DataFrame) -> Estimate:
    """Compare the calls with the rule's, each less what its action scores at that volatility.

    A plain hit rate would reward a council for saying `hold`, which is the easiest call to win.
    """
    edge = pd.Series(0.0, calls.index)
    for action in Action:
        hit = is_hit(action, calls["return_5"]).astype(float)
        skill = hit - hit.groupby(calls["volatility"]).transform("mean")
        edge += skill * (calls["action"] == action) - skill * (calls["rule_action"] == action)
    return mean_of(edge, calls["week"])


def _seat_score(seat: str, calls: pd.DataFrame, leans: "pd.Series[str]") -> SeatScore | None:
    answered = calls[["week", "rule_action", "return_5"]].join(leans.rename("lean"), how="inner")
    if answered.empty:
        return None
    returns = answered["return_5"]
    return SeatScore(
        seat=seat,
        calls=len(answered),
        rate=rate_of(is_hit(answered["lean"], returns), answered["week"]),
        rule_rate=is_hit(answered["rule_action"], returns).mean(),
        hold_rate=is_hit(Action.HOLD, returns).mean(),
    )
