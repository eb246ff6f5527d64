"""Cboe's files of daily index levels: a second source of the S&P 500 and the VIX."""

import csv
import datetime as dt
from functools import partial

from markets.feeds import cells
from markets.feeds.client import FeedClient
from markets.feeds.replies import History
from markets.feeds.services import CBOE
from markets.models import Instrument

# In Cboe's spelling.
INDICES = {"GSPC": "SPX", "VIX": "VIX"}


def history(client: FeedClient, instrument: Instrument, start: dt.date) -> History:
    path = f"/api/global/us_indices/daily_prices/{INDICES[instrument.symbol]}_History.csv"
    return client.get(CBOE, path, partial(parse, start=start))


def parse(body: bytes, start: dt.date) -> History:
    """A file runs back for decades. Its last column is the close, whatever else it has."""
    header, *rows = csv.reader(body.decode("utf-8-sig").splitlines())
    if header[0] != "DATE" or any(len(row) != len(header) for row in rows if row):
        raise ValueError("not a table of levels")
    closes = {cells.us_date(row[0]): cells.number(row[-1]) for row in rows if row}
    quotes = (cells.level(day, close) for day, close in closes.items() if day >= start)
    return History("cboe", sorted(quote for quote in quotes if quote))
