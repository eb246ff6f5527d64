from datetime import timedelta
from decimal import Decimal

import pytest

from council.calibration.calls import record_calls
from council.models import Call
from tests.council.calibration.factories import make_call, make_table
from tests.factories import FRIDAY, make_edition, make_sheet

pytestmark = pytest.mark.django_db


def test_without_a_table_a_call_states_no_confidence():
    call = make_call(FRIDAY)

    assert (call.action, call.table, call.confidence, call.base_rate) == ("buy", None, None, None)


def test_a_missing_seat_costs_as_much_as_one_that_disagrees():
    make_table()
    councils = [("buy",) * 3, ("buy", "buy", None), ("buy", "buy", "sell"), ("buy", None, None)]

    whole, absent, against, alone = (
        make_call(FRIDAY, f"990{n}", leans).confidence for n, leans in enumerate(councils)
    )

    assert whole == Decimal("0.54")
    assert whole > absent == against >= alone


def test_the_cap_binds_the_confidence_and_not_the_base_rate():
    make_table()

    call = make_call(FRIDAY, leans=("hold", "hold"))

    assert (call.confidence, call.base_rate) == (Decimal("0.75"), Decimal("0.82"))


@pytest.mark.parametrize(
    ("action", "confidence", "says_so"),
    [("sell", "0.49", True), ("buy", "0.5", False), ("wait", "0.4", False)],
)
def test_a_direction_under_a_half_shows_no_edge(action, confidence, says_so):
    assert Call(action=action, confidence=Decimal(confidence)).shows_no_edge is says_so


def test_a_replay_uses_no_table_that_knew_its_future():
    earlier = make_table(known_through=FRIDAY - timedelta(days=1))
    make_table(known_through=FRIDAY)
    make_table("live", known_through=FRIDAY)

    assert make_call(FRIDAY, mode="replay").table == earlier


def test_nothing_simulated_informs_a_real_call():
    make_table(simulated=True)
    simulated = make_table("simulated")

    assert make_call(FRIDAY).table is None
    assert make_call(FRIDAY, "LNT", simulated=True).table == simulated


def test_a_resumed_edition_keeps_what_it_stated():
    make_table()
    call = make_call(FRIDAY)
    make_table("live")

    (again,) = record_calls(call.sheet.edition, {call.sheet: "buy"}).values()

    assert (again.pk, again.table.source) == (call.pk, "backtest")


def test_a_sheet_without_data_carries_no_call():
    edition = make_edition()

    with pytest.raises(ValueError, match="9901 cannot carry a call"):
        record_calls(edition, {make_sheet(edition, gap="stale"): "buy"})
