"""Whether a headline is about an instrument. A symbol's own feed also carries others' news."""

import re
from collections.abc import Iterable

from markets.feeds.replies import Story
from markets.models import Instrument
from markets.terms import Kind

# First words that do not name a company by themselves.
_COMMON_WORDS = """
    advanced american applied bank best capital china delta digital energy first general global
    home international intuitive national new southern super taiwan texas trade union united
    universal western
"""
_FILLER = ("the", "of", "and", "&", "inc", "corp", "corporation", "company", "co", "ltd", "plc")


def about(instrument: Instrument, stories: list[Story]) -> list[Story]:
    if not stories:
        return []
    english = instrument.name if Kind(instrument.kind).is_fund else short_name(instrument.name)
    chinese = re.sub(r"\*|-KY|-創|-DR", "", instrument.name_zh)
    names = [name for name in (english, chinese) if name]
    if instrument.home_share and instrument.home_share.name:
        names.append(instrument.home_share.name)
    rivals = _longer_names(instrument, english, chinese)
    return [story for story in stories if mentions(story.title, instrument.symbol, names, rivals)]


def _longer_names(instrument: Instrument, english: str, chinese: str) -> list[str]:
    """Return other companies' names that hold this one's, as 長榮航 holds 長榮."""
    others = Instrument.objects.filter(market=instrument.market).exclude(pk=instrument.pk)
    longer: list[str] = []
    if chinese:
        alike = others.filter(name_zh__contains=chinese).exclude(name_zh=chinese)
        longer += alike.values_list("name_zh", flat=True)
    if english:
        length = len(_words(english)) + 1
        names = others.filter(name__istartswith=f"{english} ").values_list("name", flat=True)
        starts = (_words(name)[:length] for name in names)
        own = _words(instrument.name)[:length]
        longer += [" ".join(start) for start in starts if start != own and len(start) == length]
    return longer


def _words(name: str) -> list[str]:
    words = re.split(r"[\s,()]+", name.replace(".com", ""))
    return [word for word in words if word and word.lower().rstrip(".") not in _FILLER]


def short_name(name: str) -> str:
    """Return what a headline would call a company: Apple for Apple Inc., General Motors in full."""
    words = _words(name)
    if len(words) > 1 and (len(words[0]) < 3 or words[0].lower() in _COMMON_WORDS.split()):
        return name[name.index(words[0]) : name.index(words[1], len(words[0])) + len(words[1])]
    return words[0] if words else ""


def mentions(title: str, symbol: str, names: Iterable[str], rivals: Iterable[str]) -> bool:
    """Tell whether a title names the company, and not only a rival whose name holds its own."""
    for rival in rivals:
        title = re.sub(re.escape(rival), " ", title, flags=re.IGNORECASE)
    code = re.escape(symbol).replace(r"\.", "[.-]")
    # A short code is also a word, a year or a price, unless it stands in brackets.
    is_distinct = len(symbol) > 2 and not re.fullmatch(r"[1-9]\d{3}", symbol)
    patterns = [rf"(?<!\w){code}(?!\w)" if is_distinct else rf"[(（:]\s?{code}(\.TWO?|-TW)?[)）]"]
    for name in names:
        capital = "(?=[A-Z0-9])" if name[0].isupper() else ""
        word = rf"(?<!\w){capital}(?i:{re.escape(name)})(?!\w)"
        patterns.append(word if name.isascii() else re.escape(name))
    return any(re.search(pattern, title, re.ASCII) for pattern in patterns)
