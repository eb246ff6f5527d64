"""Price histories for tests, and the fact sheets that they give."""

import datetime as dt
from decimal import Decimal

from markets import calendars
from markets.models import CorporateAction
from markets.prices import BarRow, store_bars
from markets.sheets import build_sheets
from tests.factories import FRIDAY, make_instrument

THURSDAY = FRIDAY - dt.timedelta(days=1)


def sessions_to(end, count, market="tw"):
    return calendars.sessions(market, end - dt.timedelta(days=count * 2 + 20), end)[-count:]


def make_bars(symbol, closes, *, end=THURSDAY, adjusted_through=None, **fields):
    """Store a bar a session up to `end`. A price may be (open, close), or None for a halt."""
    instrument = make_instrument(symbol, **fields)
    rows = []
    for day, price in zip(sessions_to(end, len(closes), instrument.market), closes, strict=True):
        if price is not None:
            pair = price if isinstance(price, tuple) else (price, price)
            first, last = (Decimal(f"{each:.4f}") for each in pair)
            high, low = max(first, last) * Decimal("1.01"), min(first, last) * Decimal("0.99")
            prices = (first, round(high, 4), round(low, 4), last)
            rows.append(BarRow(instrument.pk, day, *prices, 1000, "test", adjusted_through))
    store_bars(rows)
    return instrument


def make_action(instrument, date, kind, value):
    return CorporateAction.objects.create(
        instrument=instrument, date=date, kind=kind, value=value, source="test"
    )


def drifting(step, count=80, start=100):
    """Return a trend whose zigzag keeps its RSI moderate, and that ends with the trend."""
    zig = 0.5 if step > 0 else -0.5
    return [start + step * n + zig * (-1) ** (count - 1 - n) for n in range(count)]


def sheets_of(instruments, date=FRIDAY, market="tw", **options):
    known_at = options.pop("known_at", calendars.delivery_time(market, date))
    return build_sheets(instruments, market=market, date=date, known_at=known_at, **options)


def sheet_of(instrument, date=FRIDAY, **options):
    return sheets_of([instrument], date, instrument.market, **options)[instrument.symbol]
