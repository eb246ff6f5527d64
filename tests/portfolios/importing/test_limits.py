import io
import zipfile

import openpyxl
import pytest

from portfolios.importing.values import RefusedError
from tests.portfolios.importing.listings import statement_of, summary, workbook


def archive(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return data.getvalue()


def far_apart_cells():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in range(1, 200):
        book.active.cell(row, 16_000, "x")
    book.save(data)
    return data.getvalue()


REFUSALS = {
    "too large": (lambda: b"AAPL 1\n" + b" " * 2**21, "larger than 2 MB"),
    "too many rows": (lambda: "Symbol,Qty\n" + "AAPL,1\n" * 5001, "more than 5,000 rows"),
    "too many words": (lambda: ("A " * 400 + "\n") * 200, "too long to read without a header"),
    "packed tightly": (lambda: archive("xl/a.xml", b"0" * 21 * 2**20), "unpacks to too much"),
    "sparse": (far_apart_cells, "unpacks to too much"),
    "another archive": (lambda: archive("notes.txt", "AAPL"), "Save it as .xlsx or CSV"),
    "cut short": (lambda: workbook(A=[["Symbol"], ["AAPL"]])[:900], "Save it as .xlsx or CSV"),
    "old Excel": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\x3e", "Save it as .xlsx or CSV"),
    "PDF": (lambda: b"%PDF-1.7\nAAPL 10", "Save it as .xlsx or CSV"),
    "nested markup": (lambda: "<div>" * 50_000, "Save it as .xlsx or CSV"),
    "empty": (lambda: b"", "No holdings were found"),
    "header alone": (lambda: "Symbol,Shares\n", "No holdings were found"),
    "open quote": (lambda: 'Symbol,Name,Qty\nAAPL,"Apple,1\nMSFT,M,2\n', "Line 2 opens a quot"),
    "trades": (
        lambda: "Date,Action,Symbol,Quantity,Price\n1/2/26,Buy,AAPL,1,9",
        "history of trades",
    ),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_unusable_input_is_refused_with_its_cause(case):
    make, message = REFUSALS[case]
    with pytest.raises(RefusedError, match=message):
        statement_of(make())


def test_five_thousand_rows_under_a_title_are_within_the_limit():
    assert summary("Positions\nSymbol,Qty\n" + "AAPL,1\n" * 5000) == "AAPL 5000"
