"""When a call is right."""

from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from markets.terms import Action

HORIZON = 5
HOLD_FLOOR = -0.03
WAIT_CEILING = 0.02

# Each completes "right if ...".
RULES = {
    Action.BUY: _("the return over five sessions is above 0"),
    Action.HOLD: _("the return over five sessions is −3% or better"),
    Action.WAIT: _("the return over five sessions is under +2%"),
    Action.SELL: _("the return over five sessions is below 0"),
}


def is_hit(action: str, total_return: float | Decimal) -> bool:
    """Judge an action by the return from the next open to the fifth close, as a fraction."""
    change = float(total_return)
    if action == Action.HOLD:
        return change >= HOLD_FLOOR
    if action == Action.WAIT:
        return change < WAIT_CEILING
    return change > 0 if action == Action.BUY else change < 0
