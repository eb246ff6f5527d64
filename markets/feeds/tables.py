"""The tables in which both Taiwan exchanges answer, and the rows that they have in common."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal

from pydantic import BaseModel

from markets.feeds import cells
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import Payout, Quote

Row = dict[str, str]

_NO_DATA = ("沒有符合條件", "查無資料", "無相關資料", "大於今日")
_CENT = Decimal("0.01")


class Table(BaseModel, coerce_numbers_to_str=True):
    title: str | None = None
    fields: list[str] = []
    data: list[list[str | None]] = []

    def rows(self) -> list[Row]:
        """Key the cells by their column's name, less its stray spaces."""
        names = ["".join(field.split()) for field in self.fields]
        return [
            {name: (cell or "").strip() for name, cell in zip(names, row, strict=False)}
            for row in self.data
        ]


class Page(Table):
    """A reply: a table itself, or a list of them."""

    stat: str = ""
    date: str = ""
    code: str = ""
    tables: list[Table] = []

    @classmethod
    def parse(cls, body: bytes) -> "Page":
        page = cls.model_validate_json(body)
        says_empty = any(words in page.stat for words in _NO_DATA) or body.strip() == b"{}"
        if page.stat.lower() != "ok" and not says_empty:
            raise ValueError("neither data nor word that there is none")
        return page

    def filled(self) -> list[Table]:
        return [table for table in (self, *self.tables) if table.data]

    def all_rows(self) -> list[Row]:
        return [row for table in self.filled() for row in table.rows()]

    def of_day(self, day: dt.date) -> "Page":
        """Insist on data for this day: asked for one that it lacks, a service may give another."""
        if not self.filled():
            raise FeedError(Problem.NO_DATA)
        if self.date != f"{day:%Y%m%d}":
            raise FeedError(Problem.WRONG_REPLY)
        return self


def parse_rows(body: bytes) -> list[Row]:
    """Read a report in which no rows is an ordinary answer."""
    return Page.parse(body).all_rows()


def cell(row: Row, *parts: str) -> str:
    """Return the first cell whose column's name holds one of these, as names drift."""
    for name, value in row.items():
        if any(part in name for part in parts):
            return value
    raise KeyError(parts)


def quote_in(row: Row, day: dt.date, columns: Sequence[str], *, unit: int = 1) -> Quote | None:
    """`columns` names open, high, low, close and volume, which is in `unit` shares."""
    *prices, volume = (cells.number(row[column]) for column in columns)
    return cells.quote(day, prices, (volume or 0) * unit)


def resumption(row: Row) -> Payout:
    """Read a split or a change of par value, whose ratio only its two prices give."""
    before, after = cells.amount(cell(row, "收盤價")), cells.amount(cell(row, "參考價"))
    date = cells.roc_date(row["恢復買賣日期"])
    return Payout(cell(row, "代號"), date, shares=share_ratio(before, after))


def share_ratio(before: Decimal, after: Decimal) -> Decimal:
    """Return the simplest ratio that turns one price into the other, to the cent."""
    exact = before / after
    simple = [round(exact, 0), 1 / max(round(1 / exact, 0), Decimal(1))]
    simple += [round(exact, places) for places in (1, 2, 3, 4)]
    fitting = (ratio for ratio in simple if ratio and abs(before / ratio - after) < _CENT)
    return round(next(fitting, exact), 8)
