"""What a sum of money may be when it is no price: a change, a gap or a day's usual range."""

from audits.lexicon import links
from audits.lexicon.movement import MOVE
from audits.reading.binding import Mark, Meaning
from audits.reading.percentages import over_period
from audits.reading.quantities import Quantities


def is_a_move(mark: Mark) -> bool:
    """Read "added #", "a # drop" and 下跌 # as the size of a change."""
    verbs = MOVE.finditer(mark.lead)
    follows_verb = any(links.SIZE_LINK.fullmatch(mark.lead, verb.end()) for verb in verbs)
    if mark.figure.sign or follows_verb:
        return True
    # "The MA20 is about # lower" places a line.
    follows_line = any(label.is_line for label in mark.earlier[-1:])
    if follows_line and links.HIGHER_OR_LOWER.match(mark.trail):
        return False
    is_english = mark.has_english_trail and not links.ARRIVES.search(mark.lead)
    return is_english and bool(
        MOVE.match(mark.trail.lstrip()) or links.IS_THE_MOVE.match(mark.trail)
    )


def of_size(mark: Mark, sheet: Quantities) -> list[Meaning]:
    """Return the changes, then the gaps between the lines named, then the ATR."""
    is_moved = is_a_move(mark)
    # "Fell # short of the MA20" is a gap, but a move beside no line is a move.
    gaps = sheet.gaps_among(each.name for each in (mark.own_labels if is_moved else mark.labels))
    found = [Meaning("GAP", gaps)]
    if not (gaps and links.SPANS.search(mark.lead)):
        found = over_period(mark, sheet.changes) + found
        if not is_moved or links.AS_A_RULE.search(mark.place.before + mark.trail):
            found.append(Meaning("ATR", sheet.atr))
    return [each._replace(is_size=True) for each in found]
