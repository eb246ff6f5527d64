import datetime as dt

import pytest

from audits.baseline import MIN_RUNS, assess, baseline_for
from audits.depth import is_thin, judge
from markets.models import Flag
from tests.factories import FRIDAY, make_edition

RICH = ["收盤 105 元，月線 101.8 元，RSI 61，量比 1.08。".ljust(170, "穩")] * 3
SHORTER = [reason[:90] for reason in RICH]
WORDY = ["收盤 105 元。".ljust(170, "穩")] * 3
THIN = [reason[:48] for reason in RICH]


@pytest.mark.parametrize(("length", "state"), [(79, "collapse"), (80, "good")])
def test_eighty_characters_count_digits_and_punctuation_but_no_markup(length, state):
    reason = f"<b>{'1，漲' * 30:.{length}}</b>"
    assert judge([reason] * 3, "zh-hant").state == state
    assert is_thin(reason, "zh-hant") == (state == "collapse")


def test_the_median_decides_and_not_one_short_card():
    assert judge([THIN[0], *RICH], "zh-hant").state == "good"
    assert judge([*THIN, "穩" * 900], "zh-hant").state == "collapse"


def test_a_run_without_prose_is_no_collapse():
    assert not judge([], "zh-hant").is_shallow


def store_runs(reasons, *, first_days_ago, count=MIN_RUNS, language="zh-hant", **fields):
    for days in range(first_days_ago, first_days_ago + count):
        assess(make_edition(date=FRIDAY - dt.timedelta(days=days), **fields), language, reasons)


@pytest.mark.django_db
def test_a_collapse_is_urgent_and_a_rewrite_replaces_its_reading():
    edition = make_edition()
    assess(edition, "zh-hant", THIN)
    flag = Flag.objects.get()
    assert flag.urgent
    assert "48 characters" in flag.message
    assess(edition, "zh-hant", RICH)
    assert edition.depth_readings.get().state == "good"


@pytest.mark.django_db
@pytest.mark.parametrize("reasons", [SHORTER, WORDY], ids=["shorter", "fewer facts"])
def test_a_fall_from_this_installations_usual_is_flagged_once_there_is_history(reasons):
    store_runs(RICH, first_days_ago=2, count=MIN_RUNS - 1)
    assert baseline_for(make_edition("us"), "zh-hant") is None
    store_runs(RICH, first_days_ago=1, count=1)
    assert assess(make_edition(), "zh-hant", reasons).state == "fall"
    assert list(Flag.objects.values_list("cause", "urgent")) == [("depth_fall:zh-hant", False)]


@pytest.mark.django_db
def test_bad_runs_replays_and_other_languages_stay_out_of_the_baseline():
    store_runs(RICH, first_days_ago=40)
    store_runs(SHORTER, first_days_ago=1, count=8)
    store_runs(THIN, first_days_ago=10, count=8)
    store_runs([RICH[0] * 2] * 3, first_days_ago=20, count=8, mode="replay")
    store_runs([RICH[0] * 2] * 3, first_days_ago=30, count=8, language="en")
    assert baseline_for(make_edition(), "zh-hant").length == 170
