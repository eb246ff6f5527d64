"""From an upload's bytes to sheets of cells. The content decides the format, never the name."""

import csv
import io
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from django.utils.translation import gettext as _

from portfolios.importing.columns import read_header
from portfolios.importing.sheets import (
    MAX_LINES,
    Row,
    Sheet,
    UnreadableError,
    check_rows,
    clean,
    filled_rows,
)
from portfolios.importing.values import RefusedError
from portfolios.importing.workbooks import read_workbook

MAX_BYTES = 2 * 1024 * 1024
LONGEST_HEADER_LINE = 5000

SPACE = " "
_DELIMITERS = [",", "\t", ";", "|", "，", SPACE * 2]
# Text padded with NUL has no other control character, and a binary file has.
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")


def read_sheets(data: bytes) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise RefusedError(_("The file is larger than 2 MB. Export only your current positions."))
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data)
    from bs4 import UnicodeDammit  # Slow to import, and only an import needs it.

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp950", "cp1252"]).unicode_markup or ""
    if text.startswith("%PDF") or ("\0" in text and _CONTROL.search(text)):
        raise UnreadableError
    return [_html_sheet(text) if text.lstrip().startswith("<") else _text_sheet(text)]


def _text_sheet(text: str) -> Sheet:
    lines = io.StringIO(text, newline=None).readlines()
    filled = [line for line in lines if line.strip(" \t\n,;")]
    check_rows(len(filled), limit=MAX_LINES)
    if delimiter := _delimiter(filled):
        return Sheet(filled_rows(_records(lines, delimiter)), delimiter=delimiter)
    return Sheet([Row(n, [line]) for n, line in enumerate(lines, 1) if line.strip()], delimiter="")


def _delimiter(lines: list[str]) -> str | None:
    """Return the delimiter under which some line is the fullest header."""
    # A header is mostly words, which spares trying every delimiter on every row.
    wordy = [e for e in lines if len(e) < LONGEST_HEADER_LINE and not re.search(r"\d[.,;\t]\d", e)]
    roles = {d: max((_roles(line, d) for line in wordy), default=0) for d in [*_DELIMITERS, SPACE]}
    if roles[best := max(_DELIMITERS, key=roles.__getitem__)]:
        return best
    return SPACE if roles[SPACE] > 1 else None


def _roles(line: str, delimiter: str) -> int:
    cells = [clean(cell) for cell in _split(line, delimiter)]
    count = len(header.columns) if (header := read_header(cells)) else 0
    # Any sentence splits at its spaces, so there most words must be a header's.
    return 0 if delimiter == SPACE and count * 2 < len(cells) else count


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter.startswith(SPACE):
        return re.split(rf"\s{{{len(delimiter)},}}", line.strip())
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter.startswith(SPACE):
        yield from ((n, _split(line, delimiter)) for n, line in enumerate(lines, 1))
        return
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells):
                # A cell may span lines, but a stray quote would swallow the rows after it.
                record = "".join(lines[start : reader.line_num]).rstrip()
                list(csv.reader([record], delimiter=delimiter, skipinitialspace=True, strict=True))
            yield start + 1, cells
            start = reader.line_num
    except csv.Error as error:
        message = _("Line %(line)s opens a quotation mark that it never closes, or is too long.")
        raise RefusedError(message % {"line": start + 1}) from error


class _Cells(HTMLParser):
    """Collects cells without building a tree, so that nesting costs nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th") and self.rows:
            self.rows[-1].append([])

    def handle_data(self, data: str) -> None:
        if self.rows and self.rows[-1]:
            self.rows[-1][-1].append(data)


def _html_sheet(text: str) -> Sheet:
    """Read the HTML table that some brokers save under the name .xls."""
    parser = _Cells()
    try:
        parser.feed(text[: text.lower().rfind("</table") + 1])
    except AssertionError as error:  # How the parser reports a malformed declaration.
        raise UnreadableError from error
    if not parser.rows:
        raise UnreadableError
    return Sheet(filled_rows(enumerate((map(" ".join, row) for row in parser.rows), 1)))
