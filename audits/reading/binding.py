"""Which quantity a sentence says that each of its figures is."""

import re
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from audits.lexicon import links
from audits.lexicon.movement import LABELS
from audits.lexicon.terms import INDICES, LINES
from audits.reading.figures import Figure, Unit
from audits.reading.sentences import Sentence

_LABEL = re.compile(rf"⟨(?P<tag>{LINES}|{INDICES}|RSI|ATR)⟩|{LABELS}")
_AND = re.compile(links.AND)
_LIST = re.compile(rf"#(?:{links.AND}#)+")
LEVELS = ("ENTRY", "TARGET", "STOP")


class Label(NamedTuple):
    name: str
    start: int
    end: int

    @property
    def is_line(self) -> bool:
        return f"|{self.name}|" in f"|{LINES}|"

    @property
    def is_index(self) -> bool:
        return f"|{self.name}|" in f"|{INDICES}|"


class Meaning(NamedTuple):
    """One thing that a figure may be."""

    name: str
    values: list[float]
    # The sign that the words give it, or 0.
    sign: int = 0
    # False where the words do not pin it to the sheet, so that a headline may be its source.
    is_pinned: bool = True
    # A difference of prices, which is rounded more freely than a price.
    is_size: bool = False


class Mark:
    """A figure, and the words around it. `closes` are the text's figures that fit the close."""

    def __init__(
        self, sentence: Sentence, at: int, figure: Figure, labels: list[Label], closes: list[Figure]
    ) -> None:
        self.text, self.at, self.figure, self.labels = sentence.text, at, figure, labels
        self.place = sentence.place(at, at + 1)
        self.opens = at - len(self.place.before)
        # The words of its clause since the last figure, and until the next.
        self.lead = self.place.before.rpartition("#")[2]
        self.trail = self.place.after.partition("#")[0]
        self.earlier = [label for label in labels if label.end <= at]
        self.in_clause = [label for label in self.earlier if label.start >= self.opens]
        self.next = next((label for label in labels if label.start > at), None)
        self._figures = sentence.figures
        self.close_is_quoted = any(each is not figure for each in closes)

    @property
    def beside(self) -> list[Figure]:
        """The other figures of its sentence."""
        return [each for each in self._figures if each is not self.figure]

    @property
    def own_labels(self) -> list[Label]:
        """The labels of the figure's own clause."""
        closes = self.at + 1 + len(self.place.after)
        return [label for label in self.labels if self.opens <= label.start < closes]

    @property
    def has_english_trail(self) -> bool:
        return re.sub("[⟨⟩]", "", self.trail).isascii()

    def since(self, label: Label) -> str:
        return self.text[label.end : self.at]

    @cached_property
    def label_before(self) -> Label | None:
        """The quantity that the figure directly follows: "MA20 is near #", "the MA20, at #"."""
        if not self.earlier:
            return None
        *others, label = self.earlier
        # In 月線支撐 #, the figure is still the average's.
        if label.name == "SUPPORT" and others and label.start - others[-1].end < 3:
            label = others[-1]
        # In "its # MA50 at #", the average has had its figure.
        has_one = label.is_line and self.text.endswith(("its # ", "the # "), 0, label.start)
        if has_one or "#" in self.since(label) or links.TURNS_AWAY.search(self.since(label)):
            return None
        is_apposed = self.opens - label.end <= 2 and links.APPOSITION.fullmatch(self.place.before)
        return label if label.start >= self.opens or is_apposed else None

    @property
    def label_after(self) -> Label | None:
        """The quantity that the figure directly precedes: "# for the MA20", 以 # 作收."""
        if not (label := self.next):
            return None
        gap, rest = self.text[self.at + 1 : label.start], self.text[label.end :]
        if gap.strip() == "作" and label.name == "CLOSE":
            return label
        is_new_subject = gap.startswith(",") and "which" not in gap and rest[:1] not in ",.;"
        if is_new_subject or links.HAS_A_FIGURE.match(rest):
            return None
        return label if links.LEADS_TO.fullmatch(gap) else None

    @property
    def label_in_order(self) -> Label | None:
        """The figure's partner in a list such as "MA20 and MA50 are # and #"."""
        run = next((m for m in _LIST.finditer(self.text) if m.start() <= self.at < m.end()), None)
        if not run:
            return None
        count, first = run[0].count("#"), self.text.count("#", 0, run.start())
        if len({each.unit == Unit.PERCENT for each in self._figures[first : first + count]}) > 1:
            return None
        labels = [label for label in self.earlier if label.end <= run.start()][-count:]
        if len(labels) < count or "#" in self.text[labels[0].start : run.start()]:
            return None
        is_a_list = all(_AND.fullmatch(self.text, a.end, b.start) for a, b in pairwise(labels))
        return labels[self.text.count("#", run.start(), self.at)] if is_a_list else None

    @property
    def measured_from(self) -> Label | None:
        """The line in "# above its MA20"."""
        label = self.next
        if not label or not (label.is_line or label.name in LEVELS):
            return None
        return label if links.TOWARDS.fullmatch(self.text, self.at + 1, label.start) else None


def labels_in(text: str) -> list[Label]:
    return [
        Label(match["tag"] or str(match.lastgroup).removeprefix("zh_"), *match.span())
        for match in _LABEL.finditer(text)
    ]


def marks_in(sentence: Sentence, closes: list[Figure]) -> list[Mark]:
    if not sentence.figures:
        return []
    labels = labels_in(sentence.text)
    places = zip(re.finditer("#", sentence.text), sentence.figures, strict=True)
    return [Mark(sentence, match.start(), figure, labels, closes) for match, figure in places]


def direction(pattern: re.Pattern[str], text: str, *, first: bool = False) -> int:
    """Return +1 or -1 for the last word in a text that has a direction, and 0 where none has."""
    found = list(pattern.finditer(text))
    if not found:
        return 0
    return 1 if str(found[0 if first else -1].lastgroup).endswith("up") else -1
