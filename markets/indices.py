"""The indices and the exchange rate behind every edition's market section."""

from markets.models import Instrument
from markets.terms import Kind, Market

TAIEX = "TWII"
USD_TWD = "USDTWD"

_NAMES = {
    TAIEX: (Market.TW, "TAIEX", "加權指數"),
    USD_TWD: (Market.TW, "USD/TWD", "美元兌新台幣"),
    "GSPC": (Market.US, "S&P 500", "標普500指數"),
    "IXIC": (Market.US, "Nasdaq Composite", "那斯達克綜合指數"),
    "DJI": (Market.US, "Dow Jones Industrial Average", "道瓊工業指數"),
    "SOX": (Market.US, "PHLX Semiconductor Index", "費城半導體指數"),
    "VIX": (Market.US, "Cboe Volatility Index", "VIX波動率指數"),
}


def index_instruments() -> list[Instrument]:
    """Return them as unsaved rows."""
    return [
        Instrument(
            symbol=symbol,
            market=market,
            exchange="FX" if symbol == USD_TWD else "INDEX",
            kind=Kind.FX if symbol == USD_TWD else Kind.INDEX,
            name=name,
            name_zh=name_zh,
        )
        for symbol, (market, name, name_zh) in _NAMES.items()
    ]
