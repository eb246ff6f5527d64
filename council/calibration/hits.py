"""When a call is right."""

from typing import TYPE_CHECKING, overload

from django.utils.translation import gettext_lazy as _

from markets.terms import Action

if TYPE_CHECKING:
    import pandas as pd

HORIZON = 5
HOLD_FLOOR = -0.03
WAIT_CEILING = 0.02

# Each completes "right if ...".
RULES = {
    Action.BUY: _("the return over five sessions is above 0"),
    Action.HOLD: _("the return over five sessions is at least −3%"),
    Action.WAIT: _("the return over five sessions is under +2%"),
    Action.SELL: _("the return over five sessions is below 0"),
}


@overload
def is_hit(action: str, change: float) -> bool: ...
@overload
def is_hit(action: "str | pd.Series[str]", change: "pd.Series[float]") -> "pd.Series[bool]": ...
def is_hit(
    action: "str | pd.Series[str]", change: "float | pd.Series[float]"
) -> "bool | pd.Series[bool]":
    """Judge a call, or a column of them, by its total return over the horizon, as a fraction."""
    return (
        ((action == Action.BUY) & (change > 0))
        | ((action == Action.HOLD) & (change >= HOLD_FLOOR))
        | ((action == Action.WAIT) & (change < WAIT_CEILING))
        | ((action == Action.SELL) & (change < 0))
    )
