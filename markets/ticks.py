"""The prices at which an order can be placed."""

from decimal import ROUND_HALF_UP, Decimal

from markets.terms import Kind, Market

# (from this price up, tick), highest first.
_TAIWAN_STOCKS = ((1000, "5"), (500, "1"), (100, "0.5"), (50, "0.1"), (10, "0.05"), (0, "0.01"))
_TAIWAN_FUNDS = ((50, "0.05"), (0, "0.01"))
_US = ((1, "0.01"), (0, "0.0001"))


def tick_size(price: Decimal, market: Market, kind: Kind) -> Decimal:
    """Return the step from this price to the next one up."""
    steps = _US if market == Market.US else _TAIWAN_FUNDS if kind.is_fund else _TAIWAN_STOCKS
    return Decimal(next((tick for floor, tick in steps if price >= floor), steps[-1][1]))


def on_tick(price: Decimal, market: Market, kind: Kind) -> bool:
    return price > 0 and price % tick_size(price, market, kind) == 0


def snap(price: Decimal, market: Market, kind: Kind) -> Decimal:
    """Return the nearest price on the tick, which is never zero."""
    tick = tick_size(price, market, kind)
    return (max((price / tick).to_integral_value(ROUND_HALF_UP), Decimal(1)) * tick).quantize(tick)
