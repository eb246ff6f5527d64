"""Tiingo: a third source of US prices, as traded, for an operator who has a key."""

import datetime as dt
from decimal import Decimal
from functools import partial
from typing import Annotated

from django.conf import settings
from pydantic import BaseModel, Field, TypeAdapter

from markets.feeds import cells
from markets.feeds.client import FeedClient
from markets.feeds.replies import History, Payout
from markets.feeds.services import TIINGO
from markets.models import Instrument

SOURCE = "tiingo"


class _Day(BaseModel):
    # Midnight UTC stands for the session's date, and must not be moved to another zone.
    date: dt.datetime
    open: Decimal | None
    high: Decimal | None
    low: Decimal | None
    close: Decimal | None
    volume: Decimal | None
    cash: Annotated[Decimal, Field(alias="divCash")]
    shares: Annotated[Decimal, Field(alias="splitFactor")]


def history(client: FeedClient, instrument: Instrument, start: dt.date) -> History:
    return client.get(
        TIINGO,
        f"/tiingo/daily/{instrument.symbol.replace('.', '-')}/prices",
        partial(parse, symbol=instrument.symbol),
        {"startDate": start.isoformat()},
        {"Authorization": f"Token {settings.TIINGO_API_KEY}"},
    )


def parse(body: bytes, symbol: str) -> History:
    days = TypeAdapter(list[_Day]).validate_json(body)
    quotes = (
        cells.quote(day.date.date(), [day.open, day.high, day.low, day.close], day.volume)
        for day in days
    )
    payouts = (Payout(symbol, day.date.date(), round(day.shares, 8), day.cash) for day in days)
    return History(
        SOURCE,
        sorted(quote for quote in quotes if quote),
        tuple(payout for payout in payouts if payout.actions()),
    )
