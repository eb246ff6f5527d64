"""A directory with the traps of a real one: codes that are words, and near names."""

import io

import openpyxl

from markets.models import Instrument
from markets.symbols import Directory, Listing
from portfolios.importing.positions import settle
from portfolios.importing.reading import read_with
from portfolios.importing.values import Answers

NAMES = {
    "2330": ("TSMC", "台積電"),
    "2317": ("Hon Hai", "鴻海"),
    "2382": ("Quanta", "廣達"),
    "2603": ("Evergreen Marine", "長榮"),
    "2618": ("EVA Airways", "長榮航"),
    "3661": ("Alchip", "世芯-KY"),
    "6488": ("GlobalWafers", "環球晶"),
    "6208": ("Highlight Tech", "日揚"),
    "0050": ("", "元大台灣50"),
    "00878": ("", "國泰永續高股息"),
    "006208": ("", "富邦台50"),
    "00679B": ("", "元大美債20年"),
    "AAPL": ("Apple Inc.", "蘋果"),
    "MSFT": ("Microsoft Corporation", "微軟"),
    "NVDA": ("NVIDIA Corporation", "輝達"),
    "TSLA": ("Tesla, Inc.", ""),
    "TSM": ("Taiwan Semiconductor Manufacturing", "台積電ADR"),
    "BRK.B": ("Berkshire Hathaway Inc. Class B", ""),
    "GOOG": ("Alphabet Inc. Class C", ""),
    "GOOGL": ("Alphabet Inc. Class A", ""),
    "GE": ("GE Aerospace", ""),
    "SPY": ("SPDR S&P 500 ETF Trust", ""),
    "VTI": ("Vanguard Total Stock Market ETF", ""),
    "COST": ("Costco Wholesale Corporation", ""),
    "FORD": ("Forward Industries, Inc.", ""),
    "CASH": ("Pathward Financial, Inc.", ""),
    "NA": ("Nano Labs Ltd", ""),
    "NET": ("Cloudflare, Inc.", ""),
    "IRA": ("Lantern Retirement Fund", ""),
    "W": ("Wayfair Inc.", ""),
    "A": ("Agilent Technologies, Inc.", ""),
}
LISTINGS = [
    Listing(n, symbol, "tw" if symbol[0].isdigit() else "us", *names)
    for n, (symbol, names) in enumerate(NAMES.items(), 1)
]
DIRECTORY = Directory(LISTINGS)


def store_listings():
    Instrument.objects.bulk_create(
        Instrument(symbol=e.symbol, market=e.market, name=e.name, name_zh=e.name_zh, kind="stock")
        for e in LISTINGS
    )


def statement_of(data, **answers):
    data = data.encode() if isinstance(data, str) else data
    return settle(read_with(DIRECTORY, data), Answers(**answers))


def summary(data, **answers):
    """Return, for instance, "AAPL 10 @150; MSFT | 3 cash": holdings, then skipped lines."""
    statement = statement_of(data, **answers)
    held = "; ".join(
        each.listing.symbol
        + (f" {each.quantity:f}" if each.quantity else "")
        + (f" @{each.cost:f}" if each.cost is not None else "")
        for each in statement.positions
    )
    skipped = ", ".join(f"{each.place.line} {each.reason}" for each in statement.skipped)
    return f"{held} | {skipped}".strip() if skipped else held


def workbook(**sheets):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()
