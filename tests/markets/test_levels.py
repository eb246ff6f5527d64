from decimal import Decimal as D  # noqa: N817

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markets.facts import Levels
from markets.levels import levels_for
from markets.rounding import rounded
from markets.terms import Kind, Market
from markets.ticks import on_tick, snap


@pytest.mark.parametrize(
    ("price", "market", "kind", "nearest"),
    [
        ("243.7", Market.TW, Kind.STOCK, "243.5"),
        ("2366.5", Market.TW, Kind.STOCK, "2365"),
        ("999.7", Market.TW, Kind.STOCK, "1000"),
        ("23.12", Market.TW, Kind.STOCK, "23.10"),
        ("23.12", Market.TW, Kind.BOND_FUND, "23.12"),
        ("103.83", Market.TW, Kind.EQUITY_FUND, "103.85"),
        ("312.404", Market.US, Kind.STOCK, "312.40"),
        ("0.43217", Market.US, Kind.STOCK, "0.4322"),
    ],
)
def test_a_price_snaps_to_its_exchanges_tick(price, market, kind, nearest):
    assert str(snap(D(price), market, kind)) == nearest


def test_a_buy_acts_at_the_close_and_a_wait_enters_at_support():
    levels = levels_for(
        close=D(200), atr=D(4), ma20=D("196.2"), low_20=D(190), market=Market.TW, kind=Kind.STOCK
    )

    assert levels["buy"] == Levels(entry=200, target=208, stop=194)
    assert levels["wait"] == Levels(entry=196, target=208, stop=190)
    assert levels["sell"] == Levels(entry=200, target=192, stop=206)


@settings(max_examples=300)
@given(
    close=st.decimals("0.01", 20000, places=2) | st.sampled_from([D(n) for n in (1, 10, 50, 1000)]),
    atr=st.decimals(0, "0.6", places=3),
    ma20=st.decimals("0.5", 2, places=3),
    market=st.sampled_from(Market),
    kind=st.sampled_from([Kind.STOCK, Kind.BOND_FUND]),
)
def test_levels_are_on_the_tick_and_in_their_actions_order(close, atr, ma20, market, kind):
    levels = levels_for(
        close=close, atr=close * atr, ma20=close * ma20, low_20=close, market=market, kind=kind
    )

    for action, each in levels.items():
        low, high = (each.target, each.stop) if action == "sell" else (each.stop, each.target)
        assert low < each.entry < high
        assert all(on_tick(price, market, kind) for price in (low, each.entry, high))


@pytest.mark.parametrize(
    ("value", "text"), [(0.1 + 0.2, "0.3"), (2400.0, "2400"), (1.005, "1.01"), (-0.001, "0")]
)
def test_a_figure_has_no_float_noise(value, text):
    assert str(rounded(value, 2)) == text
