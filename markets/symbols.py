"""From what a person types, or a broker prints, to a listed instrument.

A code resolves in any usual spelling. A name resolves only when it is the whole listed name,
because near names are other companies: 長榮 is not 長榮航.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from django.db.models import Case, Q, When
from django.db.models.functions import Length

from markets.models import Instrument

LONGEST_QUERY = 100

_TAIWAN_CODE = re.compile(
    r"(?:(?:TWSE|TPEX?|TSE|OTC|TWO?|XTAI|ROCO)[:. ] ?)?(\d{2,6}[A-Z]?\d?)"
    r"(?:[:. ](?:TWO?|TT|TPE)(?: EQUITY)?)?"
)
_US_CODE = re.compile(
    r"(?:(?:NASDAQ|NYSE ?(?:ARCA|AMERICAN)?|AMEX|ARCA|BATS|XNAS|XNYS|ARCX): ?|US[.:]|\$)?"
    r"([A-Z][A-Z0-9]{0,7})(?:[-./ ](?!US\b)([A-Z]{1,3}))?(?:[:. ]US(?: EQUITY)?)?"
)
_LEGAL_FORM = re.compile(
    r"^the |(?<=\W)(?:the|inc|incorporated|corp|corporation|co|company|ltd|limited|plc|and"
    r"|common stock|ordinary shares)\b|股份有限公司"
)
_SHARE_CLASS = re.compile(r"\b(?:class|cl) ([a-c])\b.*")
_CLASS_IN_KEY = re.compile(r"class[a-c]$")
_PUNCTUATION = re.compile(r"[\W_]+")


class Listing(NamedTuple):
    """A directory entry, light enough to load fifteen thousand of."""

    id: int
    symbol: str
    market: str
    name: str
    name_zh: str
    delisted: bool = False


@dataclass(frozen=True)
class Found:
    instrument: Instrument


@dataclass(frozen=True)
class Ambiguous:
    choices: tuple[Instrument, ...]


@dataclass(frozen=True)
class NotFound:
    pass


Resolution = Found | Ambiguous | NotFound


def fold(text: str) -> str:
    """Return text with plain digits, letters and signs, single spaces and nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).split())
    return spaced if spaced.isprintable() else "".join(filter(str.isprintable, spaced))


def as_code(text: str) -> str | None:
    """Return the directory's spelling of a code: 2330 for `2330.TW`, BRK.B for `brk/b`."""
    text = fold(text).upper()
    if match := _TAIWAN_CODE.fullmatch(text) or _US_CODE.fullmatch(text):
        return ".".join(filter(None, match.groups()))
    return None


def name_key(name: str) -> str:
    """Return a name without what sources write differently: case, punctuation, legal form."""
    bare = _LEGAL_FORM.sub("", fold(name).lower().replace("臺", "台"))
    return _PUNCTUATION.sub("", _SHARE_CLASS.sub(r"class\1", bare))


class Directory:
    """The listings in memory, for reading many codes and names with one query."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._by_symbol = {listing.symbol: listing for listing in listings}
        self._names: dict[str, dict[str, list[Listing]]] = {}

    @classmethod
    def load(cls, *only: Q) -> "Directory":
        listed = Instrument.objects.holdable().filter(*only)
        rows = listed.values_list("id", "symbol", "market", "name", "name_zh", "delisted_on")
        return cls(Listing(*row[:5], delisted=row[5] is not None) for row in rows)

    def __len__(self) -> int:
        return len(self._by_symbol)

    def find(self, text: str) -> list[Listing]:
        return self.by_code(text) or self.by_name(text) or self.with_lost_zeros(text)

    def by_code(self, text: str) -> list[Listing]:
        code = as_code(text)
        if code in self._by_symbol:
            return [self._by_symbol[code]]
        # Some brokers run the share class on: BRKB.
        dotted = f"{code[:-1]}.{code[-1]}" if code else ""
        return [self._by_symbol[dotted]] if dotted in self._by_symbol else []

    def with_lost_zeros(self, text: str) -> list[Listing]:
        """Return the Taiwan funds that a spreadsheet would have turned into this number."""
        code = as_code(text) or ""
        if not code[:1].isdigit():
            return []
        padded = (code.zfill(width) for width in (4, 5, 6) if width > len(code))
        return [self._by_symbol[symbol] for symbol in padded if symbol in self._by_symbol]

    def by_name(self, text: str) -> list[Listing]:
        key = name_key(text)
        if key[:1] not in self._names:
            self._names[key[:1]] = _index(self._by_initial[key[:1]])
        named = self._names[key[:1]].get(key, [])
        return [listing for listing in named if not listing.delisted] or named

    @cached_property
    def _by_initial(self) -> dict[str, list[tuple[str, Listing]]]:
        """Names by their key's first letter, so that one look-up need not work out every key."""
        groups, initial = defaultdict(list), cache(lambda start: name_key(start)[:1])
        for listing in self._by_symbol.values():
            for name in filter(None, (listing.name, listing.name_zh)):
                groups[initial(name[:5])].append((name, listing))
        return groups


