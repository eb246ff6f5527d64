"""Importing holdings and searching for a symbol, with a directory as long as the real one."""

import csv
import io
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import openpyxl
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from markets import symbols
from markets.models import Instrument
from markets.terms import Market
from portfolios.models import MAX_HOLDINGS
from portfolios.subscribers import enrol
from simulator.bench.figures import Figure
from simulator.market.companies import company

READER = "reader@example.com"
HEADER = ["Account", "Symbol", "Description", "Quantity", "Last Price", "Value", "Average Cost"]


def measure() -> Iterator[Figure]:
    listed = [company(Market.TW, n) for n in range(700)]
    listed += [_us_listing(n) for n in range(14_300)]
    Instrument.objects.bulk_create(listed, batch_size=500)
    held = listed[700 - MAX_HOLDINGS // 2 :][:MAX_HOLDINGS]
    lots = [
        ["Joint", each.symbol, each.name, n % 90 + 1, 105.5, "1,055.00", 80 + n % 40 / 4]
        for n, each in enumerate((held * 63)[:5000])
    ]
    typed = "\n".join(f"{lot[1]} {lot[3]} shares @ {lot[6]}" for lot in lots)
    files = {
        "20 rows of CSV": _csv(lots[:20]),
        "5,000 rows of CSV": _csv(lots),
        "5,000 rows of a workbook": _workbook(lots),
        "5,000 typed lines": typed.encode(),
    }
    with tempfile.TemporaryDirectory() as folder:
        file, quiet = Path(folder, "holdings"), io.StringIO()
        run = partial(call_command, "import_holdings", READER, file, stdout=quiet, stderr=quiet)
        for name, data in files.items():
            file.write_bytes(data)
            yield _median(f"import_holdings, {name}", [run] * 3)

    client = Client(HTTP_HOST="127.0.0.1")
    client.force_login(enrol(READER))
    preview = client.post(reverse("portfolios:import"), {"text": typed})["Location"]
    yield _median("import preview page, 5,000 rows", [partial(client.get, preview)] * 5)

    texts = [
        text for e in listed[::1500] for text in (e.symbol[:2], e.name[:4], e.name_zh or e.name)
    ]
    searches = [partial(symbols.search, text) for text in texts]
    yield _median("symbol search, 15,000 listings", searches, target=50)
    names = [partial(symbols.resolve, each.name) for each in listed[::3000]]
    yield _median("resolving a name, 15,000 listings", names)


def _us_listing(number: int) -> Instrument:
    """The simulator has too few names for a whole directory, so each comes in several series."""
    series, position = divmod(number, 2400)
    listing = company(Market.US, position)
    listing.symbol += "ABCDEF"[series]
    listing.name += f" Series {series + 1}"
    return listing


def _csv(rows: Sequence[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([HEADER, *rows])
    return text.getvalue().encode()


def _workbook(rows: Sequence[list[object]]) -> bytes:
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [HEADER, *rows]:
        sheet.append(row)
    book.save(data)
    return data.getvalue()


def _median(name: str, runs: Sequence[Callable[[], object]], target: float | None = None) -> Figure:
    times = []
    for run in runs:
        began = time.process_time()
        run()
        times.append(time.process_time() - began)
    return Figure(name, statistics.median(times) * 1000, "ms CPU", target)
