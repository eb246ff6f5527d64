"""Rows of cells, whatever file they came from, and the limits on a file."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from markets.symbols import fold
from portfolios.importing.numbers import StoredNumber
from portfolios.importing.values import RefusedError

MAX_ROWS = 5000
# Titles, headers and totals come on top of the rows.
MAX_LINES = MAX_ROWS + 500
LONGEST_CELL = 200

# Excel's ways of keeping a code as text, ="0050" and '0050, and Markdown's marks.
_WRAPPED = re.compile(r"""="?(.*?)"?|'(.*?)'?|\*\*(.*)\*\*|```\w*()""")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    after_blank: bool = False


class Sheet(NamedTuple):
    rows: list[Row]
    title: str = ""
    # None where the cells were apart from the start; empty for text without a header.
    delimiter: str | None = None


class UnreadableError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This is not a readable CSV, text or .xlsx file. Save it as .xlsx or CSV without a "
                "password, or paste its rows."
            )
        )


def check_rows(count: int, *, limit: int = MAX_ROWS) -> None:
    if count > limit:
        raise RefusedError(_("There are more than 5,000 rows. Export only your current positions."))


def filled_rows(records: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    rows, after_blank = [], False
    for line, raw in records:
        cells = [clean(cell) for cell in raw]
        # A rule drawn with dashes counts as a blank row.
        filled = any(cell.strip("-=:+_| ") for cell in cells)
        if filled:
            rows.append(Row(line, cells, after_blank))
            check_rows(len(rows), limit=MAX_LINES)
        after_blank = not filled
    return rows


def clean(cell: str) -> str:
    if not cell or isinstance(cell, StoredNumber):
        return cell
    cell = fold(cell)[:LONGEST_CELL]
    wrapped = _WRAPPED.fullmatch(cell)
    return wrapped[wrapped.lastindex or 0] if wrapped else cell
