"""Checks that a text is whole, in the reader's language, and says something."""

import re
from collections import Counter

from audits.lexicon import conditions
from audits.lexicon import leaks as lexicon
from audits.lexicon.terms import INDICES
from audits.reading.citations import MAX_FIGURES
from audits.reading.passage import Passage
from audits.reading.positions import positions
from audits.reading.prose import MAX_LENGTH
from audits.registry import check
from audits.repair.characters import is_rare, is_simplified
from audits.values import Role, Severity
from markets.terms import Language

_HAN = re.compile(r"[\u3400-\u9fff]")
_WORD = re.compile(r"⟨\w+⟩|[a-z']+|\d[\d.,]*|[\u3400-\u9fff]")
_ENGLISH_RUN = re.compile(r"(?<![a-z'])(?:[a-z'-]+,? (?:[$\d.,%]+ )?){5}[a-z]")
_STUTTER = re.compile(r"(?<![^ ])(?:((?:[^ \d][^ ]* ){2,5})\1\1|([^ \d]+ )\2{3})")
_ENDS_A_SENTENCE = re.compile(r"[.。!?][\"')」』】]{0,2}$")
_LINE = re.compile(r"⟨(?:MA|HIGH|LOW)\d+⟩")
_ABOUT_THE_CHART = re.compile(
    rf"⟨(?!NAME|{INDICES})|trend|volume|momentum|overbought|oversold|range|support|resistance"
    r"|average|clos"
    r"|structure|dividend|revenue|headline|foreign|[多空]頭|盤整|趨勢|量|動能"
    r"|超[買賣]|支撐|壓力|結構|股價|收盤|乖離|區間|除息|營收|外資|法人|[漲跌]"
)


@check(harm="A reader gets a blank.", fails="<think>Up?</think>", passes="The trend is up.")
def empty_text(passage: Passage) -> str | None:
    words = re.findall(r"[a-z]+|[^\W\d_a-z]+", passage.normal)
    is_one_word = len(words) == 1 and words[0].isascii()
    is_a_fragment = passage.normal.startswith(tuple(")>;,%")) or (
        not passage.citations and (is_one_word or lexicon.FIELD_VALUES.issuperset(words))
    )
    return "The text says nothing." if len("".join(words)) < 2 or is_a_fragment else None


@check(
    harm="One runaway text fills the mail.",
    fails={"text": "The trend is up. ", "times": 100},
    passes="The trend is up.",
)
def too_long(passage: Passage) -> str | None:
    is_long = passage.was_cut or max(len(passage.text), len(passage.cased) + 1) > MAX_LENGTH
    if sum(len(sentence.figures) for sentence in passage.sentences) > MAX_FIGURES:
        return f"The text has more than {MAX_FIGURES} figures."
    return f"The text is longer than {MAX_LENGTH:,} characters." if is_long else None


@check(
    harm="The condition that mattered is cut off.",
    fails="持股可以續抱，但如果股價跌破",
    passes="持股可以續抱。",
)
def truncated(passage: Passage) -> str | None:
    text = passage.normal
    is_open = any(text.count(left) > text.count(right) for left, right in ("()", "「」"))
    # A seat's note may do without a full stop; a paragraph may not.
    needs_stop = passage.role == Role.REASON or re.search(r"[.。] ?[^\d.]{8}", text)
    if text and (
        is_open
        or lexicon.DANGLING.search(text[-24:])
        or (needs_stop and not _ENDS_A_SENTENCE.search(text))
    ):
        return f"The text breaks off at “{passage.cased[-24:]}”."
    return None


@check(
    harm="A loop stands in for an argument.",
    fails="Hold for now. Hold for now. Hold for now.",
    passes="It is above the 20-day average and above the 50-day average.",
)
def repetition(passage: Passage) -> str | None:
    words = _WORD.findall(passage.tagged)
    # A Chinese word is about two characters.
    scale = 2 if passage.language == Language.ZH_HANT else 1
    for length, times in ((3 * scale, 3), (7 * scale, 2)):
        runs = Counter(zip(*(words[offset:] for offset in range(length)), strict=False))
        if any(count >= times and _is_wordy(run) for run, count in runs.items()):
            return "The text repeats itself."
    if _STUTTER.search(" ".join(words) + " "):
        return "The text stutters."
    said = [(s.text.strip(".。;! "), *s.figures) for s in passage.sentences if len(s.text) > 3]
    return "The text repeats a sentence." if len(set(said)) < len(said) else None


