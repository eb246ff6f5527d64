"""Entry, target and stop for each action, from the close and its average true range."""

from decimal import Decimal

from markets.facts import Levels
from markets.terms import Action, Kind, Market
from markets.ticks import snap, tick_size

# In ATRs, each with the most that it may be as a share of the close.
_SUPPORT = (Decimal("1.5"), Decimal("0.06"))
_RISK = (Decimal("1.5"), Decimal("0.06"))
_REWARD = (Decimal("2"), Decimal("0.15"))


def levels_for(
    *, close: Decimal, atr: Decimal, ma20: Decimal, low_20: Decimal, market: Market, kind: Kind
) -> dict[Action, Levels]:
    """`buy` and `sell` act at the close. `hold` and `wait` enter only on a dip to support."""
    dip, risk, reward = (min(atrs * atr, most * close) for atrs, most in (_SUPPORT, _RISK, _REWARD))
    support = max(price for price in (close - dip, ma20, low_20) if price <= close - dip / 3)

    stop, entry, target = _ladder((close - risk, close, close + reward), market, kind)
    buy = Levels(entry=entry, target=target, stop=stop)
    stop, entry, target = _ladder((support - risk, support, close + reward), market, kind)
    patient = Levels(entry=entry, target=target, stop=stop)
    target, entry, stop = _ladder((close - reward, close, close + risk), market, kind)
    sell = Levels(entry=entry, target=target, stop=stop)
    return {Action.BUY: buy, Action.HOLD: patient, Action.WAIT: patient, Action.SELL: sell}


def _ladder(
    prices: tuple[Decimal, Decimal, Decimal], market: Market, kind: Kind
) -> tuple[Decimal, Decimal, Decimal]:
    """Put three rising prices on the tick, at least one tick apart and above zero."""

    def above(price: Decimal) -> Decimal:
        return snap(price + tick_size(price, market, kind), market, kind)

    def below(price: Decimal) -> Decimal:
        # At the foot of a band, the step down is the smaller tick of the band beneath.
        return snap(price - tick_size(price.next_minus(), market, kind), market, kind)

    low, middle, high = (snap(price, market, kind) for price in prices)
    low = min(low, below(middle))
    middle = max(middle, above(low))
    return low, middle, max(high, above(middle))
