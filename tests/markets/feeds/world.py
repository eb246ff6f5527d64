"""An installation whose feeds are the simulator's, on a clock that the test moves."""

import datetime as dt
from decimal import Decimal

from markets import clock, sync
from markets.feeds.replies import Payout
from markets.models import Bar, Flag, Instrument
from markets.sheets import build_sheets
from markets.tracking import track
from simulator.feeds import serve_feeds
from simulator.market import generate
from tests.factories import FRIDAY, taipei

DAY = dt.timedelta(days=1)
MONDAY, TUESDAY, WEDNESDAY, THURSDAY = (FRIDAY - days * DAY for days in (4, 3, 2, 1))
FUND, LISTED, SECOND, OTC = "00200", "9201", "9202", "9203"
US_FUND, NYSE, NASDAQ = "ALAX", "BIAX", "COAX"


class World:
    """It begins on the Thursday before `end`, at dawn, when Wednesday has closed everywhere."""

    def __init__(self, stack, settings, *, n_tw=4, n_us=3, end=FRIDAY):
        self._stack = stack
        self.market = generate(n_tw, n_us, end, 75, seed=5)
        self.feeds = stack.enter_context(serve_feeds(self.market))
        self.listings = self.feeds.listings
        settings.FEEDS_BASE_URL = self.feeds.url
        settings.FEATURED_SYMBOLS = self.market.featured
        settings.HISTORY_YEARS = 0.25
        self.at(end - DAY, 6)

    def at(self, day, hour, minute=0):
        """Set the clock, in Taipei time."""
        self._stack.enter_context(clock.simulated(taipei(day, hour, minute)))
        return self

    def sync(self):
        self.feeds.requests.clear()
        return sync.sync()

    def add(self, *symbols):
        track(Instrument.objects.filter(symbol__in=symbols))

    def close(self, symbol, day):
        """The true close, as traded."""
        return next(each.close for each in self.listings[symbol].quotes if each.date == day)

    def keep(self, symbol, wanted):
        listing = self.listings[symbol]
        listing.quotes = [quote for quote in listing.quotes if wanted(quote.date)]

    def pay_out(self, symbol, day, *, shares=None, cash=None):
        """Add a corporate action, and its effect on every later price."""
        listing = self.listings[symbol]
        payout = Payout(symbol, day, shares and Decimal(shares), cash and Decimal(cash))
        listing.payouts = [each for each in listing.payouts if abs(each.date - day) > 20 * DAY]
        listing.payouts.append(payout)
        before = [each.close for each in listing.quotes if each.date < day][-1]
        self.scale(symbol, (before - (payout.cash or 0)) / (payout.shares or 1) / before, day)

    def scale(self, symbol, factor, first, last=dt.date.max):
        listing = self.listings[symbol]
        listing.quotes = [
            quote._make(
                [quote.date, *(round(p * Decimal(factor), 2) for p in quote[1:5]), quote[5]]
            )
            if first <= quote.date <= last
            else quote
            for quote in listing.quotes
        ]


def bars(symbol):
    return {bar.date: bar for bar in Bar.objects.filter(instrument__symbol=symbol).order_by("date")}


def sheet(symbol, day=FRIDAY):
    instrument = Instrument.objects.get(symbol=symbol)
    hour = 7 if instrument.market == "tw" else 20
    sheets = build_sheets(
        [instrument], market=instrument.market, date=day, known_at=taipei(day, hour)
    )
    return sheets[symbol]


def causes():
    return set(Flag.objects.values_list("cause", flat=True))
