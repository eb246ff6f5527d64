"""What the services say, in one vocabulary. Tuples, as a reply can hold thousands of rows."""

import datetime as dt
from decimal import Decimal
from typing import NamedTuple

from markets.models import CorporateAction


class Quote(NamedTuple):
    date: dt.date
    open: Decimal
    high: Decimal
    low: Decimal
    close: Decimal
    volume: int


class Payout(NamedTuple):
    """What one old share becomes on `date`: this many shares, and this much cash."""

    symbol: str
    date: dt.date
    shares: Decimal | None = None
    cash: Decimal | None = None

    def actions(self) -> dict[CorporateAction.Type, Decimal]:
        values = {
            CorporateAction.Type.SPLIT: None if self.shares == 1 else self.shares,
            CorporateAction.Type.DIVIDEND: self.cash,
        }
        return {kind: value for kind, value in values.items() if value and value > 0}


class History(NamedTuple):
    """One instrument's bars, oldest first. The last may be of a session that is still open."""

    source: str
    quotes: list[Quote]
    payouts: tuple[Payout, ...] = ()
    # Whether the source restates older prices and dividends after each split.
    adjusted: bool = False
    name: str = ""


class Board(NamedTuple):
    """A whole exchange's session. A security that is named but has no quote did not trade."""

    date: dt.date
    quotes: dict[str, Quote]
    names: dict[str, str]


class Security(NamedTuple):
    symbol: str
    exchange: str
    name: str = ""
    name_zh: str = ""
    is_fund: bool = False
    sector: str = ""
    # The name as listed, with the description of the security that `name` leaves out.
    description: str = ""


class Story(NamedTuple):
    title: str
    url: str
    published_at: dt.datetime


class Notice(NamedTuple):
    """A coming earnings or ex-dividend date."""

    symbol: str
    date: dt.date
    amount: Decimal | None = None


class NetBuying(NamedTuple):
    foreign: int
    trusts: int
    dealers: int
    total: int


class Sales(NamedTuple):
    symbol: str
    month: dt.date
    thousands_twd: int
    year_on_year_pct: Decimal | None
    published_on: dt.date
