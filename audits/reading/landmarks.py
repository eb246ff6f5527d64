"""Round numbers, which people give to say roughly where a price is."""

from audits.lexicon import links
from audits.lexicon.movement import SIDE
from audits.reading.binding import Mark, direction
from audits.reading.figures import Hedge, Unit
from audits.reading.quantities import Quantities

# How far from a price a round number may be: one that is called so, one that the price is said
# to be above or below, and one that it is said to be about.
CALLED_ROUND, BESIDE, ABOUT = 0.25, 0.05, 0.02


def is_a_landmark(mark: Mark, sheet: Quantities) -> bool:
    """Read "the $300 mark", and "just short of $80" where that is true.

    A round number that is offered as a level to trade at is invented like any other.
    """
    figure = mark.figure
    is_whole = figure.unit in (Unit.PRICE, Unit.BARE) and figure.step >= 1 and figure.value >= 10
    if not is_whole or figure.value % max(10 ** (len(f"{figure.value:.0f}") - 2), 5):
        return False
    lines = (price for label in mark.in_clause for price in sheet.lines.get(label.name, []))
    excesses = [price / figure.value - 1 for price in (sheet.close, *lines)]
    is_stated = mark.place.is_stated and (mark.place.is_pinned or not mark.place.has_consequence)
    side = _side(mark) if is_stated else -_side(mark) * mark.place.is_plainly_denied
    if links.ROUND_NUMBER.search(f"{mark.lead}#{mark.trail}"):
        reach = CALLED_ROUND
    elif side:
        reach = BESIDE
    else:
        is_placed = figure.hedge == Hedge.ABOUT or links.HOVERS.search(mark.lead + mark.trail[:12])
        reach = ABOUT if is_placed and is_stated and not mark.label_before else -1
    return any(abs(excess) <= reach and excess * side >= 0 for excess in excesses)


def _side(mark: Mark) -> int:
    if links.BEYOND.match(mark.trail):
        return direction(SIDE, mark.trail[:3])
    last_words = mark.lead[-10:]
    return -1 if links.LOSES.search(last_words) else direction(SIDE, last_words)
