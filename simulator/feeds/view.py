"""The simulated market as one service sees it at the moment of a request."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from markets import calendars
from markets.feeds.replies import Payout, Quote
from markets.terms import Kind, Market
from simulator.market import Listing
from simulator.market.listings import NOTICE
from simulator.server import Request, Response


@dataclass(frozen=True)
class View:
    listings: Mapping[str, Listing]
    now: dt.datetime
    # A service that lags has not yet got the session that closed last.
    lags: bool = False

    def today(self, market: str) -> dt.date:
        return self.now.astimezone(calendars.ZONES[market]).date()

    def last_day(self, market: str) -> dt.date:
        """Return the last day whose close this service has."""
        closed = self._scheduled_before(market, self.today(market) + dt.timedelta(days=1))
        if calendars.closes_at(market, closed) > self.now:
            closed = self._scheduled_before(market, closed)
        return self._scheduled_before(market, closed) if self.lags else closed

    def _scheduled_before(self, market: str, day: dt.date) -> dt.date:
        day -= dt.timedelta(days=1)
        return day if calendars.is_scheduled(market, day) else self._scheduled_before(market, day)

    def quotes(self, listing: Listing) -> list[Quote]:
        last = self.last_day(listing.instrument.market)
        return [quote for quote in listing.quotes if quote.date <= last]

    def securities(self, market: Market, exchange: str | None = None) -> Iterator[Listing]:
        for listing in self.listings.values():
            each = listing.instrument
            is_security = each.kind not in (Kind.INDEX, Kind.FX)
            if is_security and each.market == market and exchange in (None, each.exchange):
                yield listing

    def announced(self, listing: Listing) -> list[Payout]:
        today = self.today(listing.instrument.market)
        return [each for each in listing.payouts if today <= each.date <= today + NOTICE]


Route = Callable[[View, Request], Response]
