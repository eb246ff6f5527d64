"""Putting a simulated market straight into the database, without a feed."""

import datetime as dt

from django.db import transaction

from markets import calendars
from markets.models import (
    CorporateAction,
    InstitutionalFlow,
    Instrument,
    MonthlyRevenue,
    NewsItem,
    ScheduledEvent,
)
from markets.prices import BarRow, store_bars
from simulator.market.listings import NOTICE, Listing, SimulatedMarket, generate

SOURCE = "simulator"


def populate(n_tw: int, n_us: int, end: dt.date, sessions: int, seed: int = 0) -> SimulatedMarket:
    """Generate a market and store it. Its instruments come back saved."""
    market = generate(n_tw, n_us, end, sessions, seed)
    store(market)
    return market


@transaction.atomic
def store(market: SimulatedMarket) -> None:
    instruments = [*market.instruments, *market.indices]
    if Instrument.objects.filter(symbol__in=[each.symbol for each in instruments]).exists():
        raise ValueError("A simulated market needs a database without its symbols and indices.")
    for instrument in instruments:
        instrument.history = Instrument.History.READY
    Instrument.objects.bulk_create(instruments)
    for listing in market.listings():
        store_bars(BarRow(listing.instrument.pk, *quote, SOURCE) for quote in listing.quotes)
        CorporateAction.objects.bulk_create(
            CorporateAction(
                instrument=listing.instrument, date=each.date, kind=kind, value=value, source=SOURCE
            )
            for each in listing.payouts
            if each.date <= market.end
            for kind, value in each.actions().items()
        )
        _store_events(listing)
        _store_context(listing)


def _store_events(listing: Listing) -> None:
    events = [
        *((ScheduledEvent.Type.EARNINGS, day, None) for day in listing.earnings),
        *(
            (ScheduledEvent.Type.EX_DIVIDEND, each.date, each.cash)
            for each in listing.payouts
            if each.cash
        ),
    ]
    ScheduledEvent.objects.bulk_create(
        ScheduledEvent(
            instrument=listing.instrument,
            kind=kind,
            date=day,
            amount=amount,
            source=SOURCE,
            known_at=calendars.opens_at(listing.instrument.market, day - NOTICE),
        )
        for kind, day, amount in events
    )


def _store_context(listing: Listing) -> None:
    instrument, market = listing.instrument, listing.instrument.market
    NewsItem.objects.bulk_create(
        NewsItem(instrument=instrument, source=SOURCE, **story._asdict())
        for story in listing.stories
    )
    InstitutionalFlow.objects.bulk_create(
        InstitutionalFlow(
            instrument=instrument,
            date=day,
            source=SOURCE,
            known_at=calendars.closes_at(market, day),
            **flow._asdict(),
        )
        for day, flow in listing.flows.items()
    )
    if sales := listing.sales:
        MonthlyRevenue.objects.create(
            instrument=instrument,
            month=sales.month,
            thousands_twd=sales.thousands_twd,
            year_on_year_pct=sales.year_on_year_pct,
            source=SOURCE,
            known_at=calendars.closes_at(market, sales.published_on),
        )
