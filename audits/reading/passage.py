"""One text in its place: on a card or an evidence page, beside a fact sheet."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from audits.companies import Directory, Mention
from audits.lexicon.terms import OWN_NAME, as_today
from audits.reading.citations import Citation, cite
from audits.reading.prose import Prose
from audits.reading.quantities import Quantities
from audits.reading.sentences import Place, Sentence
from audits.values import Role
from markets.facts import FactSheet
from markets.terms import Action, Language

# A ticker that is part of something else: the MA of MA20, or a price of NT$2330.
_NOT_A_NAME = re.compile(r"(?<=[$.])|(?<=\d,)|\d+ ?[元塊]|\d+\.\d|MA ?\d")

# Some twenty texts are read against each sheet.
_read_headlines = lru_cache(maxsize=64)(Prose)


class Passage(Prose):
    def __init__(
        self,
        text: str,
        *,
        draft: str,
        was_cut: bool,
        role: Role,
        facts: FactSheet,
        language: Language,
        action: Action | None,
        directory: Directory,
    ) -> None:
        super().__init__(text)
        self.draft = draft
        self.was_cut = was_cut
        self.role = role
        self.facts = facts
        self.language = language
        self.action = action
        self.directory = directory

    @cached_property
    def mentions(self) -> list[Mention]:
        found = self.directory.mentions(self.cased, self.facts)
        return [each for each in found if not _NOT_A_NAME.match(self.cased, each.start)]

    @property
    def names_its_own(self) -> bool:
        return any(mention.is_own for mention in self.mentions)

    @cached_property
    def nameless(self) -> str:
        """The text without the instrument's own name, whose words and digits claim nothing.

        The edition's own weekday reads as today.
        """
        text = self.cased.replace(OWN_NAME, " ")
        for mention in reversed(self.mentions):
            if mention.is_own:
                text = f"{text[: mention.start]}{OWN_NAME}{text[mention.end :]}"
        return as_today(text.lower(), self.facts.edition_date)

    @cached_property
    def headlines(self) -> Prose:
        return _read_headlines("; ".join(item.title for item in self.facts.context.headlines))

    @cached_property
    def quantities(self) -> Quantities:
        return Quantities(self.facts, self.action)

    @cached_property
    def citations(self) -> list[Citation]:
        return cite(self.sentences, self.quantities, self.headlines)

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[Sentence, re.Match[str], Place]]:
        for sentence in self.sentences:
            for match in pattern.finditer(sentence.text):
                yield sentence, match, sentence.place(*match.span())

    @property
    def is_a_risk(self) -> bool:
        return self.role in (Role.RISK, Role.KEY_RISK)

    def states(self, place: Place) -> bool:
        """Say whether a clause asserts. A risk is something that may happen, unless it says so."""
        return place.is_stated and (place.is_pinned or not self.is_a_risk)

    def claims(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, str, Place]]:
        """Yield the words, the clause and the place of each match that the text asserts."""
        for sentence, match, place in self.find(pattern):
            if self.states(place):
                yield match[0], sentence.quote(*match.span()), place
