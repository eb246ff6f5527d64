"""The table and the track record that editions' own outcomes give, live or simulated."""

import datetime as dt
from array import array
from collections import defaultdict
from collections.abc import Iterator

import pandas as pd
from django.db.models import Expression

from council.calibration.calls import latest_table
from council.calibration.drift import WINDOW, drift_in
from council.calibration.hits import is_hit
from council.calibration.learning import Learner, tallies
from council.calibration.rates import UNINFORMED, band_of
from council.calibration.statistics import track_record
from council.calibration.tables import store_summary, store_table
from council.models import CalibrationTable, Outcome, SeatAnswer, Source
from markets.flags import raise_flag
from markets.frames import DAY, as_float, as_text, one_of, read_frame
from markets.terms import Action, Structure, Volatility

_CALL_FIELDS = {
    "action": one_of(Action),
    "rule_action": one_of(Action),
    "structure": one_of(Structure),
    "volatility": one_of(Volatility),
    "backers": "int16",
    "roster_size": "int16",
}
_STATED_FIELDS = ("confidence", "rule_confidence", "hold_confidence", "base_rate", "dissent")


def read_outcomes(source: Source) -> pd.DataFrame:
    """Return the source's outcomes with their calls, indexed by the sheet's id."""
    columns: dict[str, tuple[str | Expression, object]] = {
        "sheet": ("call__sheet", "int64"),
        "instrument": ("call__sheet__instrument", "int64"),
        "edition_date": (as_text("call__sheet__edition__date"), DAY),
        "completed_on": (as_text("completed_on"), DAY),
        "status": ("status", one_of(Outcome.Status)),
        "return_5": (as_float("return_5"), "float64"),
        **{name: (f"call__{name}", kind) for name, kind in _CALL_FIELDS.items()},
        **{name: (as_float(f"call__{name}"), "float64") for name in _STATED_FIELDS},
    }
    rows = Outcome.objects.filter(source=source).values_list(*(c for c, _ in columns.values()))
    return read_frame(rows, {name: kind for name, (_, kind) in columns.items()}).set_index("sheet")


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
    """Yield each seat's leans by sheet. A year holds millions, so they are read once and packed."""
    sheets: dict[str, array[int]] = defaultdict(lambda: array("q"))
    leans: dict[str, array[int]] = defaultdict(lambda: array("b"))
    codes = {action: code for code, action in enumerate(Action.values)}
    answers = SeatAnswer.objects.filter(sheet__call__outcome__source=source).exclude(lean="")
    for seat, sheet, lean in answers.values_list("seat", "sheet", "lean").iterator():
        sheets[seat].append(sheet)
        leans[seat].append(codes[lean])
    for seat in sorted(sheets):
        packed = pd.Categorical.from_codes(leans[seat], dtype=one_of(Action))
        yield seat, pd.Series(packed, index=list(sheets[seat]))
