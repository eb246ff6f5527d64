"""Whether the words beside a figure leave no doubt of what it is meant to be.

Only a short list of plain phrasings does. Any other reading is a guess, and a guess is no ground
to reject a figure that is true of the sheet in some way that its sentence allows.
"""

from collections.abc import Iterator

from audits.lexicon import links, plain
from audits.reading.binding import Mark, Meaning
from audits.reading.figures import Hedge, Unit
from audits.reading.meanings import RSI_MARKS
from audits.reading.percentages import open_periods, way_of_move
from audits.reading.quantities import Quantities
from audits.reading.sizes import is_a_move, of_size

# How near to one of its customary marks the RSI must be, for a loose phrase to give the mark.
AT_THE_MARK = 2.5


def has_another_reading(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    if reading.name in ("REVENUE", "FLOWS") or not sheet.close:
        return False
    if _is_the_subjects(mark, reading, sheet):
        return True
    if _is_firm(mark, reading):
        return False
    if mark.figure.unit == Unit.PERCENT:
        return any(map(mark.figure.fits, _percentages(mark, sheet)))
    if mark.figure.unit == Unit.PRICE and any(map(mark.figure.is_about, _sizes(mark, sheet))):
        return True
    # The lower end of a range is rounded down.
    is_cut = _opens_a_range(mark) and any(int(each) == mark.figure.value for each in sheet.prices)
    return is_cut or any(map(mark.figure.fits, _levels(mark, reading, sheet)))


def _is_the_subjects(mark: Mark, reading: Meaning, sheet: Quantities) -> bool:
    """Read "it is between its averages at #", and "RSI settled at #"."""
    if reading.name == "CLOSE":
        return "⟨RSI⟩" in mark.lead and any(map(mark.figure.fits, sheet.rsi))
    label = mark.label_before
    if not label or mark.close_is_quoted or not plain.AT.fullmatch(mark.since(label)):
        return False
    return bool(plain.GOVERNS.search(mark.text, 0, label.start)) and mark.figure.fits(sheet.close)


def _is_firm(mark: Mark, reading: Meaning) -> bool:
    is_a_gap = links.SPANS.search(mark.lead) or (
        links.FALLS_SHORT.match(mark.trail) and not mark.measured_from
    )
    if is_a_gap or not reading.is_pinned or reading.name == "PRICE":
        return False
    if reading.name in ("DAY", "WEEK", "SPAN"):
        return _is_of_period(mark, reading.name)
    if mark.figure.unit != Unit.PERCENT:
        return _is_a_value(mark, reading.name)
    if reading.name == "VOLUME":
        return bool(links.OF_USUAL_VOLUME.match(mark.trail))
    return bool(mark.measured_from) or any(
        label.name == reading.name and plain.CLOSE_BY.fullmatch(mark.since(label))
        for label in mark.in_clause
    )


def _is_a_value(mark: Mark, name: str) -> bool:
    if _opens_a_range(mark) or (name == "RSI" and mark.figure.hedge != Hedge.NONE):
        return False
    # 收盤回到 # 才轉多 is of another close than the one that the text has given.
    if name == "CLOSE" and mark.close_is_quoted and mark.place.has_consequence:
        return False
    label = mark.label_before
    return not label or bool(plain.IS_ITS_VALUE.search(mark.since(label)))


def _opens_a_range(mark: Mark) -> bool:
    is_between = "between" in mark.lead or "and" not in mark.trail
    return is_between and "#" in mark.place.after and bool(links.UP_TO.fullmatch(mark.trail))


def _is_of_period(mark: Mark, period: str) -> bool:
    before = plain.PERIOD_BEFORE.search(mark.place.before)
    after = plain.PERIOD_AFTER.match(mark.trail)
    # "Over five sessions, it fell #", but not "the week ended badly, with a # drop".
    is_apart = "#" in mark.place.before or links.NEW_PHRASE.search(mark.lead)
    opening = None if is_apart else plain.PERIOD_OPENS.fullmatch(mark.place.earlier)
    return any(found and found["period"] == period for found in (before, after, opening))


def _moves(mark: Mark, by_period: dict[str, list[float]]) -> Iterator[float]:
    """Yield the changes of either period that go the way of the nearest verb."""
    sign = mark.figure.sign or way_of_move(mark)
    return (value for each in open_periods(mark) for value in by_period[each] if value * sign >= 0)


def _percentages(mark: Mark, sheet: Quantities) -> Iterator[float]:
    names = {label.name for label in mark.labels}
    if not any(label.is_line for label in mark.labels) and links.FALLS_SHORT.match(mark.trail):
        names.add("MAS")
    yield from _moves(mark, sheet.returns)
    is_moved = is_a_move(mark)
    if not is_moved or links.FROM_SOMEWHERE.search(mark.text):
        yield from ((one / other - 1) * 100 for one, other in sheet.pairs(names))
    if is_moved:
        return
    if "VOLUME" in names:
        yield from (share * 100 for ratio in sheet.volume for share in (ratio, ratio - 1))
    if links.SWING.search(mark.text):
        yield from (atr / sheet.close * 100 for atr in sheet.atr)


def _sizes(mark: Mark, sheet: Quantities) -> Iterator[float]:
    usual = of_size(mark, sheet)
    yield from (size for each in usual if each.name in ("GAP", "ATR") for size in each.values)
    if not links.SPANS.search(mark.lead):
        yield from _moves(mark, sheet.changes)
    if is_a_move(mark) and mark.place.is_stated and not links.SUPPOSES.search(mark.lead):
        return
    if not any(label.is_line for label in mark.own_labels):
        yield from (*sheet.gaps("MAS"), *sheet.gaps("BAND20"))
    # "Back over $600, by 38 cents."
    yield from (each.value - sheet.close for each in mark.beside if each.unit != Unit.PERCENT)


def _levels(mark: Mark, reading: Meaning, sheet: Quantities) -> Iterator[float]:
    if reading.name == "RSI":
        yield from (at for at in RSI_MARKS for rsi in sheet.rsi if abs(at - rsi) <= AT_THE_MARK)
    if mark.figure.unit in (Unit.PRICE, Unit.BARE):
        yield from sheet.prices
    if links.MIDDLE.search(mark.lead + mark.trail):
        pairs = sheet.pairs(label.name for label in mark.labels)
        yield from ((one + other) / 2 for one, other in pairs)
