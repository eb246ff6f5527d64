"""Lines as people type them: `2330 台積電 2張 @ 580`, `NVDA, 25, $118.75`, `aapl googl`."""

import csv
import re

from markets.symbols import Directory, fold
from markets.terms import Market
from portfolios.importing.columns import meaning
from portfolios.importing.identity import (
    Identity,
    identify,
    is_total_label,
    looks_like_code,
    what_else,
)
from portfolios.importing.numbers import currency_in, is_number
from portfolios.importing.phrases import has_phrases, read_amounts, take_phrases
from portfolios.importing.values import Entry, Note, Place, Reason, RowError, Skipped
from portfolios.importing.watchlists import MOST_WORDS_IN_A_NAME, read_watch_list, split_words

LONGEST_LINE = 1000

_BULLET = re.compile(
    r"^(?:[-*•·●] ?(?=[^\d\s])|[-*•·●] "
    r"|\d{1,2}(?:[.)] |[)、]|\.(?=[^\d\s]|\d{4,6}[A-Z]? ?(?![張张股])[一-鿿])))"
)
_HEADING = re.compile(
    r"#.*|```\w*|sep=.|\D*:|[\W_]*|[台臺美]股|我的\D+|my \D+|watch ?list|holdings|portfolio",
    re.IGNORECASE,
)
_BETWEEN_HOLDINGS = re.compile(r"[、;]|,(?!\d)|(?<!\d),")
_SHORT = re.compile(r"融券|放空|\bshort\b(?!.term)", re.IGNORECASE)
_SOLD = re.compile(r"賣出|已賣|\b(?:sold|sell)\b", re.IGNORECASE)


def read_line(
    raw: str, line: int, directory: Directory, *, sheet: str = ""
) -> list[Entry | Skipped]:
    place = Place(line=line, sheet=sheet, text=fold(raw[:80]))
    if len(raw) > LONGEST_LINE:
        return [Skipped(place=place, reason=Reason.UNCLEAR)]
    text = _BULLET.sub("", fold(_without_cell_marks(raw)))
    if (_HEADING.fullmatch(text) or meaning(text)) and not directory.by_code(text.rstrip(":")):
        return []
    if not has_phrases(text) and (watched := read_watch_list(text, place, directory)):
        return watched
    parts = [part.strip() for part in _BETWEEN_HOLDINGS.split(text) if part.strip()]
    if len(parts) > 1:
        several = [_read(e, place.model_copy(update={"text": e}), directory) for e in parts]
        held = [each for each in several if isinstance(each, Entry)]
        if len(held) > 1 and any(each.quantity is not None for each in held):
            return several
    return [_read(text, place, directory)]


def _without_cell_marks(raw: str) -> str:
    """Part the cells of a CSV row that has no header, where 2330,100,580 is three of them."""
    raw = raw.replace("，", ", ")
    if re.match(r'(?:[^\s,]+|[^,]*[^\d,]),\S|.*"', raw) and "\t" not in raw and ";" not in raw:
        cells = next(csv.reader([raw.strip()], skipinitialspace=True), [])
        # No cell starts with 0 and has three digits, so that comma was within a number.
        raw = re.sub(r"(?<=\d), (?=0\d\d(?!\d))", ",", ", ".join(cells))
    return re.sub(r'=?"', "", raw)


def _read(text: str, place: Place, directory: Directory) -> Entry | Skipped:
    try:
        return _holding(text, place, directory)
    except RowError as error:
        return Skipped(place=place, reason=error.reason)


def _holding(text: str, place: Place, directory: Directory) -> Entry:
    if what_else(text, "", Identity()) == Reason.OPTION and not has_phrases(text):
        raise RowError(Reason.OPTION)
    marked, unmarked = take_phrases(text)
    label, rest = _split_label(split_words(unmarked), directory)
    identity = identify(directory, code=label)
    if reason := what_else(label, "", identity) or _why_not(text, label, rest, identity, directory):
        raise RowError(reason)
    market = Market(identity.listings[0].market)
    quantity, cost, is_bare = read_amounts(marked, rest, market)
    if quantity and _SOLD.search(text):
        quantity = -abs(quantity)
    notes = identity.notes
    if cost is not None and currency_in(text.replace(label, "")) not in (None, market.currency):
        cost, notes = None, (*notes, Note.CURRENCY)
    elif cost is not None and cost < 0:
        cost, notes = None, (*notes, Note.BAD_COST)
    return Entry(
        place=place,
        listings=identity.listings,
        quantity=quantity,
        cost=cost,
        bare_cost=cost if is_bare else None,
        notes=notes,
    )


def _why_not(
    text: str, label: str, rest: list[str], identity: Identity, directory: Directory
) -> Reason | None:
    if not identity.listings:
        if is_total_label(label or text.split()[0]):
            return Reason.TOTAL
        is_clear = rest or has_phrases(text) or looks_like_code(label) or " " not in label
        return Reason.NOT_LISTED if is_clear else Reason.UNCLEAR
    if _SHORT.search(text.replace(label, "")):
        return Reason.SHORT
    if any(word.lower() in ("call", "calls", "put", "puts") for word in rest):
        return Reason.OPTION
    others = [word for word in rest if not is_number(word) and word == word.upper() != "USD"]
    names_another = any(tuple(directory.find(w)) not in ((), identity.listings) for w in others)
    return Reason.UNCLEAR if names_another else None


def _split_label(words: list[str], directory: Directory) -> tuple[str, list[str]]:
    """Return the words that name the instrument, and those that follow."""

    def is_listed(count: int) -> bool:
        return bool(identify(directory, code=" ".join(words[:count])).listings)

    is_number_first = len(words) > 1 and is_number(words[0]) and not directory.by_code(words[0])
    if (
        is_number_first
        and not is_listed(2)
        and not is_number(words[1])
        and directory.find(words[1])
    ):
        words = [words[1], words[0], *words[2:]]
    end = next((i for i, word in enumerate(words) if i and is_number(word)), len(words))
    # A listed name may hold a number, as in S&P 500, and may follow its code.
    for count in range(min(len(words), MOST_WORDS_IN_A_NAME), end, -1):
        is_name = any(directory.by_name(" ".join(words[start:count])) for start in (0, 1))
        if is_name and is_listed(count):
            return " ".join(words[:count]), words[count:]
    # Lower-case or Chinese words after a plain code or name are a remark.
    if end == len(words) > 1 and not is_listed(end) and not words[1].istitle() and is_listed(1):
        end = 1
    return " ".join(words[:end]), words[end:]
