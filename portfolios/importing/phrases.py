"""The quantity and cost in a typed line: 2張 @ 580, 5 shares at $190, 1000 成本 105.5."""

import re
from decimal import Decimal
from typing import NamedTuple

from markets.terms import Market
from portfolios.importing.numbers import CURRENCY, SHARES_IN_A_LOT, is_blank, is_number, read_number
from portfolios.importing.values import Reason, RowError

_HAN_NUMBERS = dict(zip("半一二兩三四五六七八九十", [0.5, 1, 2, 2, *range(3, 11)], strict=True))
_NUMBER = r"[-−]?(?:\d+(?:[.,]\d+)*|\.\d+)"
_MONEY = rf"(?:(?:{CURRENCY})[ ]?)?{_NUMBER}(?:[ ]?(?:{CURRENCY})(?!\w*\d))?"
_PHRASE = re.compile(
    rf"""
    (?:總成本|(?:付出|投資|持有)成本|成本金額|\b(?:total(?:[ ]cost)?|cost[ ]basis|for))
        [ :=]*(?P<total>{_MONEY})
    | (?:@|(?:成本|成交|買進|平均)?均價|(?:平均|每股)成本價?|成本價|買進?價|買在|每股
        | (?<!^)\b(?:at|price|(?:avg\.?|average)(?:[ ](?:cost|price))?))
        [ :=]*(?P<cost>{_MONEY})(?:[ ]?(?:each|per[ ]share|/[ ]?(?:share|sh|股)))?
    # In capitals, or at the start, COST is Costco.
    | (?:(?:買進)?成本|(?<!^)\b(?!(?-i:COST))cost)[ :=]*(?P<bare_cost>{_MONEY})
    | (?<![\d.,])(?P<lots>{_NUMBER})[ ]?(?:[張张](?!數)|lots?\b)(?P<half>半)?
    | (?<![十百千零])(?P<han_lots>[{"".join(_HAN_NUMBERS)}])[張张](?P<han_half>半)?
    | 張數[ :=]*(?P<counted_lots>{_NUMBER})
    | (?<![\d.,])(?P<shares>{_NUMBER})[ ]?(?:股(?![數價票])|(?:shares?|shs?|units?)\b(?:[ ]of\b)?)
    | (?:股數|數量|\b(?:qty|quantity|shares)|(?<=[ ])(?-i:[x×*]))[ :=]*(?P<counted>{_NUMBER})
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Words that would change an amount if they were passed over as a remark: 2 萬股.
_NUMERIC_WORD = re.compile(r"^\d[^-/]*$|^[萬千百]|^k$|張$|(?<![現存台美持])股$", re.IGNORECASE)


class Amounts(NamedTuple):
    quantity: Decimal | None
    cost: Decimal | None
    # Said to be just "the cost": per share, unless past prices show it to be the total.
    is_bare: bool = False


def has_phrases(text: str) -> bool:
    return bool(_PHRASE.search(text))


def take_phrases(text: str) -> tuple[dict[str, str], str]:
    """Return the amounts that words mark as what they are, and the rest of the line."""
    marked: dict[str, str] = {}
    for match in _PHRASE.finditer(text):
        found = {key: value for key, value in match.groupdict().items() if value}
        if found.keys() & marked.keys():
            raise RowError(Reason.UNCLEAR)
        marked |= found
    return marked, _PHRASE.sub(" ", text)


def read_amounts(marked: dict[str, str], words: list[str], market: Market) -> Amounts:
    """Unmarked numbers among the words are the quantity, then the cost."""
    quantity = _marked_quantity(marked, market)
    cost = marked.get("cost") or marked.get("bare_cost")
    for word in filter(is_number, words):
        if quantity is None and not re.search(CURRENCY, word):
            quantity = read_number(word.strip("()"))
        elif cost is None and "total" not in marked:
            cost = word
        else:
            raise RowError(Reason.UNCLEAR)
    remarks = [w for w in words if not (is_number(w) or is_blank(w) or re.fullmatch(CURRENCY, w))]
    if any(map(_NUMERIC_WORD.search, remarks)) or (remarks and not marked and cost is None):
        raise RowError(Reason.UNCLEAR)
    if cost is None and quantity and (total := read_number(marked.get("total", ""))):
        return Amounts(quantity, total / abs(quantity))
    return Amounts(
        quantity, read_number(cost or ""), "bare_cost" in marked and "cost" not in marked
    )


def _marked_quantity(marked: dict[str, str], market: Market) -> Decimal | None:
    shares = read_number(marked.get("shares") or marked.get("counted", ""))
    in_words = str(_HAN_NUMBERS.get(marked.get("han_lots", ""), ""))
    lots = read_number(marked.get("lots") or marked.get("counted_lots") or in_words)
    if lots is None:
        return shares
    if market != Market.TW:
        raise RowError(Reason.LOTS)
    half = Decimal("0.5") if marked.keys() & {"half", "han_half"} else 0
    return (lots + half) * SHARES_IN_A_LOT + (shares or 0)
