"""The frame, the gates and the rule action, for every row of an indicator table at once."""

from typing import TYPE_CHECKING

from markets.terms import Action, Gate, Structure

if TYPE_CHECKING:
    import pandas as pd

OVERBOUGHT_RSI = 70
OVERBOUGHT_DISTANCE = 0.06
OVERSOLD_RSI = 30
OVERSOLD_DISTANCE = -0.07
BAND_DEVIATIONS = 2

_RULED_OUT = {(Action.BUY, Structure.DOWN), (Action.SELL, Structure.UP)}


def in_frame(action: Action, structure: Structure) -> bool:
    return (action, structure) not in _RULED_OUT


def with_gates(table: "pd.DataFrame") -> "pd.DataFrame":
    """Add `buy_gate` and `sell_gate`, which are empty where none applies, and `rule_action`.

    Beside the indicators, the table needs `falling_market`, `is_bond_fund` and `goes_ex`.
    """
    up, down = table["structure"] == Structure.UP, table["structure"] == Structure.DOWN
    distance = table["close"] / table["ma20"] - 1
    overbought = (distance > OVERBOUGHT_DISTANCE) | (table["rsi14"] >= OVERBOUGHT_RSI)
    lower_band = table["ma20"] - BAND_DEVIATIONS * table["deviation_20"]
    oversold = (
        (distance <= OVERSOLD_DISTANCE)
        | (table["rsi14"] <= OVERSOLD_RSI)
        | ((table["close"] <= lower_band) & (distance < 0))
    )
    table = table.assign(buy_gate="", sell_gate="", rule_action=Action.WAIT.value)
    # Where several apply, the card names the last.
    for column, gate, applies in (
        ("buy_gate", Gate.OVERBOUGHT, ~down & overbought),
        ("buy_gate", Gate.FALLING_MARKET, ~down & table["falling_market"] & ~table["is_bond_fund"]),
        ("buy_gate", Gate.EX_DIVIDEND, ~down & table["goes_ex"]),
        ("sell_gate", Gate.OVERSOLD, ~up & oversold),
        (
            "sell_gate",
            Gate.DIVIDEND_DROP,
            down & (table["structure_with_payouts"] != Structure.DOWN),
        ),
        ("sell_gate", Gate.EX_DIVIDEND, ~up & table["goes_ex"]),
    ):
        table.loc[applies, column] = gate.value
    table.loc[up & (table["buy_gate"] == ""), "rule_action"] = Action.BUY.value
    table.loc[down & (table["sell_gate"] == ""), "rule_action"] = Action.SELL.value
    return table
