"""Statements that one thing is above or below another."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from audits.lexicon import mood
from audits.lexicon import movement as lexicon
from audits.lexicon.terms import AVERAGES, INDICES, LINES
from audits.reading.passage import Passage
from audits.reading.sentences import Place

_PRICE = (
    r"(?:the |its |⟨NAME⟩'s? )?(?:last |latest |share |current )?(?:price|close|stock|shares)\b"
    r"|it\b|股價|收盤價?|現價"
)
_WITH_FIGURE = r"(?: ?(?:\(#\)|(?:(?:of|at|near|around|about|約|的) ?){0,2}#))?"
_ARTICLES = r"(?:(?:its|the|both|of|a|all|rising|falling|flat|key|own|their|#|的) ?){0,4}"
_ONE = rf"{_ARTICLES}⟨(?:{LINES})⟩{_WITH_FIGURE}"
_OBJECT = (
    rf"(?P<object>{_ONE}(?: ?(?:and|as well as|[與和及、跟/]"
    rf"|以及) ?{_ONE}(?! ?(?:is|are|has|have|sits|lies|則|又|也)))?|{_PRICE})"
)
_EN_RISES = (
    r"reclaimed|regained|cleared|retook|retaken|topped|recaptured|exceeds|tops|overtook|surpassed"
)
_EN_FALLS = r"lost|broke|broken|breached|undercuts?|trails|lags|surrendered|capped by"
_PATTERNS = (
    rf"(?:\b(?:(?P<up>{lexicon.EN_ABOVE}|{_EN_RISES})|(?P<down>{lexicon.EN_BELOW}|{_EN_FALLS})) "
    rf"|(?:(?P<up_>{lexicon.ZH_ABOVE}|>)|(?P<down_>{lexicon.ZH_BELOW}|<|受制於|受壓於)"
    rf"|(?P<up_event>{lexicon.ZH_RISES_ABOVE})"
    rf"|(?P<down_event>{lexicon.ZH_FALLS_BELOW}))[了在於]? ?){_OBJECT}"
    rf"(?! ?(?:{lexicon.ZH_OVER}|{lexicon.ZH_UNDER}))",
    rf"(?:(?P<event>[到回至上穩])|(?<![高低])[在於居]) ?{_OBJECT} ?的?"
    rf"(?:(?P<up>{lexicon.ZH_OVER}|上(?=[,。;]))|(?P<down>{lexicon.ZH_UNDER}))",
    rf"{_OBJECT} ?(?=[也則都均皆]?已|(?:has been|was) )(?:[也則都均皆]?已經?(?:雙雙|全[數部]"
    r"|都)?[被遭]?|(?:has been|was) )(?:(?P<up>收復|站[上回穩]|突破|reclaimed|regained)"
    r"|(?P<down>失守|[跌摜]破|lost|breached))(?![了 ]*[⟨#股])",
    rf"{_OBJECT}[^,#⟨若如一]{{0,8}}?(?:(?P<up>[仍尚並還]未|[仍還並]?沒有?)"
    r"|(?P<down>宣告|也已|都給))被?(?:失守|[跌摜]破)了?(?=[,。;])",
    rf"[比較] ?{_OBJECT} ?[還更要也]{{0,2}}(?:(?P<up>高)|(?P<down>低))",
    rf"[把將] ?{_OBJECT} ?(?:遠遠)?(?:(?P<up>踩在腳下|[甩拋]在[後身])|給?(?P<down>[跌摜][破穿])了)",
    rf"[受被遭]到? ?{_OBJECT} ?(?:的|雙雙)?(?P<down>壓[制著抑在住]|反壓)",
    r"(?<=[⟩#)])(?<!被⟨MAS⟩)[ 都均皆仍還則也更已全]*"
    r"(?:(?:is |are |sits? |still |now |both )*(?P<up_alone>overhead)"
    r"|[壓位]?[在於]更?(?:(?P<up_alone_>上方|(?:股價)?頭[上頂])|(?P<down_alone>下方|腳下)))",
)
_POSITIONS = [re.compile(pattern) for pattern in _PATTERNS]
# In 好在, 現在 and 最近, these are no prepositions, and the line after them is a subject.
_AT = "(?<!(?<![剛正恰])好)(?<!(?<![出表])現)在|(?<!最)近"
_EARLIER_PHRASE = re.compile(
    r"\b(?:in|for|of) ⟨NAME⟩|⟨NAME⟩(?:'s|的)|\bon (?:\S+ ){0,4}(?:volume|turnover)"
    rf"|(?:\b(?:{lexicon.EN_ABOVE}|{lexicon.EN_BELOW}|{_EN_RISES}|{_EN_FALLS}"
    rf"|from|to|near|at|off|on|against|versus)|(?<![由至對關])於|落後|領先|{_AT}"
    rf"|[出破上穩回復守住比較距離測與]) ?{_ONE}(?: ?(?:and|[與和及、]) ?{_ONE}(?= ?[,#之]))?"
)
_SUBJECT = re.compile(
    rf"⟨(?P<tag>{AVERAGES}|{INDICES})⟩|\b(?P<VOLUME>volume|turnover|activity)\b"
    r"|(?P<LEVEL>\b(?:stop|target|entry|support|resistance|level|high|low)\b"
    r"|停損|目標|支撐|壓力|[高低]點|⟨(?:HIGH|LOW)\d*⟩|⟨ATR⟩ ?#)"
    r"|(?P<CLOSE>⟨NAME⟩|\b(?:price|clos(?:e|ed|ing)|stock|shares|finished|ended)\b|股價|收|現價|價)"
)
# With only these between, the 20-day average is the volume's own.
_OF_VOLUME = re.compile(r"\b(?:volume|turnover)(?: (?:was|is|ran|running|well|far|[a-z]+ly|#))+ $")


class Position(NamedTuple):
    # More than one where the grammar leaves the subject open.
    subjects: tuple[str, ...]
    side: int
    objects: tuple[str, ...]
    clause: str
    # The line comes with its price, so the claim is exact.
    is_exact: bool


def positions(passage: Passage) -> Iterator[Position]:
    for pattern in _POSITIONS:
        for sentence, match, place in passage.find(pattern):
            groups = {name for name, value in match.groupdict().items() if value}
            side = 1 if any(name.startswith("up") for name in groups) else -1
            is_event = any(name.endswith("event") for name in groups)
            if place.is_plainly_denied:
                side = -side
            elif not passage.states(place) or _is_a_premise(place, is_event=is_event):
                continue
            subjects = _subjects(place)
            objects = tuple(re.findall(rf"⟨({LINES})⟩", match.groupdict().get("object") or "")) or (
                "CLOSE",
            )
            if objects == ("CLOSE",) and "CLOSE" in subjects:
                continue
            yield Position(subjects, side, objects, sentence.quote(*match.span()), "#" in match[0])


def _is_a_premise(place: Place, *, is_event: bool) -> bool:
    """Say whether a clause is the first half of "if this, then that", with no "if"."""
    if mood.A_STANCE.search(place.before) or mood.ALMOST.search(place.before):
        return True
    if mood.BEGINS_THERE.search(place.before) and not _last_subject(place.before):
        return True
    if mood.HAS_BEEN.search(place.before + place.after[:1]):
        return False
    if is_event:
        return place.has_consequence and "#" not in place.before
    is_fronted = mood.FRONTED.fullmatch(place.before) and mood.THEN_THE_VIEW.search(place.after)
    return bool(is_fronted or mood.THEN_AT_ONCE.match(place.after))


def _subjects(place: Place) -> tuple[str, ...]:
    if chained := re.search(r"[<>] ?⟨(\w+)⟩ ?#? ?$", place.before):
        return (chained[1],)
    if _OF_VOLUME.search(place.before):
        return ("VOLUME",)
    if subject := _last_subject(place.before):
        return (subject, "CLOSE") if subject == "VOLUME" else (subject,)
    if place.earlier.endswith("which"):
        return ("CLOSE", *re.findall(rf"⟨({LINES}|{INDICES}|RSI)⟩", place.earlier)[-1:])
    inherited = _last_subject(place.earlier)
    return ("CLOSE", inherited) if inherited not in (None, "CLOSE") else ("CLOSE",)


def _last_subject(text: str) -> str | None:
    found = list(_SUBJECT.finditer(_EARLIER_PHRASE.sub(" ", text)))
    return found[-1]["tag"] or found[-1].lastgroup if found else None
