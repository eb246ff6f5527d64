"""The Taipei Exchange. Its prices are as traded."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, TypeVar

from django.utils.html import strip_tags
from pydantic import BaseModel, Field, TypeAdapter

from markets.feeds import cells, tables
from markets.feeds.client import FeedClient
from markets.feeds.failures import BadReplies, FeedError, Problem
from markets.feeds.replies import Board, NetBuying, Notice, Payout, Quote
from markets.feeds.services import TPEX
from markets.feeds.tables import Page

T = TypeVar("T")

_PRICES = ("開盤", "最高", "最低", "收盤")
_LOT = 1000
# The flows' column names repeat, so foreign, trusts, dealers and total are found by position.
_FLOW_POSITIONS = (4, 13, 22, 23)


class _ComingDividend(BaseModel):
    symbol: Annotated[cells.Plain, Field(alias="SecuritiesCompanyCode")]
    date: Annotated[cells.RocDate, Field(alias="ExRrightsExDividendDate")]
    kind: Annotated[str, Field(alias="ExRrightsExDividend")]
    shares: Annotated[cells.Number, Field(alias="StockDividendRatio")] = None
    cash: Annotated[cells.Number, Field(alias="CashDividend")] = None


def _get(client: FeedClient, path: str, parse: Callable[[bytes], T], **params: str) -> T:
    return client.get(TPEX, f"/www/zh-tw/{path}", parse, {**params, "response": "json"})


def board(client: FeedClient, day: dt.date) -> Board:
    parse = partial(parse_board, day=day)
    return _get(client, "afterTrading/dailyQuotes", parse, date=f"{day:%Y/%m/%d}")


def parse_board(body: bytes, day: dt.date) -> Board:
    listed = {row["代號"]: row for row in Page.parse(body).of_day(day).all_rows()}
    columns = (*_PRICES, "成交股數")
    quotes = {code: tables.quote_in(row, day, columns) for code, row in listed.items()}
    names = {code: row["名稱"] for code, row in listed.items()}
    return Board(day, {code: quote for code, quote in quotes.items() if quote}, names)


def month(client: FeedClient, symbol: str, first: dt.date) -> list[Quote]:
    parse = partial(parse_month, symbol=symbol)
    return _get(client, "afterTrading/tradingStock", parse, code=symbol, date=f"{first:%Y/%m/01}")


def parse_month(body: bytes, symbol: str) -> list[Quote]:
    page = Page.parse(body)
    if page.filled() and page.code not in ("", symbol):
        raise FeedError(Problem.WRONG_REPLY)
    quotes = []
    for row in page.all_rows():
        lots = "成交張數" if "成交張數" in row else "成交仟股"
        quotes.append(
            tables.quote_in(row, cells.roc_date(row["日期"]), (*_PRICES, lots), unit=_LOT)
        )
    return [quote for quote in quotes if quote]


def flows(client: FeedClient, day: dt.date) -> dict[str, NetBuying]:
    parse = partial(parse_flows, day=day)
    return _get(client, "insti/dailyTrade", parse, type="Daily", sect="EW", date=f"{day:%Y/%m/%d}")


def parse_flows(body: bytes, day: dt.date) -> dict[str, NetBuying]:
    table = Page.parse(body).of_day(day).filled()[0]
    if len(table.fields) != _FLOW_POSITIONS[-1] + 1:
        raise ValueError("the columns have moved")
    return {
        str(row[0]).strip(): NetBuying(*(int(cells.amount(str(row[at]))) for at in _FLOW_POSITIONS))
        for row in table.data
    }


def coming_dividends(client: FeedClient) -> list[Notice]:
    return client.get(TPEX, "/openapi/v1/tpex_exright_prepost", parse_coming_dividends)


def parse_coming_dividends(body: bytes) -> list[Notice]:
    rows = TypeAdapter(list[_ComingDividend]).validate_json(body)
    paying = (row for row in rows if "息" in row.kind or row.shares)
    return [Notice(row.symbol, row.date, row.cash or None) for row in paying]


def payouts(
    client: FeedClient, wanted: Callable[[Payout], bool], start: dt.date, end: dt.date
) -> Iterator[Payout]:
    """Yield the wanted dividends, capital reductions and splits, as each report comes in."""
    dates = {"startDate": f"{start:%Y/%m/%d}", "endDate": f"{end:%Y/%m/%d}"}
    bad = BadReplies()
    for path, parse in (
        ("exDailyQ", parse_dividends),
        ("revivt", parse_reductions),
        ("pvChgRslt", parse_splits),
        ("etfSplitRslt", parse_splits),
        ("etfRvsRslt", parse_splits),
    ):
        with bad.passed_over():
            yield from filter(wanted, _get(client, f"bulletin/{path}", parse, **dates))
    bad.raise_first()


def parse_dividends(body: bytes) -> list[Payout]:
    return [
        Payout(
            row["代號"],
            cells.roc_date(row["除權息日期"]),
            shares=1 + (cells.number(row["每仟股無償配股"]) or Decimal(0)) / _LOT,
            cash=cells.number(row["現金股利"]),
        )
        for row in tables.parse_rows(body)
    ]


def parse_splits(body: bytes) -> list[Payout]:
    return [tables.resumption(row) for row in tables.parse_rows(body)]


def parse_reductions(body: bytes) -> list[Payout]:
    """The terms are in a cell of HTML, each as a label and a number."""
    found = []
    for row in tables.parse_rows(body):
        terms = dict(
            re.findall(r"(換發新股票|退還股款)[:：]\s*([\d,.]+)", strip_tags(row["詳細資料"]))
        )
        shares = cells.amount(terms["換發新股票"]) / _LOT
        date = cells.roc_date(row["恢復買賣日期"])
        found.append(Payout(row["股票代號"], date, shares, cells.number(terms.get("退還股款", ""))))
    return found
