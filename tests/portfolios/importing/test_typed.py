from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portfolios.importing.values import RefusedError
from tests.portfolios.importing.listings import statement_of, summary


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2330 台積電 3張 @ 612", "2330 3000 @612"),
        ("鴻海 2張 均價 99.5", "2317 2000 @99.5"),
        ("鴻海2張成本99.5元", "2317 2000 @99.5"),
        ("鴻海：兩張半，成本：100", "2317 2500 @100"),
        ("2330台積電 1張500股 總成本 900,000", "2330 1500 @600"),
        ("元大台灣50 3000 41", "0050 3000 @41"),
        ("國泰永續高股息 5張 存股", "00878 5000"),
        ("00878 國泰永續高股息 5000股", "00878 5000"),
        ("878　２張　＠　２０．５", "00878 2000 @20.5"),
        ("台積電(2330)", "2330"),
        ("台積電（2330） 100", "2330 100"),
        ("2330 1,000 1,030.5", "2330 1000 @1030.5"),
        ("2330 1000 2317", "2330 1000 @2317"),
        ("2330 台積電 1000 2317", "2330 1000 @2317"),
        ("2330 2000", "2330 2000"),
        ("0050 50", "0050 50"),
        ("2330,100,580", "2330 100 @580"),
        ("Apple Inc. (AAPL),3,150", "AAPL 3 @150"),
        ("2330 台積電,100,580", "2330 100 @580"),
        ("2330 台積電,1,000股", "2330 1000"),
        ("Apple Inc.,3,150,700", "| 1 unclear"),
        ("1.2330 台積電 2張", "2330 2000"),
        ("2330,1,000,580", "2330 1000 @580"),
        ('2330,台積電,"2,500",580', "2330 2500 @580"),
        ("2330\t1,500\t580", "2330 1500 @580"),
        ("$AAPL 7 shares @ $188", "AAPL 7 @188"),
        ("1. aapl x3 at 150 USD", "AAPL 3 @150"),
        ("- 10 shares of Apple at $150 each", "AAPL 10 @150"),
        ("10 AAPL @ 150", "AAPL 10 @150"),
        ("AAPL: 0.5 (bought 2024-01-05)", "| 1 unclear"),
        ("AAPL 5 shares, long term", "AAPL 5"),
        ("AAPL Apple Inc. 5 150", "AAPL 5 @150"),
        ("AAPL $150", "AAPL @150"),
        ("AAPL;12,5;331,40", "AAPL 12.5 @331.4"),
        ("AAPL 10 @ NT$5000", "AAPL 10"),
        ("MSFT, 1,200, $318.75", "MSFT 1200 @318.75"),
        ("0050 股數 1000 成本 40", "0050 1000 @40"),
        ("0050 張數：2", "0050 2000"),
        ("AAPL 2 calls @ 5", "| 1 option"),
        ("MSFT, AAPL 10 @ 150", "MSFT; AAPL 10 @150"),
        ("COST 10 900", "COST 10 @900"),
        ("AAPL (10)", "AAPL 10"),
        ("COST", "COST"),
        ("BRK B 4", "BRK.B 4"),
        ("NASDAQ:MSFT 4", "MSFT 4"),
        ("Nvda 4", "NVDA 4"),
        ("SPDR S&P 500 ETF Trust 2 500", "SPY 2 @500"),
        ("AAPL 10, MSFT 5 @ 400", "AAPL 10; MSFT 5 @400"),
        ("2330 2張、2317 1張", "2330 2000; 2317 1000"),
        ("AAPL 10 MSFT 5", "| 1 unclear"),
        ("2330 2 萬股", "| 1 unclear"),
        ("2330 1 2 3", "| 1 unclear"),
        ("2330 1張 融券", "| 1 short"),
        ("AAPL -5", "| 1 short"),
        ("AAPL 0", "| 1 sold_out"),
        ("AAPL 2張", "| 1 lots"),
        ("NVDA 18DEC26 250 C", "| 1 option"),
        ("Cash 5000", "| 1 cash"),
        ("合計 5000", "| 1 total"),
        ("GE Vernova 10", "| 1 not_listed"),
        ("Net worth 10000", "| 1 not_listed"),
        ("A list of things", "| 1 unclear"),
        ("9999 2張", "| 1 not_listed"),
    ],
)
def test_a_typed_line_is_read_as_its_writer_meant(line, expected):
    assert summary(line) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2330\n2330.TW\n台積電\n6488\n6488.TWO", "2330; 6488"),
        ("brk.b\nBRK-B\nBRK/B\nBRK B", "BRK.B"),
        ("2330 2317 0050", "2330; 2317; 0050"),
        ("2330,2317,00878", "2330; 2317; 00878"),
        ("2330,0050", "2330; 0050"),
        ("長榮、長榮航，aapl; BRK B", "2603; 2618; AAPL; BRK.B"),
        ("AAPL COST 2330 A", "AAPL; COST; 2330; A"),
        ("AAPL/MSFT/NVDA", "AAPL; MSFT; NVDA"),
        ("AAPL ZZZZ MSFT", "AAPL; MSFT | 1 not_listed"),
        ("2330 2317 9999", "2330; 2317 | 1 not_listed"),
        ("Apple Inc., Microsoft Corporation", "AAPL; MSFT"),
        ("My holdings:\n# by hand\n\n美股\nAAPL\n-----", "AAPL"),
    ],
)
def test_a_line_of_codes_and_names_is_a_watch_list(text, expected):
    assert summary(text) == expected


@settings(max_examples=300)
@given(
    st.sampled_from(["", "Symbol,Shares,Cost\n", "代號;張數;總成本\n", "Name\tQty\tPrice\tCost\n"]),
    st.lists(st.sampled_from([*'019 ,;.\t\n"@$-()張股e', "AAPL", "2330", "成本", "total", "000"])),
)
def test_no_text_crashes_the_reader_or_gives_an_impossible_holding(header, pieces):
    with suppress(RefusedError):
        for position in statement_of(header + "".join(pieces)).positions:
            assert position.quantity is None or position.quantity > 0
            assert position.cost is None or position.cost >= 0
