"""Taiwan's two exchanges answer the same questions."""

import datetime as dt
from collections.abc import Callable, Iterator
from typing import Protocol

from markets.feeds import tpex, twse
from markets.feeds.client import FeedClient
from markets.feeds.replies import Board, NetBuying, Notice, Payout, Quote


class Exchange(Protocol):
    def board(self, client: FeedClient, day: dt.date) -> Board: ...

    def month(self, client: FeedClient, symbol: str, first: dt.date) -> list[Quote]: ...

    def flows(self, client: FeedClient, day: dt.date) -> dict[str, NetBuying]: ...

    def coming_dividends(self, client: FeedClient) -> list[Notice]: ...

    def payouts(
        self, client: FeedClient, wanted: Callable[[Payout], bool], start: dt.date, end: dt.date
    ) -> Iterator[Payout]: ...


# By `Instrument.exchange`, which in lower case is the `source` of what they give.
EXCHANGES: dict[str, Exchange] = {"TWSE": twse, "TPEX": tpex}
