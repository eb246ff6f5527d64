"""The Taiwan Stock Exchange. Its prices are as traded."""

import datetime as dt
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import TypeVar

from pydantic import TypeAdapter

from markets.feeds import cells, tables
from markets.feeds.client import FeedClient
from markets.feeds.failures import BadReplies, FeedError, Problem
from markets.feeds.replies import Board, NetBuying, Notice, Payout, Quote
from markets.feeds.services import TWSE, TWSE_OPENAPI
from markets.feeds.tables import Page, Row
from markets.indices import TAIEX

T = TypeVar("T")

_COLUMNS = ("開盤價", "最高價", "最低價", "收盤價", "成交股數")
_OPENAPI_COLUMNS = ("OpeningPrice", "HighestPrice", "LowestPrice", "ClosingPrice", "TradeVolume")
_FLOWS = (
    "外陸資買賣超股數(不含外資自營商)",
    "投信買賣超股數",
    "自營商買賣超股數",
    "三大法人買賣超股數",
)
_OPENAPI_ROWS = TypeAdapter(list[Row])
_YEAR = dt.timedelta(days=365)


def _get(client: FeedClient, path: str, parse: Callable[[bytes], T], **params: str) -> T:
    return client.get(TWSE, f"/rwd/zh/{path}", parse, {**params, "response": "json"})


def board(client: FeedClient, day: dt.date) -> Board:
    parse = partial(parse_board, day=day)
    return _get(client, "afterTrading/MI_INDEX", parse, date=f"{day:%Y%m%d}", type="ALLBUT0999")


def parse_board(body: bytes, day: dt.date) -> Board:
    rows = Page.parse(body).of_day(day).all_rows()
    listed = {row["證券代號"]: row for row in rows if "證券代號" in row}
    if not listed:
        raise FeedError(Problem.NO_DATA)
    quotes = {code: tables.quote_in(row, day, _COLUMNS) for code, row in listed.items()}
    for row in rows:
        if row.get("指數") == "發行量加權股價指數":
            quotes[TAIEX] = cells.level(day, cells.number(row["收盤指數"]))
    names = {code: row["證券名稱"] for code, row in listed.items()}
    return Board(day, {code: quote for code, quote in quotes.items() if quote}, names)


def latest_board(client: FeedClient) -> Board:
    """Return the one session that the OpenAPI holds, which is often not the last."""
    return client.get(TWSE_OPENAPI, "/v1/exchangeReport/STOCK_DAY_ALL", parse_latest_board)


def parse_latest_board(body: bytes) -> Board:
    rows = _OPENAPI_ROWS.validate_json(body)
    if not rows:
        raise FeedError(Problem.NO_DATA)
    (day,) = {cells.roc_date(row["Date"]) for row in rows}
    quotes = {row["Code"]: tables.quote_in(row, day, _OPENAPI_COLUMNS) for row in rows}
    names = {row["Code"]: row["Name"] for row in rows}
    return Board(day, {code: quote for code, quote in quotes.items() if quote}, names)


def month(client: FeedClient, symbol: str, first: dt.date) -> list[Quote]:
    parse = partial(parse_month, symbol=symbol)
    return _get(client, "afterTrading/STOCK_DAY", parse, date=f"{first:%Y%m01}", stockNo=symbol)


def parse_month(body: bytes, symbol: str) -> list[Quote]:
    page = Page.parse(body)
    if page.data and symbol not in (page.title or "").split():
        raise FeedError(Problem.WRONG_REPLY)
    quotes = (tables.quote_in(row, cells.roc_date(row["日期"]), _COLUMNS) for row in page.rows())
    return [quote for quote in quotes if quote]


def flows(client: FeedClient, day: dt.date) -> dict[str, NetBuying]:
    parse = partial(parse_flows, day=day)
    return _get(client, "fund/T86", parse, date=f"{day:%Y%m%d}", selectType="ALLBUT0999")


def parse_flows(body: bytes, day: dt.date) -> dict[str, NetBuying]:
    return {
        row["證券代號"]: NetBuying(*(int(cells.amount(row[column])) for column in _FLOWS))
        for row in Page.parse(body).of_day(day).rows()
    }


def coming_dividends(client: FeedClient) -> list[Notice]:
    return _get(client, "exRight/TWT48U", parse_coming_dividends)


def parse_coming_dividends(body: bytes) -> list[Notice]:
    """A rights issue alone pays nothing, and is left out. The cash may not be known yet."""
    return [
        Notice(
            row["股票代號"],
            cells.roc_date(row["除權除息日期"]),
            cells.number(row["現金股利"]) or None,
        )
        for row in tables.parse_rows(body)
        if "息" in row["除權息"] or cells.number(row["無償配股率"])
    ]


