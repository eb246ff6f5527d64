"""What can be read from a text without its fact sheet."""

import re
from functools import cached_property

from audits.lexicon.terms import DATE, LINES, tag_terms
from audits.reading.numerals import fold, with_digits
from audits.reading.sentences import Sentence, split_sentences

# Far longer than a card's text should be. The rest is not read, so a review's cost is bounded.
MAX_LENGTH = 1_500
_MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec"
_RESERVED = str.maketrans("", "", "#⟨⟩")
_ADDRESS = re.compile(r"https?://[!-~]*[\w/]", re.ASCII)
_QUANTITY = re.compile(rf"⟨(?:{LINES}|RSI|ATR|USUAL)⟩")


class Prose:
    def __init__(self, text: str) -> None:
        self.text = text
        self.cased = fold(text[:MAX_LENGTH])[:MAX_LENGTH]
        self.normal = self.cased.lower()

    @property
    def nameless(self) -> str:
        return self.normal

    @cached_property
    def spelled(self) -> str:
        return with_digits(_ADDRESS.sub("", self.nameless).translate(_RESERVED))

    @cached_property
    def tagged(self) -> str:
        return tag_terms(self.spelled)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return split_sentences(self.tagged)

    @cached_property
    def days(self) -> list[tuple[int, int]]:
        """The month and day of each ⟨DATE⟩, in order."""
        days = []
        for match in DATE.finditer(self.spelled) if "⟨DATE⟩" in self.tagged else ():
            parts = {name[0]: value for name, value in match.groupdict().items() if value}
            month = parts["m"]
            number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) // 3 + 1
            days.append((number, int(parts["d"])))
        return days

    @property
    def facts_cited(self) -> int:
        """Count the distinct figures, or the distinct quantities named where those are more."""
        figures = {figure.value for sentence in self.sentences for figure in sentence.figures}
        return max(len(figures), len(set(_QUANTITY.findall(self.tagged))))
