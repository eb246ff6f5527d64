"""The services: where each one is, and how often it may be asked."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True)
class Service:
    key: str
    address: str
    # Seconds between two requests, across all workers.
    pause: float
    # Multiplies the timeout, for a service whose replies are large.
    patience: float = 1
    # How many requests may go ahead of their turn.
    burst: int = 0

    def url(self, path: str) -> str:
        prefix = settings.FEEDS_BASE_URL
        return f"{prefix}/{self.key}{path}" if prefix else f"{self.address}{path}"


# TWSE bans an address above about three requests in five seconds.
TWSE = Service("twse", "https://www.twse.com.tw", 3)
TWSE_OPENAPI = Service("twse-openapi", "https://openapi.twse.com.tw", 2, patience=2)
TPEX = Service("tpex", "https://www.tpex.org.tw", 3, patience=2)
ISIN = Service("isin", "https://isin.twse.com.tw", 3, patience=6)
YAHOO = Service("yahoo", "https://query2.finance.yahoo.com", 0.5)
YAHOO_NEWS = Service("yahoo-news", "https://feeds.finance.yahoo.com", 1)
YAHOO_TAIWAN = Service("yahoo-taiwan", "https://tw.stock.yahoo.com", 1)
NASDAQ = Service("nasdaq", "https://api.nasdaq.com", 1)
NASDAQ_TRADER = Service("nasdaqtrader", "https://www.nasdaqtrader.com", 1, patience=2)
SEC = Service("sec", "https://www.sec.gov", 1)
CBOE = Service("cboe", "https://cdn.cboe.com", 1)
TAIFEX = Service("taifex", "https://openapi.taifex.com.tw", 1)
# The free plan allows 50 requests an hour and 1,000 a day.
TIINGO = Service("tiingo", "https://api.tiingo.com", 120, burst=19)

_SOURCE_NAMES = {
    "twse": _("Taiwan Stock Exchange"),
    "tpex": _("Taipei Exchange"),
    "yahoo": "Yahoo Finance",
    "nasdaq": "Nasdaq",
    "tiingo": "Tiingo",
    "cboe": "Cboe",
    "taifex": _("Taiwan Futures Exchange"),
    "simulator": _("Simulated data"),
    "file": _("Imported file"),
}


def source_name(source: str) -> str:
    """Return what a reader is told about a stored row's `source`."""
    return str(_SOURCE_NAMES.get(source, source))
