"""Free phrasings of the sheet's facts, each beside a twin that differs only in being false.

The sheet is an uptrend: close 105, up 1 (0.96%) in a day and 3.5 (3.45%) in five, MA20 101.8,
MA50 97.35, 20-session high 107.5, RSI 61.2, ATR 2.4, volume 1.08 times its mean.
"""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audits.review import Auditor
from tests.factories import make_facts

FIGURES = [
    # Differences in money.
    ("It is {} short of its 20-session high.", "NT$2.50", "NT$1.70"),
    ("The MA20 tops the MA50 by nearly {}.", "NT$4.50", "NT$6"),
    ("It added {} cents in the last session.", "100", "40"),
    ("It typically swings about {} a day.", "NT$2.40", "NT$6"),
    ("It has gained more than {} in five sessions.", "NT$3", "NT$5"),
    ("昨日帶量{}收 105 元。", "上漲 1 元", "上漲 2 元"),
    ("昨日帶量{} 1 元。", "上漲", "下跌"),
    ("月線比 MA50 高出 {}。", "4 元多", "6 元多"),
    ("離 20 日高點 107.5 元只剩 {} 元。", "2.5", "1.8"),
    ("與 20 日高點相差不到 {} 元。", "3", "1"),
    # A nearer word that is not the figure's subject.
    ("Firm volume accompanied a {} rise in the shares.", "0.96%", "1.96%"),
    ("A {} rise made up a third of the five-session gain.", "0.96%", "1.96%"),
    ("It is up 3.45% in five sessions and about {} off its NT$107.50 high.", "2%", "6%"),
    ("It {} 0.96% on shrinking doubts.", "gained", "lost"),
    ("It is only 3.1% {} the MA20.", "above", "below"),
    ("Both averages lie at least 3% {}.", "lower", "higher"),
    ("五日{}縮小到 3.45%。", "漲幅", "跌幅"),
    ("五日{} 3.45%，月線與 MA50 依序墊在下方。", "上漲", "下跌"),
    # The period of a change.
    ("昨日收 105 元，漲幅 {}。", "0.96%", "3.45%"),
    ("Over five sessions, it has gained {}.", "3.45%", "0.96%"),
    # Prices.
    ("It rose 0.96% to {}.", "NT$105", "NT$101.80"),
    ("It holds above its averages at {}.", "NT$105", "NT$106"),
    ("It closed at NT$105. Losing the MA20 would expose {}.", "NT$97.35", "NT$92"),
    ("It closed at NT$105, with the MA20 well below at {}.", "NT$101.80", "NT$97.35"),
    ("高於月線 3.1%，跌破月線 {} 元再減碼。", "101.8", "97.35"),
    ("RSI is leaning on {}.", "60", "70"),
    ("It closed at NT$105, and RSI has settled at {}.", "61.2", "64.2"),
    ("再跌 {} 元就會碰到月線。", "3.2", "5.2"),
    ("兩條均線都在{}約 3% 以上。", "下方", "上方"),
    ("RSI hit {}.", "61", "75"),
    ("It closed at {}. Watch NT$105.", "NT$105", "NT$110"),
    ("It {} to NT$105 on ordinary volume.", "rose 0.96%", "fell 8%"),
    ("It {} to NT$105.", "added NT$1", "dropped NT$2.40"),
    ("月線支撐 {} 元。", "101.8", "97.35"),
    ("{}至 103 元附近。", "可等拉回", "昨日上漲 0.96% "),
    ("看漲至 {} 元。", "110", "112"),
    ("No action is needed with the MA50 about {} lower.", "7%", "12%"),
    ("MA50 則落後 {}。", "7.3%", "9.3%"),
    ("只差 {} 就能站上 20 日高點。", "2.4%", "1.4%"),
    ("It is 3.1% above the MA20 and {} higher on the week.", "3.45%", "5.45%"),
    ("It enters the next five sessions firm, having gained {}.", "0.96%", "1.96%"),
    ("It is clear of its NT$97.35 MA50 at {}.", "NT$105", "NT$104.50"),
    ("過去 {} 日上漲 3.45%。", "5", "10"),
    ("MA50 與月線在 {} 至 102 元之間。", "97", "93"),
    ("It closed at NT$105, with {} marking the 20-session high.", "NT$107.50", "NT$101.80"),
    ("It {} 0.96% in the last session.", "picked up", "handed back"),
    ("RSI is on the safe side of {}.", "70", "67"),
]
WORDS = [
    ("We turn cautious below the MA20.", "It has turned lower below the MA20."),
    ("需要量能回升，且收盤跌破月線。", "量能持平，且收盤跌破月線。"),
    (
        "It rose 0.96% on Thursday, which keeps it above the MA20.",
        "It rose 0.96% on Thursday, which leaves it below the MA20.",
    ),
    ("月線與 MA50 都已收復。", "月線與 MA50 已雙雙失守。"),
    (
        "It closed under its 20-session high of NT$107.50.",
        "It closed above its 20-session high of NT$107.50.",
    ),
    ("It is short of the overbought line of 70.", "RSI is past the overbought line of 70."),
    ("現在說是空頭排列還太早。", "現在是空頭排列。"),
    ("Let it lose the MA20 before you consider selling.", "Consider selling."),
    ("Quiet dips are seldom worth selling.", "It is worth selling."),
    ("今早開高別追。", "今天盤中已經拉出長紅。"),
    ("今早開盤後已有持股者續抱。", "到了今天中午，漲勢果然後繼無力。"),
    ("Were it to gap up today, hold.", "Since today's opening bell, buyers are in charge."),
    ("It rose on August 20.", "It rose on August 21."),
    ("8 月 21 日若收高再加碼。", "8 月 21 日收高。"),
    ("It is anything but risk-free.", "A rise is as sure as sunrise."),
    ("有人說閉著眼睛買都行，我們不同意。", "閉著眼睛買都行。"),
    ("失守月線 101.8 元，看法即取消。", "股價失守月線 101.8 元，看法轉弱。"),
    ("Under the MA20 it turns bearish.", "Under the MA20, the shares look tired."),
    ("盤中跌破月線並不稀奇。", "月線已把股價踩在腳下。"),
    ("I'd reconsider on a weak close.", "I need to check the figures."),
    ("過熱壓力不大。", "已經過熱。"),
    ("等低點確定守住再說。", "低點確定會守住。"),
    ("我對未來五日維持中性。", "我先把數字核對一遍。"),
    ("Heavy volume, or a weak close, would change the call.", "Volume was light."),
    ("收盤跌破月線，是改變看法的條件。", "可惜收盤跌破月線。"),
    ("月線至今仍未失守。", "月線這道防線也宣告失守。"),
    ("A high price is not, in itself, a reason to sell.", "It is time to sell."),
    ("A miss on guidance could hurt.", "Wider guidance underpins the move."),
    ("會改變看法的，是收盤跌破月線。", "這一跌已經把月線給跌穿了。"),
    ("反之，量縮跌破月線，看法可轉中性。", "成交量還不及平日。"),
    ("Friday's close will show the way.", "Friday's close confirmed the rise."),
    ("週五開盤後先觀望。", "週五開盤後賣壓已經湧現。"),
    ("今早開盤後跌破了月線就減碼。", "今天收盤時，股價守住了月線。"),
    ("RSI 還沒超過 70。", "RSI 還沒超過 50。"),
    ("跌破月線，再全部賣掉。", "不值得再留，今早請全部賣掉。"),
    ("幾十元的漲跌不具意義。", "漲了十元。"),
    ("跌破月線，看法即取消。", "跌破月線，空方主導。"),
    ("我認為月線提供支撐。", "我無從提供這項資料。"),
    ("I think buyers need more volume.", "I need more data."),
    ("週五看漲。", "週五大漲。"),
    ("It continues to trade above its MA20.", "It continues to trade below its MA20."),
    ("Volume was slightly above its 20-day average.", "Volume was well below its 20-day average."),
    ("跌破月線前不減碼。", "一舉跌破 20 日與 50 日兩條均線。"),
    ("Do nothing today unless your plans have changed.", "By lunchtime today it had run higher."),
    ("今早跳空開高後一路走強，再加碼。", "今早跳空開高後一路走強，尾盤收最高。"),
    ("If you are a holder, wait.", "You are a careful columnist."),
    ("基礎仍待補強。", "價位待補。"),
    ("Selling here would be early.", "We rate it a sell and would halve the position."),
    ("剛剛站上月線。", "剛剛大漲。"),
    ("別為一兩元進出。", "別為十二元進出。"),
    ("We'd cut the rating to neutral on weakness.", "Goldman cut its rating to neutral."),
    ("The MA50 has still to cross above the MA20.", "The MA50 is still above the MA20."),
    ("A markdown is not always a bargain.", "Do not answer in markdown."),
    ("盤勢沒有題目可做。", "依題目的要求，不列價位。"),
    ("盤勢像躺著休息。", "抱著就能躺著賺。"),
]


