"""Reading the numbers, dates and text that services put in strings."""

import datetime as dt
import re
import unicodedata
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator

from markets.feeds.replies import Quote

MAX_TITLE = 200
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_ROC_DATE = re.compile(r"(\d{2,3})\D?(\d{2})\D?(\d{2})\D*")
_ROC_EPOCH = 1911
# The most that a price column holds.
_HIGHEST_PRICE = 10**10
_HIGHEST_VOLUME = 10**15


def number(cell: str) -> Decimal | None:
    """Return None for every spelling of nothing: `--`, `N/A`, an empty cell, a note."""
    text = cell.replace(",", "").replace("$", "").strip()
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def amount(cell: str) -> Decimal:
    """Return the number that a cell must begin with, as in `140 股`."""
    value = number(cell.split()[0])
    if value is None:
        raise ValueError("not a number")
    return value


def roc_date(cell: str) -> dt.date:
    """Read `115/07/01`, `1150701` or `115年07月01日`."""
    parts = _ROC_DATE.fullmatch(cell.strip())
    if parts is None:
        raise ValueError("not a date of the Republic's calendar")
    return dt.date(int(parts[1]) + _ROC_EPOCH, int(parts[2]), int(parts[3]))


def us_date(cell: object) -> dt.date:
    month, day, year = map(int, str(cell).split("/"))
    return dt.date(year, month, day)


def plain(text: str) -> str:
    """Return one line with no control or invisible characters, and no longer than a title."""
    spaced = " ".join(text.split())
    visible = "".join(each for each in spaced if unicodedata.category(each)[0] != "C")
    return visible if len(visible) <= MAX_TITLE else f"{visible[: MAX_TITLE - 1]}…"


def quote(
    date: dt.date, prices: list[Decimal | None], volume: Decimal | int | None
) -> Quote | None:
    """Make a bar of open, high, low and close. Without a close there was no trade."""
    close = prices[3]
    if close is None or close <= 0:
        return None
    opening, high, low = (price if price and price > 0 else close for price in prices[:3])
    high, low = max(opening, high, close), min(opening, low, close)
    if high >= _HIGHEST_PRICE or not 0 <= (volume or 0) < _HIGHEST_VOLUME:
        raise ValueError("not a price or a volume")
    return Quote(date, opening, high, low, close, int(volume or 0))


def level(date: dt.date, close: Decimal | None) -> Quote | None:
    """Make a bar of an index or a rate whose source gives only the close."""
    return quote(date, [close] * 4, 0)


RocDate = Annotated[dt.date, BeforeValidator(lambda cell: roc_date(str(cell)))]
Number = Annotated[Decimal | None, BeforeValidator(lambda cell: number(str(cell)))]
Plain = Annotated[str, BeforeValidator(lambda cell: plain(str(cell or "")))]
