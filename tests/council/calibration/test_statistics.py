import numpy as np
import pandas as pd
import pytest

from council.calibration.drift import drift_in
from council.calibration.statistics import track_record


def calls(returns, *, each_day=1, action="buy", confidence=0.55, **columns):
    days = pd.bdate_range("2026-01-05", periods=len(returns) // each_day).repeat(each_day)
    stated = dict.fromkeys(["confidence", "rule_confidence", "hold_confidence"], confidence)
    defaults = {"status": "complete", "rule_action": "buy", "volatility": "low", "dissent": 0}
    return pd.DataFrame(
        {"edition_date": days, "action": action, "return_5": returns, "base_rate": 0.5}
        | stated
        | defaults
        | columns
    )


def test_the_gap_and_brier_score_of_four_calls():
    record = track_record(calls([0.01, -0.01, 0.01, 0.01], confidence=[0.3, 0.3, 0.7, 0.7]))

    assert [(each.floor, each.calls) for each in record.reliability] == [(0.3, 2), (0.7, 2)]
    assert record.accuracy.gap == pytest.approx((0.2 + 0.3) / 2)
    assert record.accuracy.brier == pytest.approx((0.49 + 0.09 * 3) / 4)
    assert record.accuracy.brier_base_rate == 0.25


def test_baselines_and_seats_are_scored_on_the_same_returns():
    table = calls([0.03, -0.01, -0.05, np.nan], action="wait", dissent=[0, 2, 2, 0])

    record = track_record(table, leans=[("bear", pd.Series({1: "sell", 2: "sell", 3: "sell"}))])

    scores = (record.by_action["wait"], record.rule_by_action["buy"], record.always_hold)
    assert [(score.hits, score.misses) for score in scores] == [(2, 1), (1, 2), (2, 1)]
    assert {dissent: score.hits for dissent, score in record.by_dissent.items()} == {0: 0, 2: 2}
    (seat,) = record.seats
    assert (seat.calls, seat.rate.value, seat.rule_rate, seat.hold_rate) == (2, 1, 0, 0.5)


def test_one_days_calls_prove_almost_nothing():
    rate = track_record(calls([0.01] * 500, each_day=500)).by_action["buy"].rate

    assert rate.low < 0.25


def test_intervals_cover_the_truth_though_calls_share_a_market_and_overlap():
    random, covered = np.random.default_rng(0), 0
    for _ in range(60):
        market = np.convolve(random.normal(size=134), np.ones(5), "valid").repeat(20)
        table = calls(market + random.normal(size=2600) * 2, each_day=20, confidence=np.nan)
        rate = track_record(table, has_council=False).by_action["buy"].rate
        covered += rate.low <= 0.5 <= rate.high
        assert rate.high - rate.low < 0.45

    assert covered >= 54


def test_a_council_earns_an_edge_by_foresight_and_not_by_easy_calls():
    returns = np.random.default_rng(0).normal(0, 0.03, 2000)

    timid = track_record(calls(returns, each_day=10, action="hold")).edge
    seer = track_record(
        calls(returns, each_day=10, action=np.where(returns > 0, "buy", "sell"))
    ).edge

    assert timid.low < 0 < timid.high
    assert seer.low > 0.4


@pytest.mark.parametrize(
    ("right_in_ten", "stated", "days", "drifts"),
    [(3, 0.55, 60, True), (5, 0.55, 60, False), (3, 0.55, 10, False), (9, 0.75, 60, False)],
)
def test_drift_is_a_gap_that_is_large_lasting_and_not_the_caps(right_in_ten, stated, days, drifts):
    returns = np.where(np.random.default_rng(0).random(days * 20) < right_in_ten / 10, 0.01, -0.01)

    record = track_record(calls(returns, each_day=20, confidence=stated))

    assert bool(drift_in(record.by_action)) is drifts
