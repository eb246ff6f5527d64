"""Checks on what a text says in words about where the price is, and which way it went."""

from audits.lexicon import conditions as lexicon
from audits.reading.binding import direction, labels_in
from audits.reading.figures import Unit
from audits.reading.passage import Passage
from audits.reading.positions import Position, positions
from audits.reading.quantities import Quantities
from audits.registry import check


@check(
    harm="The price is put on the wrong side of an average or an extreme.",
    fails="股價已跌破月線。",
    passes="若股價跌破月線，再考慮減碼。",
)
def false_position(passage: Passage) -> str | None:
    for position in positions(passage):
        if not any(_holds(subject, position, passage.quantities) for subject in position.subjects):
            return f"“{position.clause}” is not so on this sheet."
    return None


def _holds(subject: str, position: Position, sheet: Quantities) -> bool:
    if subject == "VOLUME":
        return all((ratio - 1) * position.side >= 0 for ratio in sheet.volume)
    if subject not in sheet.lines:
        return True
    for line in position.objects:
        # The day's own high is in the 20-session high, so a close that broke out is just under it.
        is_a_break = line.startswith("HIGH" if position.side > 0 else "LOW")
        slack = sum(sheet.atr) if is_a_break and not position.is_exact else sheet.close * 0.0002
        sides = [
            (mine - theirs) * position.side >= -slack
            for mine in sheet.lines[subject]
            for theirs in sheet.lines.get(line, [])
        ]
        is_vague = {subject, line} & {"MA", "HIGH", "LOW", "BAND20"}
        if line != subject and not (any(sides) if is_vague or not sides else all(sides)):
            return False
    return True


@check(
    harm="The RSI is put on the wrong side of one of its marks.",
    fails="RSI is below 50.",
    passes="RSI is above 50.",
)
def false_rsi_side(passage: Passage) -> str | None:
    rsi = passage.facts.rsi14
    for sentence, match, _ in passage.find(lexicon.RSI_AGAINST):
        start, end = match.span("claim")
        mark = sentence.figure_at(sentence.text.index("#", start))
        side, place = 1 if match["up"] or match["over"] else -1, sentence.place(start, end)
        is_a_mark = mark.unit == Unit.BARE and mark.value in range(5, 100, 5)
        is_of_rsi = all(label.name == "RSI" for label in labels_in(match[0]))
        is_stated = passage.states(place) and not place.has_consequence
        is_claim = is_a_mark and is_of_rsi and (is_stated or place.is_plainly_denied)
        side = -side if place.is_plainly_denied else side
        if is_claim and rsi is not None and (float(rsi) - mark.value) * side < -0.5:
            return f"“{sentence.quote(start, end)}” does not fit an RSI of {rsi}."
    return None


@check(
    harm="A breakout is announced far from the high or the low.",
    fails="It closed at a new 20-session low.",
    passes="It closed just under its 20-session high.",
)
def false_extreme(passage: Passage) -> str | None:
    facts = passage.facts
    if facts.close is None or facts.atr14 is None:
        return None
    for pattern, atrs in ((lexicon.NEW_EXTREME, 1), (lexicon.NEAR_EXTREME, 2)):
        for words, clause, _ in passage.claims(pattern):
            highs, lows = (facts.high_20, facts.high_52w), (facts.low_20, facts.low_52w)
            monthly, yearly = highs if "high" in words.lower() or "高" in words else lows
            extreme = yearly if lexicon.OF_A_YEAR.search(words) else monthly
            if extreme is None or abs(extreme - facts.close) > atrs * facts.atr14:
                return f"“{clause}” does not fit a close of {facts.close}."
    return None


@check(
    harm="A day or a week is said to have gone the other way.",
    fails="It fell in the last session.",
    passes="It rose in the last session.",
)
def false_direction(passage: Passage) -> str | None:
    changes = {"⟨DAY⟩": passage.facts.change_1_pct, "⟨WEEK⟩": passage.facts.change_5_pct}
    for words, clause, place in passage.claims(lexicon.MOVED):
        around = f"{place.before} {words} {place.after.partition(' and ')[0]}"
        named = [change for tag, change in changes.items() if tag in around and change]
        is_of_price = all(label.name == "CLOSE" for label in labels_in(place.before))
        is_of_period = len(named) == 1 and not lexicon.PART_OF_A_MOVE.search(around)
        # With a figure, the move is `wrong_sign`'s.
        is_bare = is_of_price and is_of_period and not place.after.lstrip().startswith("#")
        if is_bare and named[0] * direction(lexicon.MOVED, words) < 0:
            return f"“{clause}” does not fit a change of {named[0]:+}%."
    return None
