from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audits.reading.prose import Prose
from audits.review import Auditor
from tests.factories import make_facts


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("１，８４５．５元", 1845.5),
        ("NT$1,845", 1845),
        ("一千二百元", 1200),
        ("一千二元", 1200),
        ("一千零二元", 1002),
        ("十二點五元", 12.5),
        ("百分之十八", 18),
        ("三成五", 35),
        ("1,234 張", 1_234_000),
        ("148.5 億元", 14_850_000_000),
        ("twelve and a half per cent", 12.5),
        ("two hundred and ten dollars", 210),
        ("$1.2 billion", 1_200_000_000),
    ],
)
def test_a_figure_is_read_however_it_is_spelled(written, value):
    assert [figure.value for figure in Prose(written).sentences[0].figures] == [value]


@pytest.mark.parametrize(
    "text",
    [
        "十分強勢，萬一一成不變",
        "上一個交易日的 20 日均線",
        "RSI14 and the S&P 500 at 9:00",
        "one of three",
    ],
)
def test_idioms_periods_and_names_hold_no_figure(text):
    assert Prose(text).sentences[0].figures == []


@pytest.mark.parametrize(
    ("text", "checks"),
    [
        ("The MA50 is NT$97.35.", []),
        ("The MA50 is NT$97.4.", []),
        ("The MA50 is NT$97.", []),
        ("The MA50 is NT$97.5.", ["invented_figure"]),
        ("It is more than 7% above the MA50.", []),
        ("It is nearly 8% above the MA50.", []),
        ("It is more than 9% above the MA50.", ["invented_figure"]),
        ("It fell +0.96% in the last session.", ["wrong_sign"]),
        ("It rose 3.45% in the last session.", ["misnamed_figure"]),
    ],
)
def test_a_figure_must_be_the_fact_as_rounded(stopped_by, text, checks):
    assert stopped_by(text) == checks


def test_the_fault_gives_the_writer_the_right_figure(review):
    (fault,) = review("月線在 97.35 元。").faults
    assert "97.35" in fault.detail
    assert "101.8" in fault.detail


def test_a_support_that_the_history_does_not_show_is_stopped(stopped_by):
    levels = {"buy": {"entry": "300", "target": "332", "stop": "288"}}
    facts = make_facts("LNTN", close="312.40", levels=levels)
    invented = "It closed at $312.40, with firm support at 271.30, held twice in March."
    assert stopped_by(invented, facts=facts) == ["invented_figure", "unknown_evidence"]
    assert stopped_by("It closed at $312.40, with support at 300.", facts=facts) == []


def test_a_price_that_equals_the_ticker_is_still_checked(stopped_by):
    assert stopped_by("收盤 9901 元。") == ["stale_close"]


@given(
    close=st.decimals(10, 5000, places=2),
    places=st.integers(0, 2),
    wording=st.sampled_from(["It closed at NT${:,}.", "收盤 {} 元。", "以 {:,} 元作收。"]),
)
def test_any_close_passes_as_rounded_and_fails_two_percent_away(close, places, wording):
    facts, language = make_facts(close=close), "en" if wording.isascii() else "zh-hant"

    def checks(price):
        text = wording.format(price)
        review = Auditor().review_text(text, role="reason", facts=facts, language=language)
        return [fault.check for fault in review.faults]

    assert checks(round(close, places)) == []
    assert checks(round(close * Decimal("1.02"), 2)) == ["stale_close"]
