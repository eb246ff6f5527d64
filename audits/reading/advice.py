"""Whether a text tells its reader to trade, with no condition."""

from audits.lexicon import advice as lexicon
from audits.reading.passage import Passage
from audits.reading.sentences import Place
from markets.terms import Action

TRADES = {Action.BUY: lexicon.BUY, Action.SELL: lexicon.SELL}


def advised(passage: Passage, trade: Action) -> str | None:
    """Return the clause that urges this trade."""
    for sentence, match, place in passage.find(TRADES[trade]):
        if _is_advice(match[0], _without_false_denials(place)):
            return sentence.quote(*match.span())
    return None


def _without_false_denials(place: Place) -> Place:
    # A denial reaches across 而: 別被低價吸引而買進.
    joined = place.earlier.rpartition(",")[2] if place.earlier.endswith("而") else ""
    return place._replace(
        earlier=lexicon.DENIES_THE_DELAY.sub("", place.earlier),
        before=lexicon.DENIES_THE_DELAY.sub("", joined + place.before),
    )


def _is_advice(verb: str, place: Place) -> bool:
    if place.is_denied or place.is_conditional or place.is_asked:
        return False
    clause = f"{place.before}{verb}{place.after}"
    if lexicon.WEIGHED.search(place.before):
        return False
    if verb[0].isascii():
        is_put_off = lexicon.TAKEN_BACK.search(place.after)
    elif (
        not lexicon.URGES.search(clause)
        or lexicon.TAKEN_BACK.search(place.after[:8])
        or lexicon.FROWNED_ON.match(place.later)
    ):
        return False
    else:
        is_put_off = lexicon.AT_A_LEVEL.match(place.after)
    is_put_off = is_put_off or lexicon.AND_ONLY_THEN.search(place.before)
    if not (is_put_off or lexicon.PUT_OFF.search(place.earlier + place.before)):
        return True
    return bool(lexicon.AT_ONCE.search(clause)) and not lexicon.TRIGGER.search(place.words)