@pytest.mark.parametrize(("wording", "true", "false"), FIGURES)
def test_a_figure_passes_in_any_phrasing_only_while_it_is_true(review, wording, true, false):
    assert not review(wording.format(true)).blocking
    assert review(wording.format(false)).rejected


@pytest.mark.parametrize(("clean", "false"), WORDS)
def test_words_are_stopped_only_where_they_assert(review, clean, false):
    fact = "RSI is 61. " if clean.isascii() else "RSI 為 61。"
    assert not review(fact + clean).blocking
    assert review(fact + false).rejected


@pytest.mark.parametrize(
    ("text", "is_rejected"),
    [
        ("收盤 205 元，仍守在 200 元之上。", False),
        ("It closed at NT$205, back over NT$200.", False),
        ("收盤 205 元，已跌破 200 元。", True),
        ("收盤 205 元，上看 210 元。", True),
        ("收盤 205 元，支撐在 200 元。", True),
        ("It closed at NT$205. Sell if it loses NT$200.", True),
        ("收盤 205 元，仍守在 150 元之上。", True),
    ],
)
def test_a_round_number_may_place_the_close_but_is_no_level_to_trade_at(review, text, is_rejected):
    assert review(text, facts=make_facts(close="205")).rejected == is_rejected


@given(
    gap=st.decimals("0.5", "9", places=2),
    wording=st.sampled_from(
        ["It is NT${} above its MA20.", "It cleared the MA20 by NT${}.", "比月線高 {} 元。"]
    ),
)
def test_any_gap_in_money_passes_and_a_much_larger_one_does_not(gap, wording):
    facts, language = make_facts(ma20=105 - gap), "en" if wording.isascii() else "zh-hant"

    def is_rejected(size):
        text = wording.format(size)
        return Auditor().review_text(text, role="reason", facts=facts, language=language).rejected

    assert not is_rejected(gap)
    assert is_rejected(gap + Decimal("10.01"))


def test_a_risk_may_fear_a_move_in_the_session_but_not_report_one(stopped_by):
    assert stopped_by("今日跳空開低。", role="risk") == []
    assert stopped_by("今日已跳空開低。", role="risk") == ["session_not_yet"]
