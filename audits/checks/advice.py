"""Checks on what a text tells its reader to do, and to expect."""

from audits.lexicon import advice as lexicon
from audits.reading.advice import TRADES, advised
from audits.reading.passage import Passage
from audits.registry import check
from audits.values import Role
from markets.gates import in_frame


@check(
    harm="A reader is told to buy a downtrend, or to sell an uptrend.",
    fails="Sell the whole position at the open.",
    passes="Sell only if it closes below the MA20.",
)
def advice_against_structure(passage: Passage) -> str | None:
    structure = passage.facts.structure
    # One side of a split is there to argue against the call.
    if structure is None or passage.role in (Role.CASE_TO_BUY, Role.CASE_TO_SELL):
        return None
    for trade in TRADES:
        if not in_frame(trade, structure) and (clause := advised(passage, trade)):
            return f"“{clause}” advises a {trade}, and the structure is {structure}."
    return None


@check(
    harm="The card calls one thing, and its words another.",
    fails={"text": "建議今早直接買進。", "action": "wait"},
    passes={"text": "建議等拉回月線再買進。", "action": "wait"},
    roles=(Role.REASON, Role.RISK),
)
def advice_against_call(passage: Passage) -> str | None:
    for trade in TRADES:
        if passage.action not in (None, trade) and (clause := advised(passage, trade)):
            return f"“{clause}” advises a {trade}, and the call is {passage.action}."
    return None


@check(
    harm="A reader takes an opinion for a promise.",
    fails="Further gains are guaranteed.",
    passes="Further gains are never guaranteed.",
)
def promised_return(passage: Passage) -> str | None:
    for pattern in (lexicon.PROMISE, lexicon.PROMISE_BY_DENIAL):
        for sentence, match, place in passage.find(pattern):
            is_doubted = place.is_denied or lexicon.DOUBTS.search(place.before)
            if not (is_doubted or lexicon.DENIED_AFTER.match(place.after) or place.is_asked):
                return f"“{sentence.quote(*match.span())}” promises a result."
    return None


@check(
    harm="A model's words claim a consensus; only the stored vote may.",
    fails="The council is unanimous.",
    passes="The trend favours holders.",
    roles=(Role.REASON, Role.RISK, Role.CASE_TO_BUY, Role.CASE_TO_SELL, Role.THESIS, Role.KEY_RISK),
)
def claimed_consensus(passage: Passage) -> str | None:
    for sentence, match, place in passage.find(lexicon.COUNCIL_AGREES):
        if not place.is_denied:
            return (
                f"“{sentence.quote(*match.span())}” reports the vote, which the card does itself."
            )
    return None
