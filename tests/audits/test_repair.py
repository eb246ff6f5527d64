import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from audits.markup import CLASSES, SKELETON, plain_text
from audits.repair import repair

PIECES = (
    "<b>|</b>|<span class='Up'>|<span class=x onclick=y>|</span>|<script>|</script>|<a href=x>|<|>"
    "|&|&lt;|<!--|<svg>|<think>|</think>|**|`|\n|涨|台|close|<img src=x onerror=y>|<p>|\x00|\ud800"
)


@pytest.mark.parametrize(
    ("draft", "text", "repairs"),
    [
        ("<think>Up?</think>Hold.", "Hold.", ["reasoning"]),
        ("Is it up? Yes.</think>Hold.", "Hold.", ["reasoning"]),
        ("Hold.<think>Or maybe", "Hold.", ["reasoning"]),
        ("```text\nHold.\n```", "Hold.", ["fences"]),
        ("Sure! Here is the reason: Hold.", "Hold.", ["preamble"]),
        ("好的，以下是理由：續抱。", "續抱。", ["preamble"]),
        ("- **Hold** at `105`, *calmly*.", "<b>Hold</b> at 105, calmly.", ["markdown"]),
        ("Ho\u200bld\x00.", "Hold.", ["invisible_characters"]),
        ("开盘后发现趋势向上", "開盤後發現趨勢向上", ["simplified_characters"]),
        ("由于高于月線", "由於高於月線", ["simplified_characters"]),
        ("<p>Hold.</p><p><strong>Calm</strong>.</p>", "Hold. <b>Calm</b>.", ["markup"]),
        ('<span class="text-down">-1%</span>', '<span class="down">-1%</span>', ["class_mapped"]),
        ("<span class='keyLevel'>99</span>", '<span class="key">99</span>', ["class_mapped"]),
        ('<span class="dwon">-1%</span>', '<span class="down">-1%</span>', ["class_mapped"]),
        ('<span class="badge">99</span>', "<span>99</span>", ["class_dropped"]),
        ('<span class="up down">99</span>', "<span>99</span>", ["class_dropped"]),
        ("Hold.<script>steal()</script>", "Hold.", ["markup"]),
    ],
)
def test_a_draft_is_mended_and_the_repair_is_named(draft, text, repairs):
    assert repair(draft, "zh-hant") == (text, repairs)


@pytest.mark.parametrize(
    "text",
    [
        "台股的群創不受干預，范先生支持這個程序，股后在后里。",
        "收盤<MA20<MA50，RSI>30 & 量比<1",
        "-3.5% on the day, or 2*3 ticks and 4*5 lots.",
        "- 3.5% on the day.",
    ],
)
def test_correct_text_reaches_the_reader_as_it_was_written(text):
    safe, repairs = repair(text, "zh-hant")
    assert (plain_text(safe), repairs) == (text, [])


def test_the_writers_skeleton_needs_no_repair():
    assert repair(SKELETON, "en") == (SKELETON, [])


def test_a_listed_name_keeps_its_rare_character():
    assert repair("青峯收盘", "zh-hant", names=["青峯"])[0] == "青峯收盤"


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=14).map("".join))
def test_whatever_is_written_only_the_vocabulary_comes_out(draft):
    safe, _ = repair(draft, "zh-hant")
    for node in LexborHTMLParser(f"<div>{safe}</div>").css("div *"):
        assert node.tag in ("b", "span")
        assert node.attributes in [{}, *({"class": name} for name in CLASSES)]


@given(
    st.lists(st.decimals(-999, 999, places=2), min_size=1, max_size=4),
    st.sampled_from(
        ["**{}%**", "<i>{}</i>", "涨{}元", "\n{}", "<span class=gain>{}</span>", "`{}`"]
    ),
)
def test_repair_changes_no_figure(figures, wrapping):
    draft = " ".join(wrapping.format(figure) for figure in figures)
    text = plain_text(repair(draft, "zh-hant")[0])
    assert re.findall(r"-?[\d.]+", text) == [str(figure) for figure in figures]
