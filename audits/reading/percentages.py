"""What a percentage may be: a change, a distance, or something other than the price."""

import re

from audits.lexicon import links
from audits.lexicon.movement import CHANGE, DISTANCE, MOVE, SIDE
from audits.reading.binding import LEVELS, Label, Mark, Meaning, direction
from audits.reading.quantities import Quantities, Values

_PERIOD = re.compile(r"⟨(DAY|WEEK|SPAN)⟩")
_AVERAGES = ("MA20", "MA50", "MA", "MAS")


def of_percent(mark: Mark, sheet: Quantities) -> list[Meaning]:
    subject = next((each for each in reversed(mark.in_clause) if each.name != "SUPPORT"), None)
    found = (
        _of_other_subject(mark, sheet, subject)
        or _from_a_line(mark, sheet)
        or _to_a_named_line(mark, sheet, subject)
        or _of_change_or_distance(mark, sheet)
    )
    if links.IN_ORDER.search(mark.place.before) or "respectively" in mark.text:
        lines = (label.name for label in mark.labels if label.is_line)
        found += [Meaning(line, sheet.distances(line), found[0].sign) for line in lines]
        found += [Meaning(each, sheet.returns.get(each, [])) for each in _PERIOD.findall(mark.text)]
    if found[0].name == "MA20" and any(label.name == "VOLUME" for label in mark.earlier):
        # Volume has a 20-day average too.
        found += _of_volume(mark, sheet)
    if links.IN_THE_RANGE.search(mark.lead + mark.trail):
        found.append(Meaning("BAND20", sheet.shares_of_range()))
    return found


def _words_after(mark: Mark) -> str:
    """Return the words after a change that are about it. Chinese puts nearly all before."""
    trail = links.NEXT_THOUGHT.split(mark.trail)[0]
    if re.search(r"[\u3400-\u9fff]", trail):
        return noun[0] if (noun := links.OF_A_MOVE.match(trail)) else ""
    return trail


def way_of_move(mark: Mark) -> int:
    """Return the direction in "a # drop" or "rose #", or 0."""
    next_words = links.ASIDE.split(" ".join(_words_after(mark).split()[:2]))[0]
    lead = "" if links.NEW_PHRASE.search(mark.lead) else mark.lead
    sign = direction(MOVE, next_words, first=True) or direction(MOVE, lead)
    if noun := links.MOVE_CHANGES_TO.search(mark.lead):
        sign = direction(MOVE, noun[1])
    if not (sign or mark.figure.sign) and links.RESTATES.fullmatch(mark.lead):
        sign = direction(MOVE, mark.text[: mark.at][-40:])
    return sign


def over_period(mark: Mark, by_period: Values) -> list[Meaning]:
    """Read a change, over the period and in the direction that the nearest words give."""
    sign = way_of_move(mark)
    periods = set(_PERIOD.findall(mark.lead + _words_after(mark)))
    last_clause = mark.place.earlier[:-1].rpartition(",")[2]
    is_taken = "#" in mark.place.before or ("#" in last_clause and MOVE.search(last_clause))
    if not (periods or is_taken or links.CUMULATIVE.search(mark.lead)):
        periods = set(_PERIOD.findall(last_clause))
    if periods:
        return [Meaning(period, by_period.get(period, []), sign) for period in sorted(periods)]
    return [Meaning(each, by_period[each], sign, is_pinned=False) for each in open_periods(mark)]


def open_periods(mark: Mark) -> tuple[str, ...]:
    """Return what a change may span. In a sentence about one day, it is not the week's."""
    words = mark.place.earlier + mark.place.before + mark.place.after
    is_one_day = set(_PERIOD.findall(mark.text)) == {"DAY"} and not links.CUMULATIVE.search(words)
    return ("DAY",) if is_one_day else ("DAY", "WEEK")


def _of_other_subject(mark: Mark, sheet: Quantities, subject: Label | None) -> list[Meaning]:
    since = mark.since(subject) if subject else ""
    # "On heavy volume and left it # above its MA20" has moved on to the price.
    if "#" in since or (" and " in since and mark.measured_from):
        subject = None
    name, sign = subject.name if subject else "", direction(MOVE, mark.lead)
    is_near = mark.next and mark.next.start <= mark.at + min(24, len(mark.trail))
    following = mark.next if is_near else None
    is_volume = name == "VOLUME" and not links.VOLUME_AS_SETTING.search(mark.lead)
    if is_volume or links.OF_USUAL_VOLUME.match(mark.trail):
        return _of_volume(mark, sheet)
    if name == "REVENUE" or (following and following.name == "REVENUE" and not name):
        return [Meaning("REVENUE", sheet.growth, sign, is_pinned=False)]
    follows_atr = any(label.name == "ATR" for label in mark.earlier[-2:])
    if name == "ATR" or (follows_atr and links.SHARE_OF_PRICE.search(mark.lead + mark.trail)):
        return [Meaning("ATR", [atr / sheet.close * 100 for atr in sheet.atr])]
    if name == "RSI" and not (sign or mark.figure.sign or _PERIOD.search(mark.lead + mark.trail)):
        return [Meaning("RSI", sheet.rsi)]
    index = next((each for each in (subject, following) if each and each.is_index), None)
    if not index:
        return []
    sign = sign or direction(MOVE, mark.trail, first=True)
    found = [Meaning(index.name, sheet.index_returns.get(index.name, []), sign)]
    is_alone = index == subject and not links.BESIDE_THE_INDEX.search(mark.place.before)
    return found if is_alone else found + over_period(mark, sheet.returns)


