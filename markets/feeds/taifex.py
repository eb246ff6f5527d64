"""The Taiwan Futures Exchange's daily reference rates: a second source of USD/TWD."""

import datetime as dt
from typing import Annotated

from pydantic import BaseModel, Field, TypeAdapter

from markets.feeds import cells
from markets.feeds.client import FeedClient
from markets.feeds.replies import History
from markets.feeds.services import TAIFEX
from markets.models import Instrument


class _Rates(BaseModel):
    date: Annotated[str, Field(alias="Date")]
    dollar: Annotated[cells.Number, Field(alias="USD/NTD")]


def history(client: FeedClient, instrument: Instrument, start: dt.date) -> History:
    """Return the recent days that it holds, as it takes no dates."""
    return client.get(TAIFEX, "/v1/DailyForeignExchangeRates", parse)


def parse(body: bytes) -> History:
    rows = TypeAdapter(list[_Rates]).validate_json(body)
    quotes = (cells.level(dt.date.fromisoformat(row.date), row.dollar) for row in rows)
    return History("taifex", sorted(quote for quote in quotes if quote))
