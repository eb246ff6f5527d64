"""The SEC's list of tickers: a second source of US listings, which lacks most funds."""

import re
from email.utils import parseaddr

from django.conf import settings
from pydantic import BaseModel

from markets.feeds import cells
from markets.feeds.client import FeedClient
from markets.feeds.replies import Security
from markets.feeds.services import SEC

_EXCHANGES = ("NASDAQ", "NYSE", "CBOE")
# A share class is one letter; a preferred series, a warrant or a unit has two.
_SHARE = re.compile(r"[A-Z]+(-[A-Z])?")
_FUND = re.compile(r"\bETF\b|^SPDR\b|^iShares\b|\bQQQ\b", re.IGNORECASE)


class _Tickers(BaseModel):
    fields: list[str]
    data: list[list[cells.Plain]]


def securities(client: FeedClient) -> list[Security]:
    # The SEC asks every client for a name and an address.
    headers = {"User-Agent": f"MarketDaily {parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"}
    return client.get(SEC, "/files/company_tickers_exchange.json", parse, headers=headers)


def parse(body: bytes) -> list[Security]:
    tickers = _Tickers.model_validate_json(body)
    rows = (dict(zip(tickers.fields, row, strict=True)) for row in tickers.data)
    return [
        Security(
            symbol=row["ticker"].replace("-", "."),
            exchange=row["exchange"].upper(),
            name=row["name"],
            is_fund=bool(_FUND.search(row["name"])),
        )
        for row in rows
        if row["exchange"].upper() in _EXCHANGES and _SHARE.fullmatch(row["ticker"])
    ]
