"""What a figure may be, given the words around it."""

from audits.lexicon import links
from audits.lexicon.movement import CHANGE, MOVE, SIDE
from audits.reading.binding import LEVELS, Label, Mark, Meaning, direction
from audits.reading.figures import Unit
from audits.reading.percentages import of_percent, over_period
from audits.reading.quantities import Quantities

# Not facts, but fair to write: the scales' customary marks, and a count of things.
_RSI_MARKS = [float(level) for level in range(20, 81, 5)]
_VOLUME_MARKS = [0.5, 0.8, 1, 1.2, 1.5, 2]
_ATR_MULTIPLES = [1, 1.5, 2, 3]
_SMALL_COUNTS = [float(count) for count in range(1, 6)]


def meanings(mark: Mark, sheet: Quantities, *, close_is_quoted: bool) -> list[Meaning]:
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
    return _of_number(mark, sheet, close_is_quoted=close_is_quoted)


def _is_threshold(mark: Mark) -> bool:
    is_compared = links.COMPARES.search(mark.lead) or links.THRESHOLD.match(mark.trail)
    return bool(is_compared) or mark.place.is_unreal


def _of_ratio(mark: Mark, sheet: Quantities) -> list[Meaning]:
    if mark.next and mark.next.name == "ATR" and mark.next.start < mark.at + 12:
        return [Meaning("ATR", _ATR_MULTIPLES)]
    is_volume = any(label.name == "VOLUME" for label in mark.labels)
    values = sheet.volume + (_VOLUME_MARKS if _is_threshold(mark) else [])
    return [Meaning("VOLUME", values, is_pinned=is_volume)]


def _of_number(mark: Mark, sheet: Quantities, *, close_is_quoted: bool) -> list[Meaning]:
    if (partner := mark.label_in_order) and (found := _named(partner, mark, sheet)):
        return found
    if line := mark.measured_from:
        return [Meaning(line.name, sheet.gaps(line.name)), Meaning("PRICE", sheet.prices)]
    before = mark.label_before
    if (not before or before.name == "CLOSE") and (moves := _of_move(mark, sheet)):
        return moves
    labels = (label for label in (before, mark.label_after) if label)
    found = [meaning for label in labels for meaning in _named(label, mark, sheet)]
    if before and before.is_line and _is_set_against(before, mark):
        # 高出月線 # may give the gap, and "above its MA20 at #" the close.
        found.append(Meaning(before.name, sheet.gaps(before.name)))
        if not close_is_quoted and links.ARRIVES.search(mark.lead):
            found.append(Meaning("CLOSE", [sheet.close]))
    if not found and not close_is_quoted and _quotes_the_stock(mark):
        return [Meaning("CLOSE", [sheet.close])]
    found = found or [_unnamed(mark, sheet, close_is_quoted=close_is_quoted)]
    if links.GAP.search(mark.lead + mark.trail):
        found += [Meaning(label.name, sheet.gaps(label.name)) for label in mark.labels]
    return found


def _is_set_against(line: Label, mark: Mark) -> bool:
    words = mark.text[max(0, line.start - 32) : mark.at]
    return bool(SIDE.search(words) or (links.PASSES.search(words) and words.endswith(" to ")))


def _quotes_the_stock(mark: Mark) -> bool:
    is_plain = not (mark.in_clause or mark.place.earlier or mark.place.is_unreal)
    return mark.figure.unit == Unit.PRICE and is_plain and bool(links.QUOTES.search(mark.lead))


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
        return [Meaning(name, sheet.rsi + (_RSI_MARKS if _is_threshold(mark) else []))]
    if name == "VOLUME" and is_bare and mark.figure.value < 20:
        return _of_ratio(mark, sheet)
    if name == "ATR":
        return [Meaning(name, sheet.atr)]
    if label.is_index and (is_bare or name == "USDTWD"):
        return [Meaning(name, sheet.index_closes.get(name, []), is_pinned=False)]
    return []


def _unnamed(mark: Mark, sheet: Quantities, *, close_is_quoted: bool) -> Meaning:
    values = sheet.prices + sheet.dividends
    if close_is_quoted:
        values += sheet.earlier_closes
    if links.SWING.search(mark.text):
        values += sheet.atr
    if mark.figure.unit == Unit.BARE:
        values += sheet.rsi + sheet.volume + _SMALL_COUNTS
        if links.MOMENTUM.search(mark.text) or links.THRESHOLD.match(mark.trail):
            values += _RSI_MARKS
        if any(label.name == "VOLUME" for label in mark.labels) and _is_threshold(mark):
            values += _VOLUME_MARKS
    return Meaning("PRICE", values, is_pinned=False)


def _of_move(mark: Mark, sheet: Quantities) -> list[Meaning]:
    """Read "added #", "a # drop" and 下跌 # as the size of a change."""
    verbs = (*MOVE.finditer(mark.lead), *CHANGE.finditer(mark.lead))
    follows_verb = any(links.SIZE_LINK.fullmatch(mark.lead, verb.end()) for verb in verbs)
    is_english = mark.has_english_trail and not links.ARRIVES.search(mark.lead)
    precedes_move = is_english and (
        MOVE.match(mark.trail.lstrip()) or links.IS_THE_MOVE.match(mark.trail)
    )
    if not (mark.figure.sign or ((follows_verb or precedes_move) and "⟨ATR⟩" not in mark.text)):
        return []
    found = over_period(mark, sheet.changes)
    # 上攻 # and "losing #" give a level as often as a size.
    return found if mark.figure.sign else [*found, Meaning("PRICE", sheet.prices)]
