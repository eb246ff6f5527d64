from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from council.calibration.hits import is_hit
from council.calibration.rates import Evidence, Like, Tally, band_of, fit
from markets.terms import Action, Structure, Volatility
from tests.council.calibration.factories import RATES

BUY = Like("buy", "up", "medium", 0)

likes = st.builds(
    Like,
    st.sampled_from(Action.values),
    st.sampled_from(Structure.values),
    st.sampled_from(Volatility.values),
    st.integers(0, 3),
)
tallies = st.builds(
    lambda like, calls, share: Tally(like, calls, round(calls * share)),
    likes,
    st.integers(1, 500),
    st.floats(0, 1),
)


def learned(days):
    evidence = Evidence()
    for day in days:
        evidence.add_day(day)
    return fit(evidence, RATES)


@pytest.mark.parametrize(
    ("change", "right"),
    [
        (0.02, {"buy", "hold"}),
        (0.0199, {"buy", "hold", "wait"}),
        (0, {"hold", "wait"}),
        (-0.03, {"hold", "wait", "sell"}),
        (-0.0301, {"wait", "sell"}),
    ],
)
def test_which_calls_a_return_makes_right(change, right):
    assert {action for action in Action if is_hit(action, change)} == right


@settings(max_examples=100)
@given(st.lists(tallies, max_size=8), st.integers(1, 300), likes, st.integers(2, 12))
def test_losing_a_backer_never_raises_confidence_and_a_split_shows_less(day, days, like, roster):
    rates = learned([day] * days)

    stated = [
        rates.confidence(like._replace(band=band_of(backers, roster)))
        for backers in range(roster + 1)
    ]

    assert stated == sorted(stated)
    assert 0 < stated[0] <= stated[-2] <= stated[-1] - Decimal("0.01")
    assert stated[-1] <= Decimal("0.75")


def test_less_backing_costs_little_until_outcomes_say_more():
    split = BUY._replace(band=2)
    taught = learned([[Tally(BUY, 5, 3), Tally(split, 5, 2)]] * 250)

    assert 0 < RATES.confidence(BUY) - RATES.confidence(split) <= Decimal("0.02")
    assert taught.confidence(BUY) == pytest.approx(Decimal("0.6"), abs=Decimal("0.02"))
    assert taught.confidence(split) == pytest.approx(Decimal("0.4"), abs=Decimal("0.02"))


def test_few_outcomes_stay_near_the_prior_and_many_replace_it():
    assert learned([]) == RATES
    assert learned([[Tally(BUY, 1, 0)]]).confidence(BUY) >= Decimal("0.49")
    assert learned([[Tally(BUY, 10, 3)]] * 1000).confidence(BUY) == Decimal("0.30")


def test_one_bad_day_teaches_less_than_as_many_misses_on_different_days():
    one_day, spread = learned([[Tally(BUY, 300, 0)]]), learned([[Tally(BUY, 1, 0)]] * 300)

    assert one_day.confidence(BUY) > spread.confidence(BUY) + Decimal("0.1")