def closed_days(client: FeedClient, year: int) -> dict[dt.date, str]:
    """Return the year's published closures, each with its name."""
    try:
        return _get(
            client, "holidaySchedule/holidaySchedule", parse_closed_days, date=f"{year}0101"
        )
    except FeedError:
        return client.get(TWSE_OPENAPI, "/v1/holidaySchedule/holidaySchedule", parse_closed_days)


def parse_closed_days(body: bytes) -> dict[dt.date, str]:
    if body.lstrip().startswith(b"["):
        days = {
            cells.roc_date(row["Date"]): row["Name"] for row in _OPENAPI_ROWS.validate_json(body)
        }
    else:
        days = {dt.date.fromisoformat(row["日期"]): row["名稱"] for row in tables.parse_rows(body)}
    # The schedule also lists the first and last trading days around a holiday.
    return {
        day: cells.plain(name)
        for day, name in days.items()
        if "開始交易" not in name and "最後交易" not in name
    }


# A payout whose terms are on a page of their own: that page's path and parameters.
Detail = tuple[str, dict[str, str]]


def payouts(
    client: FeedClient, wanted: Callable[[Payout], bool], start: dt.date, end: dt.date
) -> Iterator[Payout]:
    """Yield the wanted splits, capital reductions and dividends, as each report comes in."""
    reports = [
        ("split/TWTCAU", parse_splits, start, end),
        ("change/TWTB8U", parse_splits, start, end),
        ("reducation/TWTAUU", parse_reductions, start, end),
    ]
    while end >= start:
        reports.append(("exRight/TWT49U", parse_dividends, max(start, end - _YEAR), end))
        end -= _YEAR + dt.timedelta(days=1)
    bad = BadReplies()
    details = []
    for path, parse, first, last in reports:
        dates = {"startDate": f"{first:%Y%m%d}", "endDate": f"{last:%Y%m%d}"}
        with bad.passed_over():
            found = [each for each in _get(client, path, parse, **dates) if wanted(each[0])]
            yield from (payout for payout, detail in found if not detail)
            details += [(payout, *detail) for payout, detail in found if detail]
    # Newest first: an old page that cannot be read matters least.
    for payout, path, which in sorted(details, key=lambda each: each[0].date, reverse=True):
        with bad.passed_over():
            yield _get(client, path, partial(parse_terms, payout=payout), **which)
    bad.raise_first()


def parse_splits(body: bytes) -> list[tuple[Payout, Detail | None]]:
    return [(tables.resumption(row), None) for row in tables.parse_rows(body)]


def parse_reductions(body: bytes) -> list[tuple[Payout, Detail | None]]:
    found: list[tuple[Payout, Detail | None]] = []
    for row in tables.parse_rows(body):
        code, filed = (part.strip() for part in row["詳細資料"].split(",")[:2])
        payout = Payout(row["股票代號"], cells.roc_date(row["恢復買賣日期"]))
        found.append((payout, ("reducation/TWTAVUDetail", {"STK_NO": code, "FILE_DATE": filed})))
    return found


def parse_dividends(body: bytes) -> list[tuple[Payout, Detail | None]]:
    """The table gives cash and shares as one sum, which is enough only where there is no share."""
    found: list[tuple[Payout, Detail | None]] = []
    for row in tables.parse_rows(body):
        payout = Payout(row["股票代號"], cells.roc_date(row["資料日期"]))
        if "權" in row["權/息"]:
            which = {"STK_NO": payout.symbol, "T1": f"{payout.date:%Y%m%d}"}
            found.append((payout, ("exRight/TWT49UDetail", which)))
        else:
            found.append((payout._replace(cash=cells.number(row["權值+息值"])), None))
    return found


def parse_terms(body: bytes, payout: Payout) -> Payout:
    """Read the page of one stock dividend or capital reduction."""
    row = tables.parse_rows(body)[0]
    if tables.cell(row, "代號") != payout.symbol:
        raise FeedError(Problem.WRONG_REPLY)

    def total(*parts: str) -> Decimal:
        filled = (text for name, text in row.items() if text and any(p in name for p in parts))
        return sum(map(cells.amount, filled), Decimal(0))

    shares = total("換發新股") / 1000 or 1 + total("無償配股") / 1000
    return payout._replace(shares=shares, cash=total("現金股利", "退還股款"))
