from datetime import date, timedelta

import pytest

from council.models import CalibrationTable, Call, Summary
from council.tasks import calibrate
from markets import clock
from markets.models import Flag, Instrument
from simulator.calibration import calibrate_history
from tests.council.calibration.factories import make_call, make_table
from tests.factories import FRIDAY, make_instrument, taipei
from tests.markets.bars import drifting, make_bars, sessions_to

pytestmark = pytest.mark.django_db

MONDAY, NEXT_MONDAY = date(2026, 8, 17), date(2026, 8, 24)


def beat(day, hour=6):
    with clock.simulated(taipei(day, hour)):
        calibrate()


def test_a_new_installation_backtests_once_its_history_is_in():
    beat(FRIDAY)
    make_bars("9901", drifting(0.1))
    make_instrument("9902", history="loading")
    beat(FRIDAY)
    assert not CalibrationTable.objects.exists()

    Instrument.objects.update(history="ready")
    beat(FRIDAY)

    assert make_call(FRIDAY).table.source == "backtest"


def test_an_index_that_no_source_gives_holds_up_no_backtest():
    make_bars("9901", drifting(0.1))
    make_instrument("DJI", kind="index", history="loading")
    beat(FRIDAY)

    assert make_call(FRIDAY).table.source == "backtest"


def test_the_backtest_is_repeated_only_when_the_instruments_have_doubled():
    covered = []
    for symbol in ("9901", "9902", "9903"):
        make_bars(symbol, drifting(0.1))
        beat(FRIDAY)
        covered.append(CalibrationTable.objects.latest("pk").instruments)

    assert covered == [1, 2, 2]


def test_live_outcomes_give_a_new_version_for_later_editions_only():
    prior = make_table()
    make_bars("9901", drifting(-0.5), end=FRIDAY)
    first = make_call(MONDAY)

    beat(FRIDAY, 15)
    same_day = make_call(FRIDAY, "LNT")
    beat(NEXT_MONDAY)
    beat(NEXT_MONDAY)
    later = make_call(NEXT_MONDAY)

    assert first.table == same_day.table == prior
    assert (later.table.source, later.table.outcomes, later.table.prior) == ("live", 1, prior)
    assert later.table.rates.base["buy"] < prior.rates.base["buy"]
    assert CalibrationTable.objects.count() == 2
    assert [seat.calls for seat in Summary.objects.get(source="live").record.seats] == [1, 1, 1]


def test_simulated_outcomes_stay_under_their_own_name():
    make_table()
    make_bars("9901", drifting(-0.5), end=FRIDAY)
    make_call(MONDAY, simulated=True)

    beat(NEXT_MONDAY)

    assert list(Summary.objects.values_list("source", flat=True)) == ["simulated"]
    assert make_call(NEXT_MONDAY).table.source == "backtest"


def test_buys_that_keep_failing_raise_one_flag():
    make_table()
    for symbol in ("9901", "9902", "9903"):
        make_bars(symbol, drifting(-0.5), end=FRIDAY)
        for day in sessions_to(MONDAY, 40):
            make_call(day, symbol)

    beat(FRIDAY, 15)
    beat(NEXT_MONDAY)

    assert "buy stated 54% and was right 0% of 120 times" in Flag.objects.get().message


def test_a_simulated_history_is_calibrated_with_no_call_knowing_its_future():
    make_bars("9901", drifting(0.1, 120), end=FRIDAY, simulated=True)
    for day in sessions_to(FRIDAY, 20):
        make_call(day, simulated=True)

    with clock.simulated(taipei(FRIDAY + timedelta(days=1), 7)):
        calibrate_history()

    calls = Call.objects.order_by("sheet__edition__date")
    assert all(call.table.known_through < call.sheet.edition.date for call in calls)
    assert (calls.first().table.source, calls.last().table.source) == ("backtest", "simulated")
    assert Summary.objects.get(source="simulated").record.accuracy.calls == 16
