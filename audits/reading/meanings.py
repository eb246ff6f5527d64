"""What a figure may be, given the words around it."""

from audits.lexicon import links, mood
from audits.lexicon.movement import MOVE, SIDE
from audits.reading.binding import LEVELS, Label, Mark, Meaning, direction
from audits.reading.figures import Unit
from audits.reading.percentages import of_percent
from audits.reading.quantities import Quantities
from audits.reading.sizes import is_a_move, of_size

# Not facts, but fair to write: the scales' customary marks, and a count of things.
RSI_MARKS = [float(level) for level in range(20, 81, 5)]
_VOLUME_MARKS = [0.5, 0.8, 1, 1.2, 1.5, 2]
_ATR_MULTIPLES = [0.5, 1, 1.5, 2, 3]
_SMALL_COUNTS = [float(count) for count in range(1, 6)]


def meanings(mark: Mark, sheet: Quantities) -> list[Meaning]:
    """Return what the figure may be, the likeliest first."""
    match mark.figure.unit:
        case Unit.PERCENT:
            return of_percent(mark, sheet)
        case Unit.RATIO:
            return _of_ratio(mark, sheet)
        case Unit.AMOUNT:
            sign = direction(links.TRADED, mark.place.before)
            return [
                Meaning("FLOWS", sheet.flows, sign, is_pinned=False),
                Meaning("REVENUE", sheet.revenue, is_pinned=False),
            ]
    found = _of_number(mark, sheet)
    may_be_size = mark.figure.unit == Unit.PRICE or found[0].name == "PRICE"
    if may_be_size and not found[0].is_size:
        found += of_size(mark, sheet)
    return found


def _is_threshold(mark: Mark) -> bool:
    is_compared = links.COMPARES.search(mark.lead) or links.THRESHOLD.match(mark.trail)
    return bool(is_compared) or mark.place.is_unreal or mark.place.is_denied


def _of_ratio(mark: Mark, sheet: Quantities) -> list[Meaning]:
    beside = (
        mark.label_before,
        mark.next if mark.next and mark.next.start < mark.at + 12 else None,
    )
    is_of_atr = any(label and label.name == "ATR" for label in beside)
    if is_of_atr and mark.figure.unit == Unit.RATIO:
        moves = [move / atr for atr in sheet.atr if atr for move in sheet.changes["DAY"]]
        return [Meaning("ATR", _ATR_MULTIPLES + moves)]
    is_volume = any(label.name == "VOLUME" for label in mark.labels)
    values = sheet.volume + (_VOLUME_MARKS if _is_threshold(mark) else [])
    if not is_volume:
        values += [one / other for one, other in sheet.pairs(label.name for label in mark.labels)]
    return [Meaning("VOLUME", values, is_pinned=is_volume)]


def _of_number(mark: Mark, sheet: Quantities) -> list[Meaning]:
    if (partner := mark.label_in_order) and (found := _named(partner, mark, sheet)):
        return found
    if line := mark.measured_from:
        return [Meaning(line.name, sheet.gaps(line.name)), Meaning("PRICE", sheet.prices)]
    before = mark.label_before
    # Volume may be the setting of a move in money: 帶量下跌 # 元.
    movers = ("CLOSE", "VOLUME") if mark.figure.unit == Unit.PRICE else ("CLOSE",)
    if (not before or before.name in movers) and is_a_move(mark):
        # 上攻 # and "losing #" give a level as often as a size.
        levels = [] if mark.figure.sign else [Meaning("PRICE", sheet.prices)]
        return [*of_size(mark, sheet), *levels]
    labels = (label for label in (before, mark.label_after) if label)
    found = [meaning for label in labels for meaning in _named(label, mark, sheet)]
    is_set_against = before and before.is_line and _is_set_against(before, mark)
    if is_set_against and not mark.close_is_quoted and links.ARRIVES.search(mark.lead):
        # "Above its MA20 at #" may give the close.
        found.append(Meaning("CLOSE", [sheet.close]))
    if not found and not mark.close_is_quoted and _quotes_the_stock(mark):
        return [Meaning("CLOSE", [sheet.close])]
    return found or [_unnamed(mark, sheet)]


def _is_set_against(line: Label, mark: Mark) -> bool:
    words = mark.text[max(0, line.start - 32) : mark.at]
    return bool(SIDE.search(words) or (links.PASSES.search(words) and words.endswith(" to ")))


def _quotes_the_stock(mark: Mark) -> bool:
    """Read "Lantern stands at #", "rose 2% to #" and 昨日下跌至 #."""
    if mark.figure.unit != Unit.PRICE or mark.place.is_unreal:
        return False
    if links.QUOTES.search(mark.lead):
        return not (mark.in_clause or mark.place.earlier)
    moved = MOVE.search(mark.place.before) and links.ENDS_UP_AT.search(mark.lead)
    is_of_price = not any(label.is_line or label.is_index for label in mark.earlier)
    # 拉回至 # is as often a plan, so the move must have a size or a day.
    is_told = links.MOVED_TO.search(mark.place.before)
    is_report = bool(is_told) and mark.place.is_stated and not mood.THEN.search(mark.trail)
    return bool(moved) and is_of_price and is_report


def _named(label: Label, mark: Mark, sheet: Quantities) -> list[Meaning]:
    name, is_bare = label.name, mark.figure.unit == Unit.BARE
    if name == "CLOSE":
        is_a_level = links.BEYOND.match(mark.trail)
        is_supposed = mark.place.is_unreal or mark.place.is_denied or is_a_level
        is_another = is_supposed and not links.LATEST.search(mark.lead)
        return [] if is_another else [Meaning(name, sheet.lines[name])]
    if label.is_line:
        return [Meaning(name, sheet.lines.get(name, []))]
    if name in LEVELS:
        # A line of the chart may serve as a level: "with # as the stop".
        chart = [line for tag, lines in sheet.lines.items() if tag not in LEVELS for line in lines]
        return [Meaning(name, sheet.lines[name] + chart, is_pinned=name != "TARGET")]
    if name == "RSI" and is_bare:
        return [Meaning(name, sheet.rsi + (RSI_MARKS if _is_threshold(mark) else []))]
    if name == "VOLUME" and is_bare and mark.figure.value < 20:
        return _of_ratio(mark, sheet)
    if name == "ATR":
        return [Meaning(name, sheet.atr)]
    if label.is_index and (is_bare or name == "USDTWD"):
        return [Meaning(name, sheet.index_closes.get(name, []), is_pinned=False)]
    return []


def _unnamed(mark: Mark, sheet: Quantities) -> Meaning:
    values = sheet.prices + sheet.dividends
    if mark.close_is_quoted:
        values += sheet.earlier_closes
    if mark.figure.unit == Unit.BARE:
        values += sheet.rsi + sheet.volume + sheet.in_name + _SMALL_COUNTS
        if links.MOMENTUM.search(mark.text) or links.THRESHOLD.match(mark.trail):
            values += RSI_MARKS
        if any(label.name == "VOLUME" for label in mark.labels) and _is_threshold(mark):
            values += _VOLUME_MARKS
    return Meaning("PRICE", values, is_pinned=False)
