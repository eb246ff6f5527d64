"""Round numbers, which people give to say roughly where a price is."""

from audits.lexicon import links
from audits.reading.binding import Mark, Meaning
from audits.reading.figures import Unit
from audits.reading.quantities import Quantities
from audits.reading.sizes import is_a_move

# How far from the close a round number may be: one that is called so, and one that a statement
# sets the close against. Any other must be a fact that is rounded to two digits.
CALLED_ROUND, NEARBY, ROUNDED = 0.25, 0.05, 0.02


def is_a_landmark(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Read "the $300 mark", 千元關卡 and "just short of $80". No round support or target passes."""
    figure = mark.figure
    is_whole = figure.unit in (Unit.PRICE, Unit.BARE) and figure.step >= 1 and figure.value >= 10
    if not (is_whole and sheet.close):
        return False
    second_digit = 10 ** (len(f"{figure.value:.0f}") - 2)
    if figure.value % max(second_digit, 5):
        return False
    distance = abs(figure.value / sheet.close - 1)
    if links.ROUND_NUMBER.search(f"{mark.lead}#{mark.trail}"):
        return distance <= CALLED_ROUND
    if (figure.unit == Unit.BARE and figure.value % 100) or _is_given_a_name(mark, reading):
        return False
    if mark.place.is_stated and figure.value % (second_digit * 5) == 0 and distance <= NEARBY:
        return True
    lines = (price for label in mark.labels for price in sheet.lines.get(label.name, []))
    return any(abs(figure.value - price) <= price * ROUNDED for price in (sheet.close, *lines))


def _is_given_a_name(mark: Mark, reading: Meaning) -> bool:
    if links.BEYOND.match(mark.trail):
        return False
    is_labelled = any(
        each and each.name != "CLOSE" for each in (mark.label_before, mark.label_after)
    )
    return is_labelled or not (reading.name == "PRICE" or is_a_move(mark))