def _is_wordy(run: tuple[str, ...]) -> bool:
    """Say whether a run is more than the frame around quantities, as "above the MA20" is."""
    return len(run) > 6 or not any(word.startswith("⟨") for word in run)


@check(
    harm="The reader cannot read it.",
    fails={"text": "The trend is up and the stock is above its averages.", "language": "zh-hant"},
    passes="RSI 為 61，股價高於 MA20。",
)
def wrong_language(passage: Passage) -> str | None:
    text = passage.nameless
    for headline in passage.facts.context.headlines:
        text = text.replace(headline.title.lower(), "") if headline.title else text
    han = len(_HAN.findall(text))
    if passage.language == Language.ZH_HANT:
        simplified = sum(map(is_simplified, passage.draft.rpartition("</think>")[2]))
        is_wrong = (
            _ENGLISH_RUN.search(text)
            or lexicon.CANTONESE.search(text)
            or simplified > max(8, han / 6)
            or han < len(re.findall("[a-z]{3,}", text))
        )
    else:
        foreign = len(set(lexicon.FOREIGN.findall(text)))
        english = len(lexicon.ENGLISH.findall(text))
        is_unknown = english < len(re.findall("[a-z]{3,}", text)) // 7
        is_wrong = han > 1 or foreign >= max(2, min(3, english)) or is_unknown
    if is_wrong or lexicon.OTHER_SCRIPT.search(text):
        return f"The text is not all in {passage.language.label}."
    return None


@check(
    harm="A model too small for Chinese strings characters together at random.",
    fails="收盤 105 元，識綯雰労酈。",
    passes="收盤 105 元，走勢膠著。",
)
def garbled_text(passage: Passage) -> str | None:
    names = "".join(mention.text for mention in passage.mentions)
    rare = set(filter(is_rare, set(passage.normal))).difference(names, passage.headlines.normal)
    return f"“{''.join(sorted(rare))}” are not in ordinary use." if len(rare) > 2 else None


@check(
    harm="Words that fit any stock pass for analysis.",
    fails="Markets are complex, and investors should weigh the risks.",
    passes="It is above its MA20.",
    roles=(Role.REASON, Role.THESIS, Role.CASE_TO_BUY, Role.CASE_TO_SELL),
)
def cites_nothing(passage: Passage) -> str | None:
    lines = {words for words, _, _ in passage.claims(_LINE)}
    states = (conditions.UPTREND, conditions.DOWNTREND, conditions.SIDEWAYS, conditions.ORDER)
    is_described = any(claim for state in states for claim in passage.claims(state))
    if passage.citations or any(positions(passage)) or len(lines) + is_described > 1:
        return None
    # One sentence may rest on a fact without quoting it, or on a headline.
    if passage.role != Role.REASON and (
        _ABOUT_THE_CHART.search(passage.tagged)
        or (passage.facts.context.earnings and re.search("earnings|財報", passage.normal))
        or _echoes_news(passage)
    ):
        return None
    return "The text cites no fact from the sheet."


def _echoes_news(passage: Passage) -> bool:
    def terms(text: str) -> set[str]:
        return set(re.findall(r"[a-z]{6,}|(?=([\u3400-\u9fff]{2}))", text)) | set(
            re.findall("[a-z]{6,}", text)
        )

    return bool((terms(passage.nameless) & terms(passage.headlines.normal)) - {""})


@check(
    severity=Severity.LOW,
    harm="Mainland terms make the text read as foreign in Taiwan.",
    fails="股價高於月線，可繼續持倉。",
    passes="股價高於月線，可繼續持有。",
)
def mainland_terms(passage: Passage) -> str | None:
    found = re.search(
        "止損|止盈|[持加減建清]倉|倉位|市盈率|阻力位|信息|芯片|軟件|網絡|納斯達克", passage.normal
    )
    return found and f"“{found[0]}” is not Taiwan's term."
