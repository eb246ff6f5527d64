import datetime as dt
import logging

import pytest

from council.models import Breaker, ModelCall, SeatAnswer
from markets import clock
from markets.models import Flag
from simulator.vendors import Fault
from tests.council.sittings import make_sheets, seat_roster, sit, write
from tests.factories import FRIDAY, make_edition, taipei

FLASH = "gemini-3.5-flash"


@pytest.fixture(autouse=True)
def _three_seats():
    seat_roster(["gemini-lite", "gemini-flash", "openai"], batch=2)


def asked(vendors, model=FLASH):
    return [request for request in vendors.log if request.model == model]


@pytest.mark.parametrize(
    ("fault", "calls", "absence"),
    [
        (Fault.PAYMENT, 1, "billing"),
        (Fault.BAD_KEY, 1, "auth"),
        (Fault.RETIRED, 1, "model_gone"),
        (Fault.DAY_LIMIT, 1, "quota"),
        (Fault.RATE_LIMIT, 2, "quota"),
        (Fault.OVERLOADED, 3, "unavailable"),
        (Fault.ERROR_IN_200, 3, "unavailable"),
        (Fault.DOWN, 3, "unavailable"),
        (Fault.GARBAGE, 3, "bad_answer"),
        (Fault.EMPTY, 3, "bad_answer"),
    ],
)
def test_a_failing_model_costs_few_calls_and_its_reason_is_stored(vendors, fault, calls, absence):
    vendors.fail(FLASH, fault)
    verdicts = sit(make_sheets(6))
    assert len(asked(vendors)) == calls
    assert [(breaker.model, breaker.absence) for breaker in Breaker.objects.all()] == [
        (FLASH, absence)
    ]
    assert all(verdict.attendance.missing == {"gemini-flash": absence} for verdict in verdicts)


def test_a_missing_key_costs_no_call(vendors, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "")
    (verdict,) = sit(make_sheets(1))
    assert verdict.attendance.missing == {"openai": "no_key"}
    assert not asked(vendors, "gpt-6-luna")
    assert Breaker.objects.get().detail == "OPENAI_API_KEY is not set."


def test_one_rate_limit_is_waited_out_for_as_long_as_the_vendor_asks(vendors):
    vendors.fail(FLASH, Fault.RATE_LIMIT, times=1)
    (verdict,) = sit(make_sheets(1))
    first, second = asked(vendors)
    assert second.at - first.at >= dt.timedelta(seconds=30)
    assert verdict.basis == "full"


def test_a_daily_limit_holds_until_the_vendors_midnight_whatever_wait_it_states(vendors):
    vendors.fail(FLASH, Fault.DAY_LIMIT, times=1)
    sit(make_sheets(1))
    assert Breaker.objects.open().get().until == taipei(FRIDAY, 15)

    assert sit(make_sheets(1, make_edition(mode="preview")))[0].basis == "partial"
    with clock.simulated(taipei(FRIDAY, 19, 15)):
        assert sit(make_sheets(1, make_edition("us")))[0].basis == "full"


def test_the_admin_can_reset_a_breaker(vendors):
    vendors.fail(FLASH, Fault.DAY_LIMIT, times=1)
    sit(make_sheets(1))
    assert Breaker.objects.open().reset() == 1
    assert sit(make_sheets(1, make_edition(mode="preview")))[0].basis == "full"


def test_an_account_that_was_topped_up_is_back_in_the_next_edition(vendors):
    vendors.fail(FLASH, Fault.PAYMENT, times=1)
    assert sit(make_sheets(1))[0].basis == "partial"
    assert sit(make_sheets(1, make_edition("us")))[0].basis == "full"


def test_seats_and_writer_share_a_breaker_even_across_a_restart(vendors):
    seat_roster(["openai", "gemini-lite"], writers=["openai", "gemini-writer"])
    vendors.fail("openai", Fault.PAYMENT)
    sheets = make_sheets(1)
    sit(sheets)
    assert write(sheets[0].edition)[0].model == "gemini-3.8-flash"
    assert len(asked(vendors, "gpt-6-luna")) == 1


def test_a_key_that_a_vendor_quotes_is_stored_and_logged_nowhere(vendors, caplog):
    caplog.set_level(logging.DEBUG)
    vendors.fail("openai", Fault.BAD_KEY)
    sit(make_sheets(1))
    stored = str([list(rows.objects.values()) for rows in (Breaker, ModelCall, SeatAnswer, Flag)])
    assert "[key] is not valid" in stored
    assert vendors.environment["OPENAI_API_KEY"] not in stored + caplog.text


def test_a_key_pasted_with_a_stray_character_is_reported_not_raised(vendors, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "“sk-pasted”")
    assert sit(make_sheets(1))[0].attendance.missing == {"openai": "auth"}
