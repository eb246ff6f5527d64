"""Finding the tables of holdings among a file's titles, footnotes and other tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from portfolios.importing.columns import COSTS, QUANTITIES, Header, Role, read_header
from portfolios.importing.identity import is_total_label, looks_like_code
from portfolios.importing.numbers import decimal_marks, is_blank, read_number
from portfolios.importing.sheets import Row, Sheet

_POSITIONS_SECTION = re.compile(r"open positions|未平[倉仓].*|持[倉仓]", re.IGNORECASE)
_FOOTNOTES = re.compile(
    r"(?:foot)?notes?:?|disclosures?:?|disclaimers?:?|備?註:?|說明:?", re.IGNORECASE
)
_WATCH_TITLE = re.compile(r"watch|觀察|自選|追蹤", re.IGNORECASE)
_HISTORY_TITLE = re.compile(
    r"(?:recent |account )?(?:transactions?|trades?|orders?|dividends?|activity"
    r"|sold|closed positions)"
    r"(?: history)?:?|(?:交易|成交|買賣|股利|配息)(?:明細|[紀記]錄)|已實現.*|已賣出",
    re.IGNORECASE,
)
_AMOUNTS = [*QUANTITIES, *COSTS, Role.PRICE]


@dataclass
class Table:
    sheet: Sheet
    header: Header
    title: str
    line: int
    rows: list[Row] = field(default_factory=list)

    @property
    def is_of_trades(self) -> bool:
        return self.header.is_of_trades or bool(_HISTORY_TITLE.fullmatch(self.title))

    @cached_property
    def decimal_marks(self) -> dict[Role, str | None]:
        """Return each column's mark, which decides a number such as 1.000. None: nothing does."""
        columns = {r: [self.header.cell(r, row.cells) for row in self.rows] for r in _AMOUNTS}
        proved = {role: decimal_marks(cells) for role, cells in columns.items()}
        nearby = set().union(*proved.values()) or decimal_marks(
            cell for row in self.rows for cell in row.cells
        )
        marks = {role: proved[role] or nearby or self._usual(columns[role]) for role in columns}
        return {role: min(found) if len(found) == 1 else None for role, found in marks.items()}

    def _usual(self, cells: list[str]) -> set[str]:
        if self.sheet.delimiter != ";":
            return {"."}
        # Semicolons come from European Excel, which would not write one as 1,000.
        with_comma = [cell for cell in cells if "," in cell]
        if not with_comma:
            return {","}
        return {"."} if any(cell.endswith("00") for cell in with_comma) else {".", ","}

    def number(self, role: Role, cell: str, *, is_whole: bool = False) -> Decimal | None:
        mark = self.decimal_marks[role]
        if mark is None and is_whole:
            mark = "." if "," in cell else ","
        return read_number(cell, mark)


def find_tables(sheet: Sheet) -> Iterator[Table]:
    """Yield each header that has a column of codes or names, with the rows under it."""
    table, previous = None, None
    for row in _open_positions(sheet.rows):
        if header := read_header(row.cells):
            title = _only_cell(previous) if previous else ""
            if table and title and table.rows and table.rows[-1] is previous:
                _drop_title(table)
            table = Table(sheet, header, title or sheet.title, row.line)
            yield table
        elif table and _ends(table, row):
            table = None
        elif table:
            table.rows.append(row)
        previous = row


def of_holdings(tables: list[Table]) -> list[Table]:
    """Beside a table with quantities, one without is a filter or a legend, or says "watch"."""
    tables = [table for table in tables if not table.is_of_trades]
    if any(table.header.has_quantity for table in tables):
        return [t for t in tables if t.header.has_quantity or _WATCH_TITLE.search(t.title)]
    return tables


def _open_positions(rows: list[Row]) -> list[Row]:
    """Of a statement whose first column names each row's section, keep the open positions."""
    if not any("Header" in row.cells for row in rows):
        return rows
    return [row for row in rows if any(map(_POSITIONS_SECTION.fullmatch, row.cells))] or rows


def _only_cell(row: Row) -> str:
    filled = [cell for cell in row.cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _drop_title(table: Table) -> None:
    """Take out the next table's title, which may look like a code: IRA."""
    if table.rows[-1].after_blank and table.header.has_quantity:
        table.rows.pop()


def _ends(table: Table, row: Row) -> bool:
    """Say whether this row starts the footnotes, or is the header of a table of something else."""
    if _FOOTNOTES.fullmatch(_only_cell(row)):
        return row.after_blank or _only_cell(row).isupper()
    follows_title = bool(table.rows) and table.rows[-1].after_blank and _only_cell(table.rows[-1])
    if not (row.after_blank or follows_title) or not table.header.has_quantity:
        return False
    filled = [cell for cell in row.cells if not is_blank(cell)]
    in_quantity = table.header.cell(Role.SHARES, row.cells) or table.header.cell(
        Role.LOTS, row.cells
    )
    is_words = not any(re.search(r"\d|:", cell) or is_total_label(cell) for cell in filled)
    names_a_share = looks_like_code(table.header.cell(Role.SYMBOL, row.cells))
    return len(filled) > 1 and is_words and not names_a_share and not is_blank(in_quantity)
