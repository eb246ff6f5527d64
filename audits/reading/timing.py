"""Whether a clause about today tells of the session, or looks ahead to it."""

import re

from audits.lexicon import mood
from audits.lexicon import sessions as lexicon
from audits.reading.sentences import Place


def has_happened(when: str, place: Place) -> bool:
    if place.is_unreal or lexicon.AHEAD_OF.search(place.before):
        return False
    if lexicon.ANY_SESSION.match(when) and lexicon.EARLIER.search(place.words):
        return False
    return _in_english(when, place) if when.isascii() else _in_chinese(when, place)


def _next_clause(place: Place) -> str:
    return place.later[1:].partition(",")[0]


def _in_english(when: str, place: Place) -> bool:
    """The tense of the nearest verb tells."""
    before = lexicon.NEW_VERB.split(place.before)[-1]
    after = lexicon.NEW_VERB.split(place.after)[0]
    if not before and not after.strip():
        after = _next_clause(place)
    if mood.UNREAL.search(after) or "⟨DAY⟩" in before + after:
        return False
    verbs = lexicon.IS_MOVING if when in lexicon.FOR_NOW else lexicon.HAPPENED
    return bool(verbs.search(lexicon.NOT_A_PAST_TENSE.sub("", f"{before} {after}")))


def _is_told_as_over(when: str, place: Place) -> bool:
    """Read 今天盤中已經…, and 今晚收盤時，股價已…, which need no known verb."""
    rest = place.after
    if not (when.startswith(("今", "本")) and lexicon.IN_SESSION.search(rest)):
        return False
    if lexicon.AT_THAT_TIME.search(rest) and not mood.THEN_SOON.match(rest.replace("就", "")):
        rest += _next_clause(place)
    over = lexicon.IS_OVER.search(rest)
    if not over or _is_hedged(rest[: over.start()]):
        return False
    if over[0] in lexicon.MAY_SUPPOSE and mood.THEN_NEXT.match(place.later, 1):
        return False
    return not (mood.THEN_SOON.match(rest, over.end()) or lexicon.ADVISES.search(rest, over.end()))


def _is_hedged(words: str) -> bool:
    hedges = (lexicon.AS_IT_STANDS, mood.CONDITION, mood.UNREAL, mood.NEGATION)
    return any(pattern.search(words) for pattern in hedges)


def _in_chinese(when: str, place: Place) -> bool:
    """Verbs have no tense, so a move has happened unless something makes it a condition."""
    rest = place.after
    if place.is_denied:
        return False
    if _is_told_as_over(when, place):
        return True
    if lexicon.ONLY_A_TIME.fullmatch(rest):
        # 今早開盤後, with a comma, as often heads a description of the chart as it stands.
        rest = _next_clause(place)
        if not lexicon.AT_ONCE_MOVED.search(rest):
            return False
    if not (verb := lexicon.HAPPENED.search(rest)):
        return False
    lead, tail = rest[: verb.start()].replace("以", ""), rest[verb.end() :]
    if _is_hedged(lead):
        return False
    if when == "剛剛" and lexicon.CROSSES.match(verb[0]):
        # "Only just", which is as true of the last session.
        return False
    aspect = "" if mood.THEN_SOON.match(tail) else tail[:1]
    if lexicon.ZH_PAST.search(when + lead + verb[0] + aspect):
        return True
    if sequel := lexicon.AND_THEN.match(tail):
        tail = tail[sequel.end() :]
    has_size = bool(re.match(r"[^,]{0,5}#", verb[0] + tail))
    is_premise = place._replace(after=tail).has_consequence and not has_size
    if is_premise or lexicon.ADVISES.search(tail) or mood.GENERALITY.search(rest):
        return False
    if lexicon.ANY_SESSION.match(when):
        return has_size and bool(re.search("[漲跌挫高低]", verb[0])) and "破" not in verb[0]
    return not lexicon.CROSSES.match(verb[0])
