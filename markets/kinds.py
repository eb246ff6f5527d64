"""What kind of security a listing is, from its code and names: no keyless list says."""

import re

from markets.models import Instrument
from markets.terms import Kind, Market

# Receipts of Taiwan's companies, whose listed names do not always say that they are receipts.
HOME_SHARES = {"TSM": "2330", "UMC": "2303", "ASX": "3711", "CHT": "2412", "IMOS": "8150"}

# The last letter of a Taiwan fund's code.
_SUFFIXES = {
    **dict.fromkeys("LMRS", Kind.LEVERAGED_FUND),
    **dict.fromkeys("BCD", Kind.BOND_FUND),
    **dict.fromkeys("TUV", Kind.OTHER_FUND),
}
_RECEIPT = re.compile(r"(?i:American Deposit[ao]ry|New York Registry)|(?<![A-Za-z])AD[RS]s?\b")
_LEVERAGED = re.compile(
    r"\b\d(\.\d+)?x\b|\bleveraged\b(?! loan)|\binverse\b|\bultrapro\b"
    r"|\bproshares (ultra|short)(?! term)|正[2二]|反[1一]",
    re.IGNORECASE,
)
_BONDS = re.compile(
    r"\b(bonds?|treasury|treasuries|t-bills?|tips|muni|municipal|fixed income|debt|loans?|clo|mbs"
    r"|mortgage-backed|floating rate|high yield corporate|ultra[- ]?short|short maturity)\b|債",
    re.IGNORECASE,
)
_COMMODITIES = re.compile(
    r"\b(gold|silver|platinum|palladium|copper|oil|natural gas|commodity|commodities|agriculture"
    r"|bitcoin|ether|ethereum|currency|currencyshares|dollar index|vix|futures)\b|黃金|原油|白銀",
    re.IGNORECASE,
)
# Funds of the companies behind a commodity, and hedged share funds, hold equities.
_COMPANIES = re.compile(
    r"\b(miners|mining|explor\w+|producers|services|equipment|equity|hedged)\b", re.IGNORECASE
)


def classify(symbol: str, market: str, name: str, *, is_fund: bool) -> Kind:
    """Return the kind of a stock or fund. `name` may hold its names in both languages."""
    if not is_fund:
        is_receipt = symbol in HOME_SHARES or _RECEIPT.search(name)
        return Kind.ADR if market == Market.US and is_receipt else Kind.STOCK
    if market == Market.TW and symbol[-1] in _SUFFIXES:
        return _SUFFIXES[symbol[-1]]
    if _LEVERAGED.search(name):
        return Kind.LEVERAGED_FUND
    if _BONDS.search(name):
        return Kind.BOND_FUND
    if _COMMODITIES.search(name) and not _COMPANIES.search(name):
        return Kind.OTHER_FUND
    return Kind.EQUITY_FUND


def link_home_shares() -> None:
    """Point each stored receipt at its home share, where that is stored too."""
    stored = Instrument.objects.in_bulk([*HOME_SHARES, *HOME_SHARES.values()], field_name="symbol")
    for receipt, home in HOME_SHARES.items():
        if receipt in stored and home in stored:
            Instrument.objects.filter(symbol=receipt).update(home_share=stored[home])
