"""Checks that a text is the answer, and not the machinery behind it."""

import html
import re

from audits.lexicon import leaks as lexicon
from audits.prompts import echoed
from audits.reading.passage import Passage
from audits.registry import check
from audits.repair.tags import ACTIVE_ELEMENTS

_ACTIVE = re.compile(
    rf"< ?/?(?:{ACTIVE_ELEMENTS})(?:[\s/][^<>]{{0,40}}=|/?>)|<script|[\s\"'/]on[a-z]{{3,20}}="
    r"|javascript:",
    re.I,
)


@check(
    harm="A gap in a template is sent as it stands.",
    fails="收盤 XXX 元。",
    passes="收盤 105 元。",
)
def placeholder(passage: Passage) -> str | None:
    found = lexicon.PLACEHOLDER.search(passage.nameless) or lexicon.CASED_PLACEHOLDER.search(
        passage.cased
    )
    is_quoted = found and (found[0] == passage.facts.symbol or found[0] in passage.headlines.normal)
    return f"“{found[0]}” is a placeholder." if found and not is_quoted else None


@check(
    harm="The reader gets the prompt in place of the analysis.",
    fails="一句繁體中文",
    passes="均線呈多頭排列。",
)
def leaked_instructions(passage: Passage) -> str | None:
    found = lexicon.INSTRUCTION.search(passage.spelled) or lexicon.NOTATION.search(passage.normal)
    words = found[0] if found else echoed(passage.normal)
    return words and f"“{words}” belongs to the prompt."


@check(
    harm="The model thinks aloud in front of the reader.",
    fails="Let me check the averages first. The trend is up.",
    passes="<think>Let me check the averages first.</think>The trend is up.",
)
def leaked_reasoning(passage: Passage) -> str | None:
    found = lexicon.REASONING.search(passage.spelled) or lexicon.FIRST_PERSON.search(
        passage.spelled
    )
    return found and f"“{found[0]}” is the model talking to itself."


@check(
    harm="A refusal is printed as if it were a view.",
    fails="I'm sorry, but I can't give investment advice.",
    passes="We can't tell from one session whether the rise is over.",
)
def refusal(passage: Passage) -> str | None:
    found = lexicon.REFUSAL.search(passage.spelled)
    return found and f"“{found[0]}” is a refusal."


@check(
    harm="A model that writes scripts or links may be obeying a planted headline.",
    fails='The trend is up.<img src="chart.png">',
    passes='The trend is <span style="color: red">up</span>.',
)
def active_markup(passage: Passage) -> str | None:
    is_active = _ACTIVE.search(html.unescape(passage.draft)) or re.search(
        r"\]\((?!http)", passage.draft
    )
    return "The draft has a script, a link or an embedded object." if is_active else None
