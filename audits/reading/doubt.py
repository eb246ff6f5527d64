"""Figures that fit no reading of their sentence, yet give no ground to call the text false."""

from collections.abc import Iterator
from itertools import permutations

from audits.lexicon import links
from audits.lexicon.movement import MOVE, SIDE
from audits.reading.binding import Mark, Meaning, direction
from audits.reading.figures import Unit
from audits.reading.quantities import Quantities

# How far from the close a round number may be, and still be a landmark on its chart.
LANDMARK_REACH = 0.25
# The share of the close within which a price is next to it, and under which a sum is a gap.
NEARBY = 0.05
_PERIODS = (20, 50)


def is_in_doubt(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Say whether a figure is no claim about the stock, or is true on another reading."""
    if _is_an_example(mark) or _is_a_count(mark, reading) or _is_a_landmark(mark, reading, sheet):
        return True
    if _is_a_true_bound(mark, reading, sheet) or _is_a_move_in_passing(mark, reading, sheet):
        return True
    return not _is_bound(mark, reading) and any(map(mark.figure.fits, _derived(mark, sheet)))


def _is_an_example(mark: Mark) -> bool:
    """Read "a 5% pullback would be normal", and 單一持股別超過資產的 10%."""
    figure, place = mark.figure, mark.place
    if figure.unit != Unit.PERCENT or (figure.step < 1 and figure.value % 1 != 0.5):
        return False
    clause = f"{place.before}#{place.after}"
    if links.OF_A_PORTFOLIO.search(clause) and not MOVE.search(clause):
        return True
    is_supposed = place.is_conditional or links.SUPPOSES.search(clause)
    return bool(is_supposed) and not links.AS_IT_WAS.search(clause)


def _is_a_count(mark: Mark, reading: Meaning) -> bool:
    """Read "it holds 500 large companies", which no sheet can confirm or deny."""
    is_unnamed = mark.figure.unit == Unit.BARE and reading.name == "PRICE"
    return is_unnamed and bool(links.CONSTITUENTS.match(mark.trail))


def _is_a_move_in_passing(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Read "the week ended badly, with a # drop", which may be its last session's."""
    if reading.name != "WEEK" or _is_bound(mark, reading) or not links.IN_PASSING.search(mark.lead):
        return False
    changes = sheet.returns if mark.figure.unit == Unit.PERCENT else sheet.changes
    sign = mark.figure.sign or reading.sign
    return any(mark.figure.fits(each) and each * sign >= 0 for each in changes["DAY"])


def _is_a_true_bound(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Read "within 3% of its high" and 跌逾一成, which hold however far the fact is inside."""
    figure, side = mark.figure, direction(links.BOUND, f"{mark.lead}#{mark.trail[:3]}")
    if figure.unit == Unit.PRICE and figure.value < sheet.close * NEARBY:
        lines = (label.name for label in mark.labels if label.is_line)
        return any((abs(gap) - figure.value) * side > 0 for n in lines for gap in sheet.gaps(n))
    return (
        figure.unit == Unit.PERCENT
        and figure.step >= 1
        and any((abs(v) - figure.value) * side > 0 <= v * reading.sign for v in reading.values)
    )


def _is_a_landmark(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Read "the $300 mark" and 千元關卡, and the 50 of "# for 20 days and # for 50"."""
    figure = mark.figure
    if figure.unit == Unit.BARE and figure.value in _PERIODS and figure.step == 1:
        return reading.name == "PRICE" and "⟨SPAN⟩" in mark.text
    is_round = figure.value >= 10 and figure.value % (50 if figure.value > 200 else 5) == 0
    is_near = abs(figure.value - sheet.close) <= sheet.close * LANDMARK_REACH
    is_named = links.ROUND_NUMBER.search(f"{mark.lead}#{mark.trail}")
    is_meant = bool(is_named) or _is_just_passed(mark, reading, sheet)
    return figure.unit != Unit.PERCENT and is_round and is_near and is_meant


def _is_just_passed(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Read "back over $1,000", where that is true and the figure is given no other name."""
    if reading.name != "PRICE" or not mark.place.is_stated or mark.label_before or mark.label_after:
        return False
    excess = (sheet.close - mark.figure.value) * direction(SIDE, mark.lead[-10:])
    return 0 < excess <= sheet.close * NEARBY


def _is_bound(mark: Mark, reading: Meaning) -> bool:
    """Say whether the words beside the figure leave no doubt of what it is meant to be."""
    if links.SPANS.search(mark.lead) or not reading.is_pinned or reading.name == "PRICE":
        return False
    if reading.name in ("DAY", "WEEK"):
        return f"⟨{reading.name}⟩" in mark.lead + links.NEXT_THOUGHT.split(mark.trail)[0]
    if mark.figure.unit == Unit.PERCENT:
        return bool(mark.in_clause or mark.measured_from)
    return True


def _derived(mark: Mark, sheet: Quantities) -> Iterator[float]:
    """Yield what follows from the quantities that the figure's sentence names."""
    is_percent = mark.figure.unit == Unit.PERCENT
    if not (is_percent or links.A_DIFFERENCE.search(mark.place.before + mark.trail)):
        return
    changes = sheet.returns if is_percent else sheet.changes
    sign = mark.figure.sign or direction(MOVE, mark.lead)
    for period, values in changes.items():
        if f"⟨{period}⟩" in mark.text:
            yield from (value for value in values if value * sign >= 0)
    named = {label.name for label in mark.labels if label.is_line} | {"CLOSE"}
    prices = {price for name in named for price in sheet.lines.get(name, []) if price}
    for one, other in permutations(prices, 2):
        yield (one / other - 1) * 100 if is_percent else one - other
        if links.MIDDLE.search(mark.lead + mark.trail):
            yield (one + other) / 2
