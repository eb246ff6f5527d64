"""Nasdaq Trader's symbol directory: every US listing, funds included."""

import csv
import re

from markets.feeds import cells
from markets.feeds.client import FeedClient
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import Security
from markets.feeds.services import NASDAQ_TRADER

FILES = ("nasdaqlisted.txt", "otherlisted.txt")
_EXCHANGES = {"N": "NYSE", "P": "NYSEARCA", "A": "NYSEAMERICAN", "Z": "CBOE", "V": "IEX"}
# Preferred series (ABR$D), warrants, units and rights are neither stocks nor funds.
_NOT_A_SHARE = re.compile(r"\$|\.(WS?|U|RT?)(\.|$)")
_NOT_A_SHARE_NAME = re.compile(r" - (Warrants?|Rights?|Units?)\b|\bWarrants?$", re.IGNORECASE)
_DESCRIPTION = re.compile(
    r"\s+(- )?(New )?(Class [A-Z] )?"
    r"(Common (Stock|Shares?|Units)|Capital Stock|Ordinary Shares?|American Deposit[ao]ry)\b.*",
    re.IGNORECASE,
)


def securities(client: FeedClient, file: str) -> list[Security]:
    return client.get(NASDAQ_TRADER, f"/dynamic/SymDir/{file}", parse)


def parse(body: bytes) -> list[Security]:
    *lines, footer = body.decode(errors="replace").strip().splitlines()
    if not footer.startswith("File Creation Time"):
        raise FeedError(Problem.MALFORMED, "cut short")
    found = []
    for row in csv.DictReader(lines, delimiter="|", quoting=csv.QUOTE_NONE, restval=""):
        symbol, listed = row.get("Symbol") or row["ACT Symbol"], cells.plain(row["Security Name"])
        is_fund = row["ETF"] == "Y"
        is_share = not (_NOT_A_SHARE.search(symbol) or _NOT_A_SHARE_NAME.search(listed))
        if row["Test Issue"] != "Y" and (is_fund or is_share):
            exchange = _EXCHANGES.get(row["Exchange"], "US") if "Exchange" in row else "NASDAQ"
            name = listed if is_fund else _DESCRIPTION.sub("", listed)
            found.append(Security(symbol, exchange, name, is_fund=is_fund, description=listed))
    return found
