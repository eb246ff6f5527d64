from datetime import date, timedelta
from decimal import Decimal

import pytest

from council.calibration.outcomes import score_due
from council.models import Outcome
from markets.models import Closure
from tests.council.calibration.factories import make_call
from tests.factories import FRIDAY, taipei
from tests.markets.bars import make_action, make_bars

pytestmark = pytest.mark.django_db

MONDAY, WEDNESDAY = date(2026, 8, 17), date(2026, 8, 19)
EVENING = taipei(FRIDAY, 20)
A_WEEK_ON = EVENING + timedelta(weeks=1)


def week_of(*prices, **fields):
    """Store these five sessions from Monday, after a flat fortnight."""
    return make_bars("9901", [100] * 10 + list(prices), end=FRIDAY, **fields)


def scored(now=EVENING):
    score_due(now)
    return list(Outcome.objects.values_list("status", "hit", "return_5"))


def test_a_call_does_not_earn_the_overnight_gap():
    week_of((108, 109.08), 107, 106, 106, 105.84)
    make_call(MONDAY)

    assert scored() == [("complete", False, Decimal("-0.02"))]
    outcome = Outcome.objects.get()
    assert (outcome.return_1, outcome.return_21) == (Decimal("0.01"), None)
    assert (outcome.source, outcome.completed_on) == ("live", FRIDAY)


def test_a_call_is_scored_once_and_not_before_its_fifth_close():
    week_of(100, 100, 100, 100, 101)
    make_call(MONDAY)

    assert [score_due(now) for now in (taipei(FRIDAY, 13), EVENING, EVENING)] == [0, 1, 0]


def test_the_return_counts_splits_and_only_the_dividends_that_a_buyer_gets():
    instrument = week_of(100, 100, 25, 24, 24.5)
    make_action(instrument, MONDAY, "dividend", 3)
    make_action(instrument, WEDNESDAY, "split", 4)
    make_action(instrument, WEDNESDAY + timedelta(days=1), "dividend", 1)
    make_call(MONDAY)

    assert scored() == [("complete", True, Decimal("0.02"))]


def test_the_longer_return_follows_and_settles_the_outcome():
    week_of(100, 100, 100, 100, 101)
    make_call(MONDAY)
    score_due(EVENING)
    make_bars("9901", [104] * 15 + [107], end=date(2026, 9, 14))

    score_due(taipei(date(2026, 9, 14), 20))

    outcome = Outcome.objects.get()
    assert (outcome.return_21, outcome.settled) == (Decimal("0.07"), True)


def test_a_halt_is_waited_for_and_then_scored_at_the_last_close():
    week_of(100, 95, 90, None, None)
    make_call(MONDAY)

    assert scored() == []
    assert scored(A_WEEK_ON) == [("cut_short", False, Decimal("-0.1"))]


def test_a_delisted_instrument_is_scored_without_waiting():
    week_of(100, 95, None, None, None, delisted_on=WEDNESDAY)
    make_call(MONDAY)

    assert scored() == [("cut_short", False, Decimal("-0.05"))]


@pytest.mark.parametrize("has_bars", [True, False])
def test_an_instrument_that_never_opened_is_counted_but_not_scored(has_bars):
    if has_bars:
        week_of(*[None] * 5)
    make_call(MONDAY)

    assert scored(A_WEEK_ON) == [("untraded", None, None)]


def test_an_unreported_split_is_no_miss_and_is_scored_once_it_is_entered():
    instrument = week_of(100, 100, 25, 25, 26)
    make_call(MONDAY)

    assert scored() == [("unexplained", None, None)]
    make_action(instrument, WEDNESDAY, "split", 4)
    assert scored() == [("complete", True, Decimal("0.04"))]


def test_a_typhoon_after_the_mail_does_not_score_one_session_twice():
    week_of(100, 100, 100, 100, 101)
    before = MONDAY - timedelta(days=3)
    calls = [make_call(before), make_call(MONDAY)]
    Closure.objects.create(market="tw", date=before, reason="Typhoon")

    score_due(EVENING)

    assert [call.outcome.status for call in calls] == ["closed", "complete"]


@pytest.mark.parametrize("fields", [{"mode": "replay"}, {"mode": "preview"}, {"state": "skipped"}])
def test_only_calls_that_were_sent_live_are_scored(fields):
    week_of(100, 100, 100, 100, 101)
    make_call(MONDAY, **fields)

    assert scored() == []
