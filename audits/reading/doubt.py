"""Figures that fit no reading of their sentence, yet give no ground to call the text false."""

from audits.lexicon import links
from audits.lexicon.movement import MOVE
from audits.reading.binding import Mark, Meaning, direction
from audits.reading.figures import Unit
from audits.reading.firmness import has_another_reading
from audits.reading.landmarks import is_a_landmark
from audits.reading.quantities import Quantities
from audits.reading.sizes import of_size

# A sum of money under this share of the close is a difference, and no price.
LARGEST_SIZE = 0.25
_PERIODS = (20, 50)


def is_in_doubt(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Say whether a figure is no claim about the stock, or is true on another reading."""
    if _is_an_example(mark) or _is_a_count(mark, reading) or is_a_landmark(mark, sheet):
        return True
    if _is_a_true_bound(mark, reading, sheet) or _is_the_way_to_a_mark(mark, sheet):
        return True
    return has_another_reading(mark, reading, sheet)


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


def _is_the_way_to_a_mark(mark: Mark, sheet: Quantities) -> bool:
    """Read "RSI is 9 points short of 70"."""
    figure = mark.figure
    is_points = figure.unit == Unit.BARE and "⟨RSI⟩" in mark.text and links.POINTS.match(mark.trail)
    gaps = (rsi - level for rsi in sheet.rsi for level in (30, 50, 70))
    return bool(is_points) and any(map(figure.is_about, gaps))


def _is_a_count(mark: Mark, reading: Meaning) -> bool:
    """Read "500 large companies", "a score from 0 to 100", and "# for 20 days and # for 50"."""
    figure = mark.figure
    if figure.unit != Unit.BARE or reading.name not in ("PRICE", "INDEX"):
        return False
    is_a_scale = figure.value in (0, 100) and links.SCALE.search(mark.text)
    is_a_period = figure.value in _PERIODS and figure.step == 1 and "⟨SPAN⟩" in mark.text
    return bool(is_a_scale or is_a_period or links.CONSTITUENTS.match(mark.trail))


def _is_a_true_bound(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Read "within 3% of its high" and 跌逾一成, which hold however far the fact is inside."""
    figure, side = mark.figure, direction(links.BOUND, f"{mark.lead}#{mark.trail[:3]}")
    if figure.unit == Unit.PRICE and figure.value < sheet.close * LARGEST_SIZE:
        gaps = sheet.gaps_among(label.name for label in mark.own_labels)
        sizes = gaps or [size for each in of_size(mark, sheet) for size in each.values]
        return any((abs(size) - figure.value) * side > 0 for size in sizes)
    values = reading.values
    if links.SPANS.search(mark.lead) and not any(label.is_line for label in mark.own_labels):
        values = values + sheet.distances("MAS")
    return (
        figure.unit == Unit.PERCENT
        and figure.value % 0.5 == 0
        and any((abs(v) - figure.value) * side > 0 <= v * reading.sign for v in values)
    )