def _index(names: Iterable[tuple[str, Listing]]) -> dict[str, list[Listing]]:
    index: dict[str, list[Listing]] = defaultdict(list)
    for name, listing in names:
        key = name_key(name)
        # The company's name alone stands for each of its share classes.
        for each in {key, _CLASS_IN_KEY.sub("", key)} - {""}:
            if listing not in index[each]:
                index[each].append(listing)
    return index


def resolve(text: str) -> Resolution:
    return resolve_all([text], Directory.load(_may_match(text)))[text]


def _may_match(text: str) -> Q:
    """Narrow the directory to codes that end like this text, and names with all its letters."""
    letters = dict.fromkeys(_CLASS_IN_KEY.sub("", name_key(text[:LONGEST_QUERY]))[:20])
    # SQLite ignores the case of plain letters alone.
    plain = [each for each in letters if each.isascii() or each == each.upper()]
    named = Q(*map(_has_letter, plain), pk__isnull=False)
    if code := as_code(text):
        return named | Q(symbol__endswith=code) | Q(symbol=f"{code[:-1]}.{code[-1]}")
    return named


def _has_letter(letter: str) -> Q:
    """A Chinese name may write its letters and digits in full width."""
    wide = {chr(ord(each) + 0xFEE0) for each in letter + letter.upper() if each.isascii()}
    return Q(
        _named("icontains", letter), *(("name_zh__contains", w) for w in wide), _connector=Q.OR
    )


def resolve_all(texts: Iterable[str], directory: Directory | None = None) -> dict[str, Resolution]:
    directory = Directory.load() if directory is None else directory
    found = {text: directory.find(text) for text in texts}
    instruments = Instrument.objects.in_bulk({each.id for some in found.values() for each in some})
    return {
        text: _resolution([instruments[listing.id] for listing in listings])
        for text, listings in found.items()
    }


def _resolution(instruments: list[Instrument]) -> Resolution:
    if len(instruments) > 1:
        return Ambiguous(tuple(sorted(instruments, key=lambda instrument: instrument.symbol)))
    return Found(instruments[0]) if instruments else NotFound()


def search(text: str, *, limit: int = 10) -> list[Instrument]:
    """Return listed instruments whose code or names hold every word, the likeliest first."""
    text = fold(text[:LONGEST_QUERY])
    if not text:
        return []
    code = as_code(text) or text.upper()
    is_code = Q(symbol__in=[code, f"{code[:-1]}.{code[-1]}"])
    has_words = Q(
        *(_named("icontains", word) | Q(symbol__contains=word.upper()) for word in text.split())
    )
    closeness = _first_that_holds(
        is_code,
        _named("iexact", text),
        Q(symbol__startswith=code) | _named("istartswith", text),
    )
    followed = _first_that_holds(~Q(history=Instrument.History.UNWANTED))
    matches = Instrument.objects.holdable().filter(is_code | has_words, delisted_on=None)
    return list(matches.order_by(closeness, followed, Length("symbol"), "symbol")[:limit])


def _named(lookup: str, text: str) -> Q:
    spellings = {text, text.replace("臺", "台"), text.replace("台", "臺")}
    in_chinese = [(f"name_zh__{lookup}", spelling) for spelling in spellings]
    return Q((f"name__{lookup}", text), *in_chinese, _connector=Q.OR)


def _first_that_holds(*conditions: Q) -> Case:
    ranks = (When(condition, then=rank) for rank, condition in enumerate(conditions))
    return Case(*ranks, default=len(conditions))
