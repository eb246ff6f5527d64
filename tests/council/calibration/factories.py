import datetime as dt

from council.calibration.calls import record_calls
from council.calibration.rates import Rates
from council.models import CalibrationTable
from markets.models import Edition
from tests.council.factories import make_verdict
from tests.factories import make_edition, make_sheet, taipei

RATES = Rates.flat({"buy": 0.54, "hold": 0.82, "wait": 0.68, "sell": 0.46})


def make_table(source="backtest", known_through=dt.date(2026, 1, 2), rates=RATES, **fields):
    defaults = {"outcomes": 1000, "instruments": 100, "simulated": source == "simulated"}
    return CalibrationTable.objects.create(
        source=source,
        known_through=known_through,
        data=rates.model_dump(mode="json"),
        created_at=taipei(known_through, 23),
        **defaults | fields,
    )


def make_call(date, symbol="9901", leans=("buy", "buy", "buy"), **edition_fields):
    """Record the call of these leans in an edition that was sent."""
    fields = {"market": "tw" if symbol[0].isdigit() else "us", "date": date, "state": "done"}
    fields |= edition_fields
    edition = Edition.objects.filter(**fields).first() or make_edition(**fields)
    sheet = make_sheet(edition, symbol)
    return record_calls(edition, {sheet: make_verdict(sheet, leans).action})[sheet.pk]
