"""The check that a text is about this company."""

import re

from audits.companies import Mention
from audits.lexicon import names
from audits.reading.passage import Passage
from audits.registry import check
from audits.values import Role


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
    return None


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
