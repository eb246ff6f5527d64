from decimal import Decimal
from itertools import pairwise

import pytest

from markets.context import known_context
from markets.models import Bar, Instrument
from markets.terms import Kind, Market
from markets.ticks import on_tick
from simulator.market import generate, populate
from simulator.market.companies import company
from tests.factories import FRIDAY, make_instrument, taipei

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("field", ["symbol", "name", "name_zh"])
def test_no_two_companies_share_a_code_or_name(field):
    values = [getattr(company(market, n), field) for market in Market for n in range(1000)]
    assert len(set(values)) == len(values)


def test_taiwan_prices_are_on_the_tick_and_within_the_limit():
    for listing in list(generate(30, 0, FRIDAY, 300, seed=3).listings())[:30]:
        kind = Kind(listing.instrument.kind)
        payouts = {payout.date: payout for payout in listing.payouts}
        for before, quote in pairwise(listing.quotes):
            reference = before.close
            if payout := payouts.get(quote.date):
                reference = (reference - (payout.cash or 0)) / (payout.shares or 1)
            assert all(on_tick(price, Market.TW, kind) for price in quote[1:5])
            assert reference * Decimal("0.9") <= quote.low <= min(quote.open, quote.close)
            assert reference * Decimal("1.1") >= quote.high >= max(quote.open, quote.close)


def test_the_seed_decides_the_prices():
    first, again, other = (
        next(generate(1, 0, FRIDAY, 60, seed).listings()).quotes for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_stored_market_is_labelled_and_has_context():
    market = populate(3, 3, FRIDAY, 60)

    assert not Instrument.objects.filter(simulated=False).exists()
    assert Bar.objects.count() == (6 + 7) * 60
    context = known_context(market.tw, taipei(FRIDAY, 7))[market.tw[1].pk]
    assert market.tw[1].name_zh in context.headlines[0].title
    assert (context.flows.date.day, context.revenue.month.month) == (20, 7)


def test_real_indices_are_never_overwritten():
    make_instrument("GSPC", kind="index")
    with pytest.raises(ValueError, match="needs a database without"):
        populate(1, 1, FRIDAY, 60)
