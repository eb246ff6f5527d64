import pytest

from markets.kinds import classify


@pytest.mark.parametrize(
    ("symbol", "name", "kind"),
    [
        ("0050", "元大台灣50", "equity_fund"),
        ("00981A", "主動統一台股增長", "equity_fund"),
        ("00679B", "元大美債20年", "bond_fund"),
        ("00631L", "元大台灣50正2", "leveraged_fund"),
        ("00680L", "元大美債20正2", "leveraged_fund"),
        ("00635U", "期元大S&P黃金", "other_fund"),
        ("BND", "Vanguard Total Bond Market ETF", "bond_fund"),
        ("JPST", "JPMorgan Ultra-Short Income ETF", "bond_fund"),
        ("TMF", "Direxion Daily 20+ Year Treasury Bull 3X Shares", "leveraged_fund"),
        ("TBT", "ProShares UltraShort 20+ Year Treasury", "leveraged_fund"),
        ("SH", "ProShares Short S&P500", "leveraged_fund"),
        ("IAU", "iShares Gold Trust", "other_fund"),
        ("GDX", "VanEck Gold Miners ETF", "equity_fund"),
        ("GSLC", "Goldman Sachs ActiveBeta U.S. Large Cap ETF", "equity_fund"),
        ("VYM", "Vanguard High Dividend Yield ETF", "equity_fund"),
    ],
)
def test_a_fund_is_classed_by_its_code_and_name(symbol, name, kind):
    assert classify(symbol, "tw" if symbol[0].isdigit() else "us", name, is_fund=True) == kind


@pytest.mark.parametrize(
    ("symbol", "name", "kind"),
    [
        ("TSM", "Taiwan Semiconductor Manufacturing", "adr"),
        ("BABA", "Alibaba American Depositary Shares", "adr"),
        ("SONY", "索尼ADR", "adr"),
        ("DEMO", "Lantern Gold Ads Inc.", "stock"),
    ],
)
def test_a_receipt_is_told_from_a_stock(symbol, name, kind):
    assert classify(symbol, "us", name, is_fund=False) == kind
