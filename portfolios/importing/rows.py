"""Reading one row of a table of holdings."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from markets.symbols import Directory, Listing
from markets.terms import Market
from portfolios.importing import typed
from portfolios.importing.columns import COSTS, QUANTITIES, Header, Role
from portfolios.importing.files import SPACE
from portfolios.importing.identity import (
    Identity,
    identify,
    is_total_label,
    looks_like_code,
    what_else,
)
from portfolios.importing.numbers import (
    SHARES_IN_A_LOT,
    currency_in,
    is_blank,
    is_number,
)
from portfolios.importing.sheets import Row
from portfolios.importing.tables import Table
from portfolios.importing.values import Entry, Note, Place, Reason, RowError, Skipped

# What a cell under a heading such as Type, Market or 交易別 says of its row.
_KINDS = {
    Reason.OPTION: r".*\b(?:options?|futures?|warrants?)|opt|fop|fut|call|put"
    r"|.*(?:選擇權|期[權权貨]|權證)",
    Reason.SHORT: r"(?:sell )?short(?: sale| sell)?|(?:buy to )?cover"
    r"|.*(?:融券|券[賣買]|借券賣|放空).*",
    Reason.CASH: r"deposit|withdraw(?:al)?|dividend|interest|fee|forex"
    r"|cash (?:&|and) .*|.*money market.*|現金股利",
    Reason.ABROAD: r"[港日陸滬深]股|香港|日本|hk|sehk|hkex|lse|tsx|asx|xetra|ibis",
    Reason.NOT_LISTED: r"crypto(?:currenc(?:y|ies))?|加密貨幣",
}
_KIND_PATTERNS = {reason: re.compile(words, re.IGNORECASE) for reason, words in _KINDS.items()}
_SALE = re.compile(r"sell|sold|sale|[現資]?股?[賣卖]出?", re.IGNORECASE)
LONGEST_LABEL = 40


def read_table(table: Table, directory: Directory) -> Iterator[Entry | Skipped]:
    has_summaries = any("summary" in _kinds(table.header, row.cells) for row in table.rows)
    for row in table.rows:
        # Beside a summary of each position, its lots only repeat it.
        if has_summaries and "lot" in _kinds(table.header, row.cells):
            continue
        if _is_typed_freely(table, row):
            yield from typed.read_line(" ".join(row.cells), row.line, directory)
            continue
        code, name = (_words(table.header, role, row.cells) for role in (Role.SYMBOL, Role.NAME))
        label = f"{code} {name}".strip() or next(filter(None, row.cells))
        place = Place(line=row.line, sheet=table.sheet.title, text=label)
        try:
            identity = identify(directory, code=code, name=name)
            _check_is_share(table.header, row.cells, what_else(code, name, identity))
            if identity.listings:
                yield _entry(table, row.cells, place, identity)
            elif not _is_remark(table.header, row, code, name):
                raise RowError(Reason.NOT_LISTED if code or name else Reason.NO_SYMBOL)
        except RowError as error:
            # A title or footnote may well speak of cash or totals.
            is_prose = len(label) > LONGEST_LABEL and not any(map(is_number, row.cells))
            if identity.listings or not is_prose:
                yield Skipped(place=place, reason=error.reason)


def _words(header: Header, role: Role, cells: Sequence[str]) -> str:
    cell = header.cell(role, cells)
    # NA and NAN are listed.
    return "" if is_blank(cell) and not (cell.isalpha() and cell.isupper()) else cell


def _kinds(header: Header, cells: Sequence[str]) -> list[str]:
    return [
        c.lower() for role in (Role.KIND, Role.SIDE) for c in header.all_cells(role, cells) if c
    ]


def _is_typed_freely(table: Table, row: Row) -> bool:
    """Say whether a row under a header such as "Symbol Shares Cost" has words of its own."""
    header = table.header
    if len(header.cells) == 1 and table.sheet.delimiter:
        return len(row.cells) > 1 or " " in row.cells[0]
    if not _is_spaced(table):
        return False
    plain = [Role.SYMBOL, Role.NAME, Role.SHARES, Role.UNIT_COST, Role.BARE_COST]
    order = [index for role in plain for index in header.columns.get(role, [])]
    lines_up = len(row.cells) == len(header.cells) and is_number(
        header.cell(Role.SHARES, row.cells)
    )
    return order == list(range(len(header.cells))) and not lines_up


def _is_spaced(table: Table) -> bool:
    return (table.sheet.delimiter or "").startswith(SPACE)


def _check_is_share(header: Header, cells: Sequence[str], other: Reason | None) -> None:
    if any(map(is_total_label, filter(None, cells))):
        raise RowError(Reason.TOTAL)
    if other:
        raise RowError(other)
    if any(
        cell.strip("0.") and not is_blank(cell) for cell in header.all_cells(Role.CONTRACT, cells)
    ):
        raise RowError(Reason.OPTION)
    for kind in _kinds(header, cells):
        for reason, pattern in _KIND_PATTERNS.items():
            if pattern.fullmatch(kind):
                raise RowError(reason)


def _is_remark(header: Header, row: Row, code: str, name: str) -> bool:
    """Say whether a row that names no listing is a title or a footnote, and not a lost holding."""
    if not (code or name):
        return not any(map(is_number, row.cells))
    label = code or name
    amounts = (header.cell(role, row.cells) for role in QUANTITIES + COSTS)
    if re.search(r":$|^#|筆數", label):
        return True
    if looks_like_code(code) or any(map(is_number, amounts)):
        return False
    needs_no_code = not header.has(Role.SYMBOL) or not header.has_quantity
    is_sentence = len(label) > LONGEST_LABEL or bool(re.search(r"[:。]|\d[-/]\d", label))
    return is_sentence or row.after_blank or not needs_no_code


def _entry(table: Table, cells: Sequence[str], place: Place, identity: Identity) -> Entry:
    header, listing = table.header, identity.listings[0]
    width = len(header.cells)
    if (table.sheet.delimiter and any(cells[width:])) or (_is_spaced(table) and len(cells) < width):
        raise RowError(Reason.MISALIGNED)
    # Hong Kong and Tokyo number their shares as Taiwan does.
    if listing.market == Market.TW and currency_in(header.cell(Role.CURRENCY, cells)) == "other":
        raise RowError(Reason.ABROAD)
    quantity = _quantity(table, cells, listing)
    if on_margin := _on_margin(table, cells):
        quantity = (quantity or 0) + on_margin
    if quantity and any(map(_SALE.fullmatch, _kinds(header, cells))):
        quantity = -abs(quantity)
    cost, bare_cost, notes = _cost(table, cells, listing, quantity)
    if quantity is None and header.has(*QUANTITIES, *COSTS, Role.PRICE):
        notes += (Note.NO_QUANTITY,)
    return Entry(
        place=place,
        listings=identity.listings,
        quantity=quantity,
        cost=cost,
        bare_cost=bare_cost,
        market_price=_amount(table, Role.PRICE, cells) if bare_cost else None,
        account=f"{table.sheet.title} {table.line} {header.cell(Role.ACCOUNT, cells)}",
        notes=identity.notes + notes,
    )


def _quantity(table: Table, cells: Sequence[str], listing: Listing) -> Decimal | None:
    header = table.header
    in_shares, in_lots, odd = (header.cell(role, cells) for role in QUANTITIES)
    if re.search("[張张]", in_shares) or {"張", "lots"} & set(_kinds(header, cells)):
        in_shares, in_lots = "", in_shares or in_lots
    elif in_lots.endswith("股"):
        in_shares, in_lots = in_shares or in_lots, ""
    if both := re.fullmatch(r"(.+)[張张](.+股)", in_lots):
        in_lots, odd = both.groups()
    # Taiwan has no fractions of a share.
    shares = table.number(Role.SHARES, in_shares, is_whole=listing.market == Market.TW)
    lots, odd_shares = table.number(Role.LOTS, in_lots), table.number(Role.ODD_SHARES, odd)
    # Beside whole lots, fewer shares than a lot are the remainder; more are the same amount.
    is_remainder = lots and lots % 1 == 0 and abs(shares or Decimal(0)) < SHARES_IN_A_LOT
    if lots is not None and (not shares or (is_remainder and listing.market == Market.TW)):
        if lots and listing.market != Market.TW:
            raise RowError(Reason.LOTS)
        return lots * SHARES_IN_A_LOT + (shares or odd_shares or 0)
    if odd_shares and (shares or 0) % SHARES_IN_A_LOT == 0:
        return (shares or 0) + odd_shares
    return shares


def _on_margin(table: Table, cells: Sequence[str]) -> Decimal | None:
    """Return the shares on margin, where the main column counts only those paid for."""
    header = table.header
    role = Role.SHARES if header.has(Role.SHARES) else Role.LOTS
    if not re.search("集保|現股", header.cell(role, header.cells)):
        return None
    amount = table.number(role, header.cell(Role.MARGIN_SHARES, cells))
    return amount and amount * (SHARES_IN_A_LOT if role == Role.LOTS else 1)


def _amount(table: Table, role: Role, cells: Sequence[str]) -> Decimal | None:
    """Return a price or a cost, or None where it is unusable, which does not lose the row."""
    try:
        amount = table.number(role, table.header.cell(role, cells))
    except RowError:
        return None
    return None if amount is None or amount < 0 else amount


def _cost(
    table: Table, cells: Sequence[str], listing: Listing, quantity: Decimal | None
) -> tuple[Decimal | None, Decimal | None, tuple[Note, ...]]:
    """Return the cost per share or a bare cost, or a note on why there is neither."""
    header = table.header
    stated = [(role, cell) for role in COSTS if not is_blank(cell := header.cell(role, cells))]
    if not stated or (quantity or 0) < 0:
        return None, None, ()
    # A stated average wins, since totals may include fees, unless it is a zero left for a blank.
    role, cell = next((each for each in stated if re.search("[1-9]", each[1])), stated[0])
    sources = (cell, header.cell(role, header.cells), header.cell(Role.CURRENCY, cells))
    if next(filter(None, map(currency_in, sources)), None) not in (
        None,
        Market(listing.market).currency,
    ):
        return None, None, (Note.CURRENCY,)
    if (amount := _amount(table, role, cells)) is None:
        return None, None, (Note.BAD_COST,)
    if role == Role.BARE_COST and not header.has(Role.UNIT_COST, Role.TOTAL_COST):
        return None, amount, ()
    # A bare cost is whichever of the two the other column is not.
    if role == Role.UNIT_COST or (role == Role.BARE_COST and not header.has(Role.UNIT_COST)):
        return amount, None, ()
    return (amount / quantity if quantity else None), None, ()
