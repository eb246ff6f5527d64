"""Nasdaq's website: daily prices of every US listing, and calendars of earnings and dividends."""

import datetime as dt
from functools import partial
from typing import Annotated, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, Field

from markets import clock
from markets.feeds import cells
from markets.feeds.client import FeedClient
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import History, Notice
from markets.feeds.services import NASDAQ
from markets.models import Instrument
from markets.terms import Kind

T = TypeVar("T")

SOURCE = "nasdaq"
# Nasdaq's own indices, in its spelling. It carries no others.
INDICES = {"IXIC": "COMP", "SOX": "SOX"}
_HEADERS = {"Accept": "application/json, text/plain, */*", "Accept-Language": "en-US,en;q=0.9"}


class _Status(BaseModel):
    code: Annotated[int, Field(alias="rCode")]


class _Reply(BaseModel, Generic[T]):
    data: T | None
    status: _Status


class _Rows(BaseModel, Generic[T]):
    rows: list[T] | None = None


class _Trade(BaseModel):
    date: Annotated[dt.date, BeforeValidator(cells.us_date)]
    open: cells.Number
    high: cells.Number
    low: cells.Number
    close: cells.Number
    volume: cells.Number = None


class _Trades(BaseModel):
    symbol: str | None = None
    table: Annotated[_Rows[_Trade] | None, Field(alias="tradesTable")]


class _Event(BaseModel):
    symbol: str
    amount: Annotated[cells.Number, Field(alias="dividend_Rate")] = None


class _Dividends(BaseModel):
    calendar: _Rows[_Event]


_HistoryReply = _Reply[_Trades]
_EarningsReply = _Reply[_Rows[_Event]]
_DividendsReply = _Reply[_Dividends]


def history(client: FeedClient, instrument: Instrument, start: dt.date) -> History:
    """Ask in the other asset class too: a wrong class gets the same reply as a wrong symbol."""
    if instrument.kind == Kind.INDEX:
        return _history(client, INDICES[instrument.symbol], "index", start)
    likely, other = ("etf", "stocks") if Kind(instrument.kind).is_fund else ("stocks", "etf")
    try:
        return _history(client, instrument.symbol, likely, start)
    except FeedError as error:
        if error.problem != Problem.UNKNOWN_SYMBOL:
            raise
    return _history(client, instrument.symbol, other, start)


def _history(client: FeedClient, symbol: str, asset_class: str, start: dt.date) -> History:
    params = {
        "assetclass": asset_class,
        "fromdate": start.isoformat(),
        "todate": clock.now().date().isoformat(),
        "limit": "9999",
    }
    parse = partial(parse_history, symbol=symbol)
    return client.get(NASDAQ, f"/api/quote/{symbol}/historical", parse, params, _HEADERS)


def parse_history(body: bytes, symbol: str) -> History:
    reply = _HistoryReply.model_validate_json(body)
    if reply.status.code == 400:
        raise FeedError(Problem.UNKNOWN_SYMBOL)
    trades = _data(reply)
    if trades and (trades.symbol or symbol).replace("/", ".") != symbol:
        raise FeedError(Problem.WRONG_REPLY)
    rows = trades and trades.table and trades.table.rows
    quotes = (
        cells.quote(row.date, [row.open, row.high, row.low, row.close], row.volume)
        for row in rows or []
    )
    return History(SOURCE, sorted(quote for quote in quotes if quote), adjusted=True)


def earnings(client: FeedClient, day: dt.date) -> list[Notice]:
    parse = partial(parse_earnings, day=day)
    return client.get(NASDAQ, "/api/calendar/earnings", parse, {"date": str(day)}, _HEADERS)


def parse_earnings(body: bytes, day: dt.date) -> list[Notice]:
    return _notices(_data(_EarningsReply.model_validate_json(body)), day)


def dividends(client: FeedClient, day: dt.date) -> list[Notice]:
    parse = partial(parse_dividends, day=day)
    return client.get(NASDAQ, "/api/calendar/dividends", parse, {"date": str(day)}, _HEADERS)


def parse_dividends(body: bytes, day: dt.date) -> list[Notice]:
    data = _data(_DividendsReply.model_validate_json(body))
    return _notices(data.calendar if data else None, day)


def _data(reply: _Reply[T]) -> T | None:
    """An error comes with HTTP status 200, and its real status inside."""
    if reply.status.code != 200:
        problem = Problem.SERVER_ERROR if reply.status.code >= 500 else Problem.MALFORMED
        raise FeedError(problem, f"status {reply.status.code}")
    return reply.data


def _notices(events: _Rows[_Event] | None, day: dt.date) -> list[Notice]:
    rows = events and events.rows
    return [Notice(row.symbol.replace("/", "."), day, row.amount or None) for row in rows or []]