def _of_volume(mark: Mark, sheet: Quantities) -> list[Meaning]:
    sign = direction(MOVE, mark.lead) or direction(SIDE, mark.lead + mark.trail[:12])
    shares = [ratio * 100 for ratio in sheet.volume]
    return [Meaning("VOLUME", shares), Meaning("VOLUME", [each - 100 for each in shares], sign)]


def _from_a_line(mark: Mark, sheet: Quantities) -> list[Meaning]:
    """Read "the MA20 is # below the price", which may be a share of either."""
    lines = [label for label in mark.earlier if label.is_line]
    if not lines:
        return []
    ends = mark.at + 1 + len(match[0] if (match := links.OF_THE_PRICE.match(mark.trail)) else "")
    if lies := links.LINE_LIES.match(mark.text, lines[-1].end):
        ends = lies.end() if lies.end("figure") == mark.at + 1 else 0
    if not (ends and (lies or links.SEEN_FROM_LINE.match(mark.text[lines[-1].end : ends]))):
        return []
    line = lines[-1].name
    sign = direction(SIDE, mark.text[lines[-1].end : ends])
    return [Meaning(line, sheet.reaches(line) + [-each for each in sheet.distances(line)], sign)]


def _to_a_named_line(mark: Mark, sheet: Quantities, subject: Label | None) -> list[Meaning]:
    """Read "# above its MA20" and 高於月線 #."""
    if line := mark.measured_from:
        sign = direction(SIDE, mark.text[mark.at : line.start]) or direction(MOVE, mark.lead[-8:])
        return _distance(line.name, sign, mark, sheet)
    if not subject or not (subject.is_line or subject.name in LEVELS):
        return []
    before, since = mark.text[mark.opens : subject.start], mark.since(subject)
    if (MOVE.search(since) or _PERIOD.search(since)) and not links.MEASURED_FROM.search(before):
        return []
    if links.LEADS_TO_A_MOVE.search(mark.lead) and MOVE.search(mark.trail[:24]):
        return []
    is_sided = SIDE.search(before[-16:]) or DISTANCE.search(since)
    if not (is_sided or links.SETS_AGAINST.search(before[-16:])):
        # The line is the subject, so "lower" may be said of either it or the close.
        from_close = Meaning(subject.name, sheet.reaches(subject.name))
        return [*_distance(subject.name, 0, mark, sheet), from_close]
    if is_sided:
        since = links.HEDGES_A_SIZE.sub("", since)
    sign = direction(SIDE, since) or direction(MOVE, since) or direction(SIDE, before[-16:])
    if not sign and (mark.trail.isascii() or links.OF_A_MOVE.match(mark.trail)):
        sign = direction(SIDE, mark.trail[:8], first=True)
    return _distance(subject.name, sign, mark, sheet)


def _distance(line: str, sign: int, mark: Mark, sheet: Quantities) -> list[Meaning]:
    """Read a distance to a line from the close, or from another line that the sentence names."""
    found = [Meaning(line, sheet.distances(line), sign if line in _AVERAGES else 0)]
    if line not in _AVERAGES or mark.place.is_unreal:
        found.append(Meaning(line, sheet.reaches(line)))
    bases = (label.name for label in mark.earlier[-3:] if label.is_line and label.name != line)
    return found + [Meaning(line, sheet.distances(line, base=base), sign) for base in bases]


def _of_change_or_distance(mark: Mark, sheet: Quantities) -> list[Meaning]:
    """Read a percentage whose own clause names no line."""
    near = mark.lead + mark.trail[:12]
    has_move = MOVE.search(mark.lead + mark.trail[:24]) or CHANGE.search(mark.lead)
    lines = sorted({label.name for label in mark.labels if label.is_line or label.name in LEVELS})
    if DISTANCE.search(near) or (SIDE.search(near) and not has_move):
        sign = direction(SIDE, mark.lead) or direction(SIDE, _words_after(mark)[:8], first=True)
        return [each for line in lines or ["MA"] for each in _distance(line, sign, mark, sheet)]
    found = over_period(mark, sheet.returns)
    if not (has_move or found[0].is_pinned) or mark.place.is_unreal:
        for line in (*lines, "MA"):
            found.append(
                Meaning(line, sheet.distances(line) + sheet.reaches(line), is_pinned=False)
            )
    return found
