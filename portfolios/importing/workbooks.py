"""Reading .xlsx, within bounds on what it unpacks to."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from portfolios.importing.numbers import StoredNumber
from portfolios.importing.sheets import Sheet, UnreadableError, filled_rows
from portfolios.importing.values import RefusedError

if TYPE_CHECKING:
    from openpyxl import Workbook

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
# A cell can be placed so far out that the blanks before it fill the memory.
MAX_CELLS = 1_500_000


def read_workbook(data: bytes) -> list[Sheet]:
    import openpyxl  # Slow to import, and only a workbook needs it.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED_BYTES)
        # openpyxl warns of styles and extensions that it drops; only values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return list(_visible_sheets(book))
    except RefusedError:
        raise
    except Exception as error:  # A damaged archive can fail in any of openpyxl's parsers.
        raise UnreadableError from error


def _visible_sheets(book: "Workbook") -> Iterator[Sheet]:
    cells = 0
    for page in book.worksheets:
        if page.sheet_state != "visible":
            continue
        # Some exporters state a size that leaves rows out.
        page.reset_dimensions()
        records: list[tuple[int, list[str]]] = []
        for line, values in enumerate(page.iter_rows(values_only=True), 1):
            cells += len(values) + 1
            _check(cells, MAX_CELLS)
            if values or (records and records[-1][1]):
                records.append((line, [_text(value) for value in values]))
        yield Sheet(filled_rows(records), page.title)


def _check(amount: int, limit: int) -> None:
    if amount > limit:
        raise RefusedError(
            _(
                "The workbook unpacks to too much. "
                "Copy your positions into a new one, or save as CSV."
            )
        )


def _text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return StoredNumber(f"{value:.15g}")
    return "" if value is None else str(value)
