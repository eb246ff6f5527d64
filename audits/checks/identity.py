"""The check that a text is about this company."""

import re

from audits.companies import Mention
from audits.lexicon import names
from audits.reading.passage import Passage
from audits.registry import check
from audits.values import Role
from markets.terms import Kind


@check(
    harm="The analysis is of a company with a similar name or code.",
    fails="燈籠航空收盤 105 元。",
    passes="燈籠工業收盤 105 元。",
)
def other_company(passage: Passage) -> str | None:
    facts = passage.facts
    for mention in passage.mentions:
        if not mention.is_own and _takes_the_place(mention, passage):
            return f"The text is about {mention.text}, not {facts.name_in(passage.language)}."
    others = passage.directory.companies.keys()
    for match in names.CODE.finditer(passage.cased):
        is_other = match[1] in others and match[1] not in passage.directory.own_symbols(facts)
        if is_other and _stands_for_the_stock(match, passage):
            return f"The text gives the code {match[1]}, not {facts.symbol}."
    for match in names.TICKER_AS_SUBJECT.finditer(passage.cased):
        is_other = match[1] in others and match[1] not in passage.directory.own_symbols(facts)
        is_news = match[1].lower() in passage.headlines.normal
        if is_other and not (is_news or names.ABBREVIATION.fullmatch(match[1])):
            return f"The text is about {match[1]}, not {facts.symbol}."
    if stranger := _unlisted_ticker(passage) or _unlisted_subject(passage):
        return f"The text is about {stranger}, not {facts.name_in(passage.language)}."
    return None


def _unlisted_ticker(passage: Passage) -> str | None:
    """Return "Name (CODE)" where a reason gives neither its own name nor its own code."""
    if passage.role != Role.REASON or passage.names_its_own:
        return None
    codes = (match[1] for match in names.BRACKETED_TICKER.finditer(passage.cased))
    others = (code for code in codes if not names.ABBREVIATION.fullmatch(code))
    return next((code for code in others if code.lower() not in passage.headlines.normal), None)


def _unlisted_subject(passage: Passage) -> str | None:
    """Return the name that a stock's reason opens on, where the reason never gives its own."""
    facts, match = passage.facts, names.OPENS_ON_A_NAME.match(passage.cased)
    is_due = passage.role == Role.REASON and facts.kind == Kind.STOCK
    if not (match and is_due) or passage.names_its_own:
        return None
    if match["zh"]:
        # With no Chinese name on the sheet, the model has to supply one.
        is_a_stranger = facts.name_zh and match["zh"][0] != facts.name_zh[0]
        return match["zh"] if is_a_stranger else None
    words = match["en"].lower().split()
    is_ordinary = names.ORDINARY.issuperset(words) or re.search(r"\d", match["en"])
    is_short_form = match["en"].isupper() or (
        len(words) == 1 and not names.TOLD_PRICE.search(match[0])
    )
    return None if is_ordinary or is_short_form else match["en"]


def _stands_for_the_stock(code: re.Match[str], passage: Passage) -> bool:
    """Tell its ticker from a peer's, an abbreviation, and a price in brackets."""
    owner = next((m for m in passage.mentions if 0 <= code.start() - m.end <= 1), None)
    if names.ABBREVIATION.fullmatch(code[1]) or (owner and not owner.is_own):
        return False
    is_a_fact = any(str(value).startswith(code[1]) for _, value in passage.facts)
    return bool(owner or code.start() < 24) and not is_a_fact


def _takes_the_place(mention: Mention, passage: Passage) -> bool:
    before, after = passage.cased[: mention.start].lower(), passage.cased[mention.end :].lower()
    is_subject = bool(names.IS_SUBJECT.match(after))
    if not (mention.is_distinct or _is_meant(mention, before, passage, is_subject=is_subject)):
        return False
    clause = re.split(r"[,.;] |。", before)[-1] + re.split(r"[,.;。]", after)[0]
    if names.IS_BACKDROP.search(clause) or mention.text.lower() in passage.headlines.normal:
        return False
    leads = not before or before.endswith((". ", "。", ";"))
    # Any English word has a capital at the start of a sentence.
    is_plainly_a_name = not (leads and re.fullmatch("[A-Z][a-z-]+", mention.text))
    if passage.names_its_own:
        return is_subject and ((leads and is_plainly_a_name) or bool(names.IS_QUOTED.match(after)))
    return is_subject or is_plainly_a_name or after.startswith((",", ":", " ("))


def _is_meant(mention: Mention, before: str, passage: Passage, *, is_subject: bool) -> bool:
    """Say whether a short or partial name is a name here, and not characters side by side."""
    if not (mention.text.isascii() or names.OPENS_A_NAME.search(before[-4:])):
        return False
    # A reason names its stock, so one that does not is read with more suspicion than a seat's note.
    return is_subject or (passage.role == Role.REASON and bool(names.INTRODUCES.search(before)))
