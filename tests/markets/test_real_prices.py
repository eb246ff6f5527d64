import csv
from datetime import date

import pytest

from markets.history import read_history
from markets.loading import load_folder
from markets.models import Instrument
from markets.rules import indicator_table
from tests.factories import FRIDAY
from tests.markets import reference
from tests.markets.bars import sheets_of

pytestmark = pytest.mark.django_db


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def expected(folder, symbol, before):
    bars = [
        (date.fromisoformat(row["date"]), row["high"], row["low"], row["close"], row["volume"])
        for row in rows(folder / f"{symbol}.csv")
        if row["date"] < before.isoformat()
    ]
    splits = [
        (date.fromisoformat(row["date"]), row["value"])
        for row in rows(folder / "actions.csv")
        if (row["symbol"], row["kind"]) == (symbol, "split")
    ]
    return reference.figures(bars, splits)


def test_sheets_on_real_prices_agree_with_an_independent_computation(shared_data):
    folder = shared_data / "prices"
    load_folder(folder)
    everything = Instrument.objects.holdable()
    splitters = everything.filter(symbol__in=["0050", "2327", "2881", "2886"])
    # The last day, then before and after the splits of 0050 and 2327.
    editions = [(FRIDAY, everything)]
    editions += [(date(2025, *day), splitters) for day in ((6, 10), (6, 19), (7, 15), (8, 27))]

    for day, instruments in editions:
        for symbol, sheet in sheets_of(instruments, day).items():
            reference.assert_agrees(sheet, expected(folder, symbol, day))


def test_real_prices_hold_two_unexplained_moves_and_many_dividend_downtrends(shared_data):
    load_folder(shared_data / "prices")
    instruments = list(Instrument.objects.holdable())
    table = indicator_table(
        read_history(instruments, until={"tw": FRIDAY, "us": FRIDAY}), instruments
    )
    table["symbol"] = table["instrument"].map({each.pk: each.symbol for each in instruments})

    assert set(table.dropna(subset="unexplained")["symbol"]) == {"2603", "3034"}
    fund = table[table["symbol"] == "00878"]
    down = fund[(fund["paid"].rolling(20).max() > 0) & (fund["structure"] == "down")]
    assert (len(down), sum(down["structure_with_payouts"] != "down")) == (41, 22)
