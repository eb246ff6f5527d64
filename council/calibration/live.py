"""The table and the track record that editions' own outcomes give, live or simulated."""

import datetime as dt
from collections.abc import Iterator

import pandas as pd
from django.db.models import CharField, FloatField
from django.db.models.functions import Cast

from council.calibration.calls import latest_table
from council.calibration.drift import WINDOW, drift_in
from council.calibration.hits import is_hit
from council.calibration.learning import Learner, tallies
from council.calibration.rates import UNINFORMED, band_of
from council.calibration.statistics import track_record
from council.calibration.tables import store_summary, store_table
from council.models import CalibrationTable, Outcome, SeatAnswer, Source
from markets.flags import raise_flag
from markets.history import DAY

_CALL_FIELDS = ("action", "rule_action", "structure", "volatility", "backers", "roster_size")
_STATED_FIELDS = ("confidence", "rule_confidence", "hold_confidence", "base_rate", "dissent")


def read_outcomes(source: Source) -> pd.DataFrame:
    """Return the source's outcomes with their calls, indexed by the sheet's id."""
    columns: dict[str, tuple[str | Cast, str]] = {
        "sheet": ("call__sheet", "int64"),
        "instrument": ("call__sheet__instrument", "int64"),
        "edition_date": (Cast("call__sheet__edition__date", CharField()), DAY),
        "completed_on": (Cast("completed_on", CharField()), DAY),
        "status": ("status", "str"),
        "return_5": (Cast("return_5", FloatField()), "float64"),
        **{name: (f"call__{name}", "object") for name in _CALL_FIELDS},
        **{name: (Cast(f"call__{name}", FloatField()), "float64") for name in _STATED_FIELDS},
    }
    rows = Outcome.objects.filter(source=source).values_list(*(c for c, _ in columns.values()))
    table = pd.DataFrame(list(rows), columns=list(columns))
    return table.astype({name: kind for name, (_, kind) in columns.items()}).set_index("sheet")


def build_table(source: Source, outcomes: pd.DataFrame, date: dt.date) -> CalibrationTable | None:
    """Store the table for the editions of `date`, with the backtest's rates as its prior."""
    simulated = source == Source.SIMULATED
    prior = latest_table(Source.BACKTEST, before=date, simulated=simulated)
    known = outcomes[outcomes["completed_on"] < pd.Timestamp(date)].dropna(subset="return_5")
    known = known.assign(
        hit=is_hit(known["action"], known["return_5"]),
        band=list(map(band_of, known["backers"], known["roster_size"])),
    )
    knowledge = Learner(tallies(known), prior.rates if prior else UNINFORMED).before(date)
    if prior and knowledge.known_through:
        knowledge = knowledge._replace(
            known_through=max(knowledge.known_through, prior.known_through)
        )
    instruments = known["instrument"].nunique()
    return store_table(source, knowledge, instruments=instruments, simulated=simulated, prior=prior)


def summarise(source: Source, outcomes: pd.DataFrame) -> None:
    """Store the track record, and flag a confidence that has stopped coming true."""
    record = track_record(outcomes, leans=_leans(source))
    if record is None:
        return
    store_summary(source, record, simulated=source == Source.SIMULATED)
    recent = track_record(
        outcomes[outcomes["edition_date"] > outcomes["edition_date"].max() - WINDOW]
    )
    if recent and (drift := drift_in(recent.by_action)):
        raise_flag(
            f"calibration_drift:{source}", f"Confidence in {source} calls has drifted: {drift}."
        )


def _leans(source: Source) -> Iterator[tuple[str, "pd.Series[str]"]]:
    """Yield one seat at a time: a year holds millions of answers."""
    answers = SeatAnswer.objects.filter(sheet__call__outcome__source=source).exclude(lean="")
    for seat in answers.order_by("seat").values_list("seat", flat=True).distinct():
        yield seat, pd.Series(dict(answers.filter(seat=seat).values_list("sheet", "lean")))
