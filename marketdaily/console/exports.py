"""CSV that a spreadsheet opens as data, whoever wrote the text in it."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

# Without it, Excel reads Chinese in the system's code page.
BYTE_ORDER_MARK = "\ufeff"
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\u200b-\u200f\ufeff]*[=+\-@]")
_NUMBER = re.compile(r"[+-]?[0-9][0-9,]*(\.[0-9]+)?%?")


def as_text(value: object) -> str:
    """Return the value, with an apostrophe before anything that would be run as a formula."""
    text = "" if value is None else str(value)
    is_formula = _FORMULA.match(unicodedata.normalize("NFKC", text)) and not _NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_response(name: str, rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    # Every field is quoted, so that a semicolon starts no new cell where it is the separator.
    writer = csv.writer(_Echo(), quoting=csv.QUOTE_ALL)
    lines = (writer.writerow(map(as_text, row)) for row in rows)
    return StreamingHttpResponse(
        chain([BYTE_ORDER_MARK], lines),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": str(content_disposition_header(True, f"{name}.csv"))},
    )
