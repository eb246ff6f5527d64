"""Checks on the state that a text ascribes to a chart: overbought, heavy volume, an uptrend."""

from audits.lexicon import conditions as lexicon
from audits.reading.passage import Passage
from audits.reading.sentences import Place
from audits.registry import check
from markets.gates import OVERBOUGHT_RSI, OVERSOLD_RSI
from markets.terms import Gate, Structure

# How far short of its threshold an RSI may be, and still be fairly called "in" or "near" the zone.
IN_ZONE, NEAR_ZONE = 2, 12
# The least volume ratio that is heavy, or a surge, and the most that is light.
HEAVY, SURGE, LIGHT = 1.05, 1.3, 1.0


@check(
    harm="Momentum is called stretched when it is not.",
    fails="With RSI at 61, the stock is overbought.",
    passes="With RSI at 61, the stock is not yet overbought.",
)
def false_momentum(passage: Passage) -> str | None:
    if passage.facts.rsi14 is None:
        return None
    rsi = float(passage.facts.rsi14)
    zones = (
        (lexicon.OVERBOUGHT, OVERBOUGHT_RSI - rsi, Gate.OVERBOUGHT),
        (lexicon.OVERSOLD, rsi - OVERSOLD_RSI, Gate.OVERSOLD),
    )
    for pattern, shortfall, gate in zones:
        for sentence, match, place in passage.find(pattern):
            # A gate also counts the distance from the MA20, but words on the RSI must fit the RSI.
            is_gated = gate in passage.facts.gates.values() and "⟨RSI⟩" not in sentence.text
            lead = place.before or place.earlier
            is_flat = lexicon.FLATLY.search(place.before) and not lexicon.NEARLY.search(lead)
            allowed = IN_ZONE if is_flat else NEAR_ZONE
            is_overstated = shortfall > allowed and not is_gated and _is_in_zone(passage, place)
            is_understated = shortfall < -IN_ZONE and _is_outside_zone(place)
            if is_overstated or is_understated:
                return f"“{sentence.quote(*match.span())}” does not fit an RSI of {rsi:g}."
    return None


def _is_outside_zone(place: Place) -> bool:
    is_short = lexicon.SHORT_OF_ZONE.search(place.before) and not place.is_unreal
    return place.is_plainly_denied or bool(is_short)


def _is_in_zone(passage: Passage, place: Place) -> bool:
    is_elsewhere = lexicon.NOT_IN_IT_BEFORE.search(place.before)
    return passage.states(place) and not (
        is_elsewhere or lexicon.NOT_IN_IT_AFTER.match(place.after)
    )


@check(
    harm="An ordinary day's volume is offered as a signal.",
    fails={"text": "Volume surged.", "facts": {"volume_ratio": "0.8"}},
    passes={"text": "Volume surged.", "facts": {"volume_ratio": "2.1"}},
)
def false_volume(passage: Passage) -> str | None:
    if passage.facts.volume_ratio is None:
        return None
    ratio = float(passage.facts.volume_ratio)
    for pattern in (lexicon.HEAVY_VOLUME, lexicon.LIGHT_VOLUME):
        for words, clause, place in passage.claims(pattern):
            least = SURGE if lexicon.SURGE.search(words) else HEAVY
            fits = ratio >= least if pattern is lexicon.HEAVY_VOLUME else ratio <= LIGHT
            if not fits and (place.is_pinned or not place.has_consequence):
                return f"“{clause}” does not fit a volume ratio of {ratio:g}."
    return None


@check(
    harm="The words give another trend than the card's own heading.",
    fails="均線呈空頭排列。",
    passes="均線呈多頭排列。",
)
def false_structure(passage: Passage) -> str | None:
    facts, structure = passage.facts, passage.facts.structure
    if structure is None or facts.ma20 is None or facts.ma50 is None:
        return None
    truths = (
        (lexicon.UPTREND, structure == Structure.UP),
        (lexicon.DOWNTREND, structure == Structure.DOWN),
        (lexicon.SIDEWAYS, structure == Structure.RANGE),
        (lexicon.LEANS_UP, structure != Structure.DOWN),
        (lexicon.LEANS_DOWN, structure != Structure.UP),
        (lexicon.BULLISH_ORDER, facts.ma20 >= facts.ma50),
        (lexicon.BEARISH_ORDER, facts.ma20 <= facts.ma50),
    )
    for pattern in (pattern for pattern, is_true in truths if not is_true):
        for words, clause, place in passage.claims(pattern):
            if _is_affirmed(words, place):
                return f"“{clause}” does not fit the structure, which is {structure}."
    return None


def _is_affirmed(words: str, place: Place) -> bool:
    """Say whether a trend is said to hold now. It is also named to be awaited, ended or defined."""
    if lexicon.OTHER_TREND_BEFORE.search(place.before):
        return False
    if lexicon.OTHER_TREND_AFTER.match(place.after):
        return False
    is_a_predicate = lexicon.TREND_IS.match(words) or lexicon.IS_IN_TREND.search(place.before)
    return bool(is_a_predicate or lexicon.TREND_HOLDS.match(place.after))
