"""A line of nothing but codes and names: `2330、鴻海, aapl BRK B`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markets.symbols import Directory, Listing
from portfolios.importing.identity import Identity, identify, what_else
from portfolios.importing.values import Entry, Place, Reason, Skipped

MOST_WORDS_IN_A_NAME = 8
# A code, a name, a quantity and a cost.
MOST_ITEMS_IN_A_HOLDING = 4

_LIST_MARK = re.compile(r"[,、;|]|/(?=\w\w)")
# Anything that parts words, but not the comma inside a number or the colon of NYSE:KO.
_BREAK = re.compile(r"[\s、;|=]+|(?<!\d),|,(?!\d)|:(?![A-Za-z])(?<!TPE:)(?<!TWSE:)")
_TAIWAN_CODE = re.compile(r"\d{4,6}[A-Z]?(?:\.TWO?)?")


class Item(NamedTuple):
    text: str
    identity: Identity


def split_words(text: str) -> list[str]:
    return [word for word in _BREAK.split(text) if word.strip("-–—?/.")]


def read_watch_list(text: str, place: Place, directory: Directory) -> list[Entry | Skipped]:
    """Return the line's items, or nothing if it is not such a line."""
    parts = _LIST_MARK.split(text)
    items = [item for part in parts for item in _items(split_words(part), directory)]
    if not _is_list(text, items):
        return []
    return [_result(item, place.model_copy(update={"text": item.text})) for item in items]


def _is_list(text: str, items: list[Item]) -> bool:
    unknown = [item.text for item in items if not item.identity.listings]
    if len(items) < 2 or len(unknown) * 2 > len(items):
        return False
    numbers = [each for each in unknown if re.search(r"\d", each)]
    if not all(map(_TAIWAN_CODE.fullmatch, numbers)):
        return False
    # In `2330 1000 1101` and `2330 台積電 1000`, the numbers are a quantity and a cost.
    names_one = items[1].identity.listings in ((), items[0].identity.listings)
    if numbers and names_one and len(items) <= MOST_ITEMS_IN_A_HOLDING and "、" not in text:
        return False
    # In a sentence, or a name that is not listed, short words are codes by chance.
    return bool(_LIST_MARK.search(text)) or all(each == each.upper() for each in unknown)


def _result(item: Item, place: Place) -> Entry | Skipped:
    reason = what_else(item.text, "", item.identity)
    if reason or not item.identity.listings:
        return Skipped(place=place, reason=reason or Reason.NOT_LISTED)
    return Entry(place=place, listings=item.identity.listings, notes=item.identity.notes)


def _items(words: list[str], directory: Directory) -> Iterator[Item]:
    """Group words into codes and names, taking the longest that is listed each time."""
    while words:
        for count in range(min(len(words), MOST_WORDS_IN_A_NAME), 1, -1):
            if listings := _as_one(words[:count], directory):
                identity = Identity(listings)
                break
        else:
            # A bare number is an amount unless it is a code as it stands.
            count, is_amount = 1, words[0].isdigit() and not directory.by_code(words[0])
            identity = Identity() if is_amount else identify(directory, code=words[0])
        yield Item(" ".join(words[:count]), identity)
        words = words[count:]


def _as_one(words: list[str], directory: Directory) -> tuple[Listing, ...]:
    text = " ".join(words)
    # Names are compared without words such as CO, which may be codes in a list.
    are_codes = text.isupper() and all(map(directory.by_code, words))
    return tuple(directory.by_code(text) or ([] if are_codes else directory.by_name(text)))
