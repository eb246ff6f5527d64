"""A sentence with its quantities tagged and its figures lifted out, and the mood of its clauses."""

import re
from bisect import bisect_right
from typing import NamedTuple

from audits.lexicon import mood
from audits.reading.figures import FIGURE, Figure, read_figure

# Words further off than this are not looked at, which keeps an endless clause from costing more.
REACH = 160


class Place(NamedTuple):
    """The words around a match, within its clause and beyond it."""

    earlier: str
    before: str
    after: str
    later: str
    is_asked: bool

    @property
    def words(self) -> str:
        return f"{self.earlier}{self.before} {self.after}{self.later}"

    @property
    def is_denied(self) -> bool:
        return bool(mood.NEGATION.search(self.before))

    @property
    def is_plainly_denied(self) -> bool:
        """Say whether "is still not" or 尚未 turns a claim round, with no condition in sight."""
        if not (denial := mood.PLAIN_DENIAL.search(self.before)):
            return False
        rest = self._replace(before=self.before[: denial.start()])
        return rest.is_stated and not mood.WHILE.search(self.after)

    @property
    def is_conditional(self) -> bool:
        if mood.CONDITION.search(self.before):
            return True
        is_governed = mood.CONDITION.search(self.earlier)
        return bool(is_governed) and not mood.BACK_TO_FACT.search(self.earlier[-4:] + self.before)

    @property
    def is_unreal(self) -> bool:
        """Say whether the clause supposes or plans: 留意 RSI 已超買 and its like still state."""
        if self.is_conditional:
            return True
        words = self.before
        if mood.GOES_ON.match(words):
            words = f"{self.earlier[:-1].rpartition(',')[2]}, {words}"
        ends = [match.end() for match in mood.UNREAL.finditer(words)]
        return bool(ends) and not mood.ALREADY.search(words, ends[-1])

    @property
    def is_stated(self) -> bool:
        # "Heavy selling, or a weak close, would change the call."
        is_listed = not self.earlier and mood.OR_THEN.match(self.later)
        is_premise = (
            is_listed or mood.EN_THEN.search(self.after) or mood.THEN_SOON.match(self.after)
        )
        return not (
            self.is_denied
            or self.is_unreal
            or self.is_asked
            or mood.GENERALITY.search(f"{self.before} {self.after}")
            or (is_premise and not self.is_pinned)
        )

    @property
    def is_pinned(self) -> bool:
        return bool(mood.REAL.search(self.before))

    @property
    def has_consequence(self) -> bool:
        return bool(mood.THEN.search(self.after) or mood.THEN_NEXT.match(self.later, 1))


class Sentence:
    def __init__(self, tagged: str) -> None:
        self.figures: list[Figure] = []
        self.text = FIGURE.sub(self._lift, tagged.strip())
        self._breaks = [match.span() for match in mood.CLAUSE_END.finditer(self.text)]

    def _lift(self, match: re.Match[str]) -> str:
        if figure := read_figure(match):
            self.figures.append(figure)
            return "#"
        return match[0]

    def place(self, start: int, end: int) -> Place:
        index = bisect_right(self._breaks, start, key=lambda span: span[1])
        opens = self._breaks[index - 1][1] if index else 0
        closes = next((at for at, _ in self._breaks[index:] if at >= end), len(self.text))
        opens, closes = max(opens, start - REACH), min(closes, end + REACH)
        return Place(
            earlier=self.text[max(0, opens - REACH) : opens],
            before=self.text[opens:start].lstrip(),
            after=self.text[end:closes],
            later=self.text[closes : closes + REACH],
            is_asked=self.text.endswith("?"),
        )

    def figure_at(self, position: int) -> Figure:
        return self.figures[self.text.count("#", 0, position)]

    def quote(self, start: int, end: int) -> str:
        """Return the clause around a match, with its figures back in place."""
        place = self.place(start, end)
        figures = iter(self.figures[self.text.count("#", 0, start - len(place.before)) :])
        clause = f"{place.before}{self.text[start:end]}{place.after}"
        clause = re.sub("#", lambda _: next(figures).written, clause)
        return re.sub("[⟨⟩]", "", clause.replace("⟨NAME⟩", "…")).strip(" .。;")[:120]


def split_sentences(tagged: str) -> list[Sentence]:
    return [Sentence(part) for part in mood.SENTENCE_END.split(tagged) if part.strip()]
