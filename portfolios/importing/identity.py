"""Which instrument a row's code and name mean, or what the row is instead."""

import re
from typing import NamedTuple

from markets.symbols import Directory, Listing, as_code, name_key
from portfolios.importing.values import Note, Reason

_OPTION = re.compile(
    r"^-?[A-Z.]{1,6}\d? ?\d{6}[CP]\d"  # AAPL261218C00330000
    r"|^[A-Z./]{1,6} .*\d.* \$?[\d.,]+ ?(?:[CP]|CALLS?|PUTS?)$"  # NVDA 18DEC26 250 C
    r"|^[A-Z./]{1,6} .*\$[\d.,]+ (?:CALL|PUT)\b"
    r"|^(?:CALL|PUT) .*\d",
    re.IGNORECASE,
)
_CASH_SYMBOL = re.compile(
    r"\$\$CASH.*|[A-Z]{3}XX\**|[A-Z]+\*\*|\$?(?:CASH|USD|TWD|NTD)", re.IGNORECASE
)
_CASH_WORDS = re.compile(
    r"\b(?:cash|money (?:market|fund|accounts?)|sweep|pending|deposits?)\b"
    r"|現金|现金|存款|餘額|交割款|貨幣市場",
    re.IGNORECASE,
)
_TOTAL_LABEL = re.compile(
    r"(?:(?:accounts?|positions?|portfolio|grand|sub)[- ]?)?totals?:?|.*[合小總总] ?[計计] ?:?",
    re.IGNORECASE,
)
_TOTAL_WORDS = re.compile(
    r"^(?:sub)?totals?\b|\b(?:sub)?totals?:?$|^sum(?:me)?:?$|^[總总]|[合小總总] ?[計计]",
    re.IGNORECASE,
)
_CODE_WITH_NAME = [
    re.compile(pattern)
    for pattern in [
        r"(?P<name>.+?) ?[(\[](?P<code>[^()\[\]]+)[)\]]",
        r"[(\[](?P<code>[^()\[\]]+)[)\]] ?(?P<name>.+)",
        r"(?P<code>[\w.$:/-]+) ?[(\[](?P<name>.+)[)\]]",
        r"(?P<code>\d{4,6}[A-Z]?(?:\.TWO?)?)[-/:_ ]*(?P<name>\D.*)",
        r"(?P<code>[A-Za-z\d.$:/-]+)(?: [-|/] | |(?=[一-鿿]))(?P<name>.+)",
        r"(?P<name>.+?)(?: [-|] |[ /]|(?<=[一-鿿]))(?P<code>[A-Za-z\d.$:-]+)",
    ]
]
_HAN = re.compile(r"[一-鿿]")


class Identity(NamedTuple):
    listings: tuple[Listing, ...] = ()
    notes: tuple[Note, ...] = ()


def identify(directory: Directory, *, code: str = "", name: str = "") -> Identity:
    """Return what a row's code and name cells mean. Either may hold the other, or both."""
    if code and (identity := _by_code(directory, code, name)).listings:
        return identity
    if code and not code.isdigit() and (identity := _by_words(directory, code)).listings:
        return identity
    # A code that is not listed is another security, whatever its issuer is called.
    return Identity() if not name or looks_like_code(code) else _by_words(directory, name)


def looks_like_code(text: str) -> bool:
    return bool(
        re.fullmatch(r"\$?(?:[A-Z]{1,5}|[a-z]{1,5}|\d{2,6}[A-Z]?)(?:[-./][A-Za-z]{1,3})?", text)
    )


def _by_code(directory: Directory, code: str, name: str) -> Identity:
    exact = directory.by_code(code.rstrip("*"))
    padded = directory.with_lost_zeros(code) if code.isalnum() else []
    if name and padded:
        padded = [listing for listing in padded if not _contradicts(listing, name)]
        named = [each for each in exact + padded if each in directory.by_name(name)]
        if len(fitting := named or [e for e in exact + padded if _agrees(e, name)]) == 1:
            exact, padded = (fitting, []) if fitting == exact else ([], fitting)
    if padded:
        return Identity((*exact, *padded), () if exact else (Note.ZEROS,))
    if exact and name and _contradicts(exact[0], name) and directory.by_name(name):
        return Identity(tuple(exact), (Note.OTHER_NAME,))
    return Identity(tuple(exact))


def _by_words(directory: Directory, text: str) -> Identity:
    if named := directory.by_name(text):
        return Identity(tuple(named))
    # "Ford" is a name that is not listed in full, not the code FORD of another company.
    may_be_code = not text.istitle() or text[0].isdigit() or len(text) == 1
    if may_be_code and (identity := _by_code(directory, text, "")).listings:
        return identity
    for pattern in _CODE_WITH_NAME:
        if (parts := pattern.fullmatch(text)) and as_code(parts["code"]):
            identity = _by_code(directory, parts["code"], parts["name"])
            # A name may start with another company's code, as GE Vernova does.
            is_plain = directory.by_code(parts["code"]) and (
                parts["code"][0].isdigit() or f"({parts['code']})" in text
            )
            if is_plain or any(_agrees(each, parts["name"]) for each in identity.listings):
                return identity
            if identity.listings and parts["code"].isupper() and _HAN.match(parts["name"]):
                return identity
    return Identity()


def _agrees(listing: Listing, name: str) -> bool:
    """Say whether a name could be a short or long form of this listing's."""
    if _HAN.search(name):
        given, listed = name_key(name), name_key(listing.name_zh)
        return any(given[i : i + 2] in listed for i in range(len(given) - 1))
    keys = (name_key(word) for word in name.split() if word.lower() != "the")
    first_word = next(filter(None, keys), None)
    return first_word is not None and name_key(listing.name).startswith(first_word)


def _contradicts(listing: Listing, name: str) -> bool:
    is_comparable = listing.name_zh if _HAN.search(name) else listing.name
    return bool(is_comparable) and not _agrees(listing, name)


def is_total_label(cell: str) -> bool:
    return bool(_TOTAL_LABEL.fullmatch(cell))


def what_else(code: str, name: str, identity: Identity) -> Reason | None:
    """Return what a row is when its code and name show that it is not a share."""
    if _OPTION.search(code) or _OPTION.search(name):
        return Reason.OPTION
    # CASH and USD are listed too, and then come with their own names.
    is_named = any(_agrees(listing, name) for listing in identity.listings)
    if _CASH_SYMBOL.fullmatch(code or name) and not is_named:
        return Reason.CASH
    if identity.listings:
        return None
    if not looks_like_code(code) and (_TOTAL_WORDS.search(code) or _TOTAL_WORDS.search(name)):
        return Reason.TOTAL
    return Reason.CASH if _CASH_WORDS.search(f"{code} {name}") else None
