"""The arithmetic behind the clients, without a database."""

import datetime as dt
from decimal import ROUND_DOWN, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markets.feeds import cells, nasdaqtrader, tables
from markets.feeds.replies import Quote
from markets.sync.reconciling import Close, adjust, missed_splits, reconcile
from tests.factories import FRIDAY

prices = st.decimals("20", "3000", places=2)


@given(
    st.dates(dt.date(1990, 1, 1), dt.date(2100, 1, 1)),
    st.sampled_from(["/%m/%d", "%m%d", "年%m月%d日"]),
)
def test_each_spelling_of_a_republic_date_is_read(day, pattern):
    assert cells.roc_date(f"{day.year - 1911}{day.strftime(pattern)}") == day


@pytest.mark.parametrize("cell", ["--", " ---", "", "-", "N/A", "NaN", "1e9", "除息 "])
def test_no_spelling_of_nothing_is_a_number(cell):
    assert cells.number(cell) is None


@given(prices, st.integers(2, 25))
def test_a_whole_ratio_is_recovered_from_two_rounded_prices(price, ratio):
    split = (price / ratio).quantize(Decimal("0.01"), ROUND_DOWN)
    assert tables.share_ratio(price, split) == ratio
    assert tables.share_ratio(price, price * ratio) == round(1 / Decimal(ratio), 8)


@given(prices, st.sampled_from(["0.1", "0.5", "2", "4", "10"]), st.decimals("0.9", "1.1", places=2))
def test_a_split_is_found_in_raw_prices_and_never_again(price, ratio, night):
    after = price * night / Decimal(ratio)
    raw = [Quote(FRIDAY - dt.timedelta(days=1), *[price] * 4, 1), Quote(FRIDAY, *[after] * 4, 1)]
    splits = {FRIDAY: Decimal(ratio)}
    assert missed_splits(raw, splits, declared=splits) == splits
    assert missed_splits(adjust(raw, splits), splits, declared=splits) == {}


@given(prices, prices, st.sampled_from(["yahoo", "nasdaq", "file"]))
def test_the_exchange_wins_whichever_comes_first(one, other, source):
    exchange, vendor = {FRIDAY: Close(one, "twse")}, {FRIDAY: Close(other, source)}
    assert reconcile(vendor, exchange).accepted == {FRIDAY}
    assert reconcile(exchange, vendor).accepted == set()
    assert reconcile(vendor, exchange).disputes == reconcile(exchange, vendor).disputes


@pytest.mark.parametrize(
    ("symbol", "listed", "name"),
    [
        ("LNT", "Lantern, Inc. - Class A Common Stock", "Lantern, Inc."),
        (
            "LNT",
            "Lantern Ltd American Depositary Shares, each the right to 2 shares",
            "Lantern Ltd",
        ),
        ("LNT", "Lantern Partners L.P. Common Units", "Lantern Partners L.P."),
        ("LNTW", "Lantern, Inc. - Warrants", None),
        ("LNTU", "Lantern Acquisition - Units", None),
        ("LNT.WS", "Lantern, Inc. Warrants to buy one share", None),
        ("LNT$A", "Lantern, Inc. Series A Preferred", None),
    ],
)
def test_only_shares_are_listed_and_under_the_companys_name(symbol, listed, name):
    body = f"Symbol|Security Name|ETF|Test Issue\n{symbol}|{listed}|N|N\nFile Creation Time: 1"
    assert [each.name for each in nasdaqtrader.parse(body.encode())] == ([name] if name else [])
