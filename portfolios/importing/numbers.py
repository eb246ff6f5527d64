"""Numbers as brokers and spreadsheets write them: $1,185.50, 1.185,50, (5), 2張."""

import re
from collections.abc import Iterable
from decimal import Decimal

from portfolios.importing.values import Reason, RowError

SHARES_IN_A_LOT = 1000
# What a holding's columns can store.
LARGEST = Decimal(10) ** 12

CURRENCY = r"(?:US|NT|HK)?\$|USD|TWD|NTD|EUR|€|美元|美金|新?台幣|元|塊"
_DECORATION = re.compile(rf"{CURRENCY}|/?(?:股|張|张|shares?|shs?)|[*\s]", re.IGNORECASE)
_PLAIN = re.compile(r"\d+(?:\.\d\d?)?", re.ASCII)
_SIGNED = re.compile(r"\((?P<a>.+)\)|[-−–](?P<b>.+)|(?P<c>.+)-|\+?(?P<plain>.+)")
_WITH_POINT = re.compile(r"(?:[1-9]\d{0,2}(?:[,'’]\d{3})+|\d+)(?:\.\d*)?|\.\d+", re.ASCII)
_WITH_COMMA = re.compile(r"(?:[1-9]\d{0,2}(?:[.'’]\d{3})+|\d+)(?:,\d+)?|,\d+", re.ASCII)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE][-+]?\d{1,2}", re.ASCII)
_NOTHING = re.compile(
    r"[-–—?]*|#?n/?a|n\.a\.|nan|null|none|incomplete|unknown|無|不詳", re.IGNORECASE
)


class StoredNumber(str):
    """A workbook's numeric cell, whose decimal mark is a point whatever the locale."""


def is_blank(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def is_number(text: str) -> bool:
    return bool(_readings(text))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Return the decimal marks proved by those cells that can be read in only one way."""
    marked = {c for c in cells if ("." in c or "," in c) and not isinstance(c, StoredNumber)}
    return {mark for cell in marked if len(found := _readings(cell)) == 1 for mark in found}


def read_number(text: str, mark: str | None = ".") -> Decimal | None:
    """Return a cell's value, or None for a blank. `mark` decides cases such as 1.000."""
    if is_blank(text):
        return None
    readings = _readings(text)
    values = set(readings.values())
    if len(values) > 1 and mark is None:
        raise RowError(Reason.SEPARATOR)
    if not values or max(map(abs, values)) >= LARGEST:
        raise RowError(Reason.QUANTITY)
    return readings[mark] if len(values) > 1 and mark else values.pop()


def _readings(text: str) -> dict[str, Decimal]:
    """Return the value under each decimal mark that the text allows."""
    if _PLAIN.fullmatch(text):
        return {".": Decimal(text)} if "." in text else dict.fromkeys(".,", Decimal(text))
    signed = _SIGNED.fullmatch(_DECORATION.sub("", text))
    if not signed:
        return {}
    digits = signed[signed.lastgroup or 0]
    sign = 1 if signed["plain"] else -1
    if _SCIENTIFIC.fullmatch(digits):
        return dict.fromkeys(".,", sign * Decimal(digits.replace(",", ".")))
    patterns = {".": _WITH_POINT}
    if not isinstance(text, StoredNumber):
        patterns[","] = _WITH_COMMA
    return {
        mark: sign * Decimal(re.sub(rf"[^\d{mark}]", "", digits).replace(",", "."))
        for mark, pattern in patterns.items()
        if pattern.fullmatch(digits)
    }


def currency_in(text: str) -> str | None:
    """Return the currency that a cell or a header names. A bare $ names none."""
    for currency, words in _CURRENCIES.items():
        if words.search(text):
            return currency
    return None


_CURRENCIES = {
    "USD": re.compile(r"USD|US\$|美元|美金", re.IGNORECASE),
    "TWD": re.compile(r"TWD|NTD|NT\$|[台臺][幣币]", re.IGNORECASE),
    "other": re.compile(
        r"\b(?:EUR|GB[PX]|CHF|JPY|HKD|CN[YH]|RMB|CAD|AUD|SGD|KRW)\b|€|HK\$|[港日歐][元幣圓]|人民幣"
    ),
}
