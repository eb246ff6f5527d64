"""Subscribers of a simulated market, and their editions run against the simulated vendors."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.management import call_command
from django.test import override_settings

from council.models import SeatAnswer
from markets import calendars, clock
from markets.models import Edition, Instrument, NewsItem
from markets.terms import Language, Market
from portfolios.models import Holding, Subscriber
from reports.editions import timing
from reports.editions.running import run_edition
from reports.models import Card
from simulator.market import populate
from simulator.vendors import Vendors
from simulator.vendors.service import Logged

THURSDAY, FRIDAY = dt.date(2026, 8, 20), dt.date(2026, 8, 21)
SESSIONS = 260


@contextmanager
def readership(*, tw: int, us: int, subscribers: int, holdings: int) -> Iterator[None]:
    """Fill an empty database with a market whose every instrument is held, in Chinese."""
    market = populate(tw, us, FRIDAY, SESSIONS)
    readers = Subscriber.objects.bulk_create(
        Subscriber(
            email=f"reader{number}@example.com", confirmed_at=clock.now(), language=Language.ZH_HANT
        )
        for number in range(subscribers)
    )
    instruments = market.instruments
    _give_funds_headlines()
    # Each pass over the instruments starts at another reader, so nobody holds one twice.
    Holding.objects.bulk_create(
        Holding(subscriber=readers[(place + turn) % subscribers], instrument=instruments[place])
        for turn, place in (divmod(number, len(instruments)) for number in range(holdings))
    )
    with override_settings(FEATURED_SYMBOLS=market.featured):
        yield


def _give_funds_headlines() -> None:
    """The simulated market writes none about funds, and every prompt here is to carry two."""
    NewsItem.objects.bulk_create(
        NewsItem(
            instrument=instrument,
            title=title.format(instrument.name_zh or instrument.name),
            source="simulator",
            published_at=calendars.closes_at(instrument.market, THURSDAY - dt.timedelta(days=1)),
        )
        for instrument in Instrument.objects.filter(news_items=None, kind__endswith="_fund")
        for title in ("{}公布最新持股明細", "{}受益人數持續增加")
    )


def start_afresh() -> None:
    call_command("flush", interactive=False, verbosity=0)


@dataclass(frozen=True)
class Run:
    edition: Edition
    requests: list[Logged]
    # From the start to the last mail, on the simulator's clock.
    seconds: float

    @property
    def cards(self) -> list[Card]:
        cards = Card.objects.filter(sheet__edition=self.edition).select_related("sheet__verdict")
        return list(cards.order_by("sheet"))

    @property
    def bases(self) -> Counter[str]:
        return Counter(card.basis for card in self.cards)

    @property
    def flags(self) -> set[str]:
        return set(self.edition.flags.values_list("cause", flat=True))

    @property
    def rate_limited(self) -> int:
        return sum(request.status == 429 for request in self.requests)

    def absences(self, seat: str) -> set[str]:
        answers = SeatAnswer.objects.filter(sheet__edition=self.edition, seat=seat)
        return set(answers.values_list("absence", flat=True))


def load_calendars() -> None:
    """Spend the real seconds that this takes once, before a fast clock makes minutes of them."""
    for market in Market:
        calendars.is_scheduled(market, FRIDAY)


def run_live(
    vendors: Vendors, market: str, date: dt.date = FRIDAY, *, minutes: float = 10, speed: float
) -> Run:
    """Run a live edition from its usual start, on a clock `speed` times as fast as the wall's."""
    load_calendars()
    start, logged = timing.starts_at(Market(market), date), len(vendors.log)
    with clock.simulated(start, speed=speed):
        edition = run_edition(market, date, offline=True, deadline_seconds=minutes * 60)
        end = clock.now()
    sent = [report.sent_at or end for report in edition.reports.only("sent_at", "edition")]
    return Run(edition, vendors.log[logged:], (max(sent, default=end) - start).total_seconds())
