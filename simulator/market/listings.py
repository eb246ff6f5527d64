"""The simulated market as values: its instruments, and all that happens to each."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from zlib import crc32

import numpy as np

from markets import calendars
from markets.feeds.replies import NetBuying, Payout, Quote, Sales, Story
from markets.indices import index_instruments
from markets.models import Instrument
from markets.terms import Kind, Market
from simulator.market.companies import company
from simulator.market.paths import Floats, trace, wander

# Dividends and earnings are announced this far ahead.
NOTICE = dt.timedelta(days=30)
# Headlines and flows cover only the last sessions, to keep a large market small.
_RECENT_SESSIONS = 10
_HEADLINES = (
    ("{} opens a new research centre", "{}新研發中心落成啟用"),
    ("{} signs a long-term supply agreement", "{}簽訂長期供應合約"),
    ("Board of {} approves next year's budget", "{}董事會通過明年度預算"),
    ("{} delays a product launch", "{}延後新產品上市時程"),
    ("Investors invited to tour the plants of {}", "{}邀請法人參訪廠區"),
    ("{} names a new finance chief", "{}任命新任財務長"),
    ("Rising material costs weigh on {}", "原料成本上揚，{}審慎因應"),
)


@dataclass
class Listing:
    """One instrument's story. Payouts and earnings run on past the last quote."""

    instrument: Instrument
    quotes: list[Quote]
    payouts: list[Payout]
    earnings: list[dt.date]
    stories: list[Story]
    flows: dict[dt.date, NetBuying]
    sales: Sales | None


@dataclass(frozen=True)
class SimulatedMarket:
    """`tw` and `us` hold the stocks and funds; the first of each is an index fund."""

    tw: list[Instrument]
    us: list[Instrument]
    indices: list[Instrument]
    end: dt.date
    seed: int
    days: dict[str, list[dt.date]]
    moods: dict[str, Floats]

    @property
    def instruments(self) -> list[Instrument]:
        return [*self.tw, *self.us]

    @property
    def featured(self) -> dict[str, list[str]]:
        """A value for `settings.FEATURED_SYMBOLS`."""
        return {
            "tw": [each.symbol for each in self.tw[:4]],
            "us": [each.symbol for each in self.us[:4]],
        }

    def listings(self) -> Iterator[Listing]:
        """Work each one out afresh, so that a large market need not fit in memory."""
        return map(self._listing, [*self.instruments, *self.indices])

    def _listing(self, instrument: Instrument) -> Listing:
        random = np.random.default_rng([self.seed, crc32(instrument.symbol.encode())])
        days = self.days[instrument.market]
        path = trace(instrument, days, self.moods[instrument.market], random)
        quotes = [quote for quote in path.quotes if quote.date <= self.end]
        recent = quotes[-_RECENT_SESSIONS:] if instrument.kind == Kind.STOCK else []
        in_taiwan = instrument.market == Market.TW
        reports_earnings = bool(recent) and not in_taiwan
        return Listing(
            instrument=instrument,
            quotes=quotes,
            payouts=path.payouts,
            earnings=days[int(random.integers(63)) :: 63] if reports_earnings else [],
            stories=_stories(instrument, recent, random),
            flows={each.date: _flow(each, random) for each in recent if in_taiwan},
            sales=_sales(instrument, self.end, random) if recent and in_taiwan else None,
        )


def generate(n_tw: int, n_us: int, end: dt.date, sessions: int, seed: int = 0) -> SimulatedMarket:
    """Return a market whose bars cover the last `sessions` sessions up to `end`."""
    days: dict[str, list[dt.date]] = {}
    for market in Market:
        past = calendars.sessions(market, end - dt.timedelta(days=sessions * 2 + 20), end)
        days[market] = calendars.sessions(market, past[-sessions], end + NOTICE)
    random = np.random.default_rng(seed)
    indices = index_instruments()
    for index in indices:
        index.simulated = True
    return SimulatedMarket(
        tw=[company(Market.TW, position) for position in range(n_tw)],
        us=[company(Market.US, position) for position in range(n_us)],
        indices=indices,
        end=end,
        seed=seed,
        days=days,
        moods={market: wander(random, len(days[market]), 0.007) + 0.0004 for market in Market},
    )


def _stories(
    instrument: Instrument, recent: list[Quote], random: np.random.Generator
) -> list[Story]:
    first = int(random.integers(len(_HEADLINES)))
    stories = []
    for number, quote in enumerate(recent):
        english, chinese = _HEADLINES[(first + number) % len(_HEADLINES)]
        in_taiwan = instrument.market == Market.TW
        title = chinese.format(instrument.name_zh) if in_taiwan else english.format(instrument.name)
        url = f"https://news.example.com/{instrument.symbol}/{quote.date}"
        stories.append(Story(title, url, calendars.closes_at(instrument.market, quote.date)))
    return stories


def _flow(quote: Quote, random: np.random.Generator) -> NetBuying:
    foreign, trusts, dealers = (
        int(quote.volume * random.normal(0, share) / 1000) * 1000 for share in (0.12, 0.03, 0.02)
    )
    return NetBuying(foreign, trusts, dealers, foreign + trusts + dealers)


def _sales(instrument: Instrument, end: dt.date, random: np.random.Generator) -> Sales:
    """Return the last month's revenue that was filed, on the 10th, before `end`."""
    filed_on = (end - dt.timedelta(days=11)).replace(day=10)
    return Sales(
        symbol=instrument.symbol,
        month=(filed_on - dt.timedelta(days=10)).replace(day=1),
        thousands_twd=int(random.uniform(2e5, 4e7)),
        year_on_year_pct=Decimal(f"{random.normal(8, 18):.2f}"),
        published_on=filed_on,
    )
