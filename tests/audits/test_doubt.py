"""Clean texts that come close to a defect, each beside the defect that it resembles.

The sheet is an uptrend: close 105, MA20 101.8, MA50 97.35, RSI 61.2, up 0.96% and 3.45%.
"""

import pytest

from audits.companies import Company, Directory
from audits.review import Auditor


@pytest.mark.parametrize(
    ("doubtful", "false"),
    [
        ("A 6% pullback would be normal.", "A 6% pullback left it weaker."),
        ("回檔一成也不奇怪。", "昨日回檔一成。"),
        ("單一持股別超過總資產的 10%。", "持股上漲 10%。"),
        ("It is under the round NT$120 mark.", "It is under the round NT$200 mark."),
        ("It is within 5% of its MA20.", "It is within 2% of its MA20."),
        ("從 MA50 算起，已經漲了 7.9%。", "從 MA50 算起，已經漲了 9.7%。"),
    ],
)
def test_a_figure_that_is_no_false_claim_is_recorded_and_stops_nothing(review, doubtful, false):
    assert [fault.check for fault in review(doubtful).faults] == ["unplaced_figure"]
    assert not review(doubtful).rejected
    assert review(false).rejected


@pytest.mark.parametrize(
    ("clean", "false", "check"),
    [
        ("月線低於股價約 3%。", "月線高出股價約 3%。", "wrong_sign"),
        (
            "The MA20 is below Lantern Works's close.",
            "The MA20 is above Lantern Works's close.",
            "false_position",
        ),
        ("往下失守月線偏空。", "已失守月線，偏空。", "false_position"),
        ("最怕收盤掉到 101.8 元以下。", "收盤掉到 101.8 元。", "stale_close"),
        ("RSI 只差一點就進入超買區。", "RSI 已進入超買區。", "false_momentum"),
        ("Overbought and oversold are both far away.", "It is overbought.", "false_momentum"),
        (
            "It is short of the 70 that signals overbought.",
            "RSI signals overbought.",
            "false_momentum",
        ),
        ("死亡交叉出現以前先續抱。", "均線已轉成空頭排列。", "false_structure"),
        ("A downtrend is some way off.", "The downtrend is intact.", "false_structure"),
        ("今天的走勢還不知道。", "今天走勢很強。", "session_not_yet"),
        ("重點不是今天漲或跌。", "今天盤中一度急殺。", "session_not_yet"),
        ("No action is needed today.", "It extended its gains today.", "session_not_yet"),
        ("此刻全數出場並沒有依據。", "建議此刻全數出場。", "advice_against_structure"),
        ("高報酬必然伴隨高風險。", "獲利是必然的。", "promised_return"),
        ("提醒一句：部位別太重。", "請以第三人稱說明理由。", "leaked_instructions"),
        ("很抱歉，今天沒有精彩的故事。", "很抱歉，這個幫不上忙。", "refusal"),
        ("Let the next closes decide which.", "The next closes will decide which", "truncated"),
        ("月線在 101.8 元。", "月線在 101.", "truncated"),
    ],
)
def test_a_clean_text_passes_where_its_false_twin_is_stopped(stopped_by, clean, false, check):
    fact = "RSI is 61. " if clean.isascii() else "RSI 為 61。"
    assert stopped_by(fact + clean) == []
    assert check in stopped_by(fact + false)


def test_a_reason_may_describe_the_chart_without_a_figure(stopped_by):
    assert stopped_by("股價、月線、50 日線由上而下排好，續抱。") == []
    assert stopped_by("可以參考月線、季線等指標，審慎選擇。") == ["cites_nothing"]


@pytest.mark.parametrize(
    ("text", "role", "check"),
    [
        ("Mkt.", "key_risk", "empty_text"),
        (");% % a big fall is coming", "key_risk", "empty_text"),
        ("The S&P 500 has been selling off.", "thesis", "cites_nothing"),
        ("It may be hurt by earnings pressure.", "thesis", "cites_nothing"),
        ("QLMR's shares could rise further.", "judge", "other_company"),
        ("High correlation is expected with QLMR.", "judge", "other_company"),
    ],
)
def test_a_small_models_stray_notes_are_stopped(stopped_by, text, role, check):
    auditor = Auditor(Directory([Company("QLMR", "Quillmere", "")]))
    assert check in stopped_by(text, role=role, auditor=auditor)
