import pytest
from hypothesis import given
from hypothesis import strategies as st

from audits.review import Auditor
from audits.values import Role
from markets.facts import FactSheet
from tests.factories import FRIDAY, make_facts

WORDS = (
    r"MA20|月線|RSI|ATR|volume|量比|above |below |高於|之下|在|收盤|closed at |105|3.1%|0|NT$|元"
    r"|倍|張| |, |。|. |(|)|and |與|分別|rose |下跌|today |今日|若|if |not |buy |賣出"
    r"|52-week high |外資|買超|營收|8/20|#|⟨|◊|十|點|燈籠工業|TAIEX |overbought |uptrend "
    r"|the price|目標|million|-|one |hundred |İ|yesterday |新高|range "
)
BARE = FactSheet(
    symbol="9901",
    market="tw",
    name="",
    name_zh="",
    kind="stock",
    edition_date=FRIDAY,
    gap="no_bars",
)
TEXTS = st.lists(st.sampled_from(WORDS.split("|")), max_size=25).map("".join) | st.text()


@pytest.mark.parametrize("facts", [make_facts(), BARE], ids=["whole sheet", "no bars"])
@pytest.mark.parametrize("language", ["en", "zh-hant"])
@given(text=TEXTS, role=st.sampled_from(Role))
def test_no_text_makes_a_check_raise(facts, language, text, role):
    review = Auditor().review_text(text, role=role, facts=facts, language=language, action="wait")
    assert [fault for fault in review.faults if fault.crashed] == []


@pytest.mark.parametrize("unit", ["1/", "今日", "<b ", "a.", "\ufdfa"])
def test_a_runaway_text_is_refused(stopped_by, unit):
    assert "too_long" in stopped_by(unit * 500_000)


def test_what_follows_endless_reasoning_is_not_sent_unread(stopped_by):
    assert "too_long" in stopped_by(f"It closed at NT$105.<think>{'so ' * 10_000}</think> But")
