"""Holding each figure of a text against the fact that it is said to be."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from audits.reading.binding import Mark, Meaning, marks_in
from audits.reading.doubt import is_in_doubt
from audits.reading.figures import Figure, Unit
from audits.reading.meanings import meanings
from audits.reading.prose import Prose
from audits.reading.quantities import Quantities
from audits.reading.sentences import Sentence

# `too_long` stops a text with more.
MAX_FIGURES = 60


class Finding(Enum):
    RIGHT = auto()
    IN_DOUBT = auto()
    WRONG_SIGN = auto()
    NOT_THE_CLOSE = auto()
    MISNAMED = auto()
    INVENTED = auto()


class Citation(NamedTuple):
    figure: Figure
    finding: Finding
    meaning: Meaning
    clause: str


def cite(sentences: Sequence[Sentence], sheet: Quantities, headlines: Prose) -> list[Citation]:
    figures = (figure for sentence in sentences for figure in sentence.figures)
    closes = [each for each in figures if each.unit != Unit.PERCENT and each.fits(sheet.close)]
    marks = ((sentence, mark) for sentence in sentences for mark in marks_in(sentence, closes))
    citations = []
    for sentence, mark in islice(marks, MAX_FIGURES):
        finding, meaning = _judge(mark, meanings(mark, sheet), sheet, headlines)
        clause = "" if finding == Finding.RIGHT else sentence.quote(mark.at, mark.at + 1)
        citations.append(Citation(mark.figure, finding, meaning, clause))
    return _with_doubts(citations, sheet)


def _with_doubts(citations: list[Citation], sheet: Quantities) -> list[Citation]:
    """A text that has a price right once is hardly giving its name to another true price."""
    prices = (each for each in citations if each.figure.unit != Unit.PERCENT)
    right = {each.meaning.name for each in prices if each.finding == Finding.RIGHT}
    return [
        each._replace(finding=Finding.IN_DOUBT)
        if each.finding in (Finding.MISNAMED, Finding.NOT_THE_CLOSE)
        and each.figure.unit != Unit.PERCENT
        and each.meaning.name in right & {"CLOSE", "MA20", "MA50"}
        and any(map(each.figure.fits, sheet.prices))
        else each
        for each in citations
    ]


def _judge(
    mark: Mark, possible: list[Meaning], sheet: Quantities, headlines: Prose
) -> tuple[Finding, Meaning]:
    figure = mark.figure
    fitting = [
        (each, value)
        for each in possible
        for value in each.values
        if figure.fits(value, is_size=each.is_size)
    ]
    for meaning, value in fitting:
        # Words and a sign must both be right: "fell +0.4%" is wrong either way.
        if value * figure.sign >= 0 and value * meaning.sign >= 0:
            return Finding.RIGHT, meaning
    first = possible[0]
    if fitting:
        return Finding.WRONG_SIGN, fitting[0][0]._replace(values=[fitting[0][1]])
    if not first.is_pinned and _is_in(headlines, figure):
        return Finding.RIGHT, first
    if is_in_doubt(mark, first, sheet):
        return Finding.IN_DOUBT, first
    if first.name == "CLOSE":
        return Finding.NOT_THE_CLOSE, first
    elsewhere = sheet.prices + sheet.rsi + sheet.volume + sheet.atr
    if figure.unit == Unit.PERCENT:
        elsewhere = sheet.returns["DAY"] + sheet.returns["WEEK"] + sheet.distances("MA")
    return Finding.MISNAMED if any(map(figure.fits, elsewhere)) else Finding.INVENTED, first


def _is_in(headlines: Prose, figure: Figure) -> bool:
    return any(
        (each.unit == Unit.PERCENT) == (figure.unit == Unit.PERCENT) and figure.fits(each.value)
        for sentence in headlines.sentences
        for each in sentence.figures
    )
