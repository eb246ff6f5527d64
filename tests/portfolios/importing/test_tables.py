import csv
import io
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portfolios.importing.values import Note
from tests.portfolios.importing.listings import NAMES, statement_of, summary, workbook

LAYOUTS = Path(__file__).with_name("layouts")
EXPECTED = {
    "aligned-with-spaces.txt": "AAPL 10 @150.25; BRK.B 2 @400",
    "all-quoted-no-cost.csv": "MSFT 1050; BRK.B 9 | 3 cash, 5 short",
    "drawn-table.txt": "AAPL 10 @150; 2330 2000 @580",
    "european.csv": "2317 2000 @105; AAPL 1200.5 @1031.25; MSFT 3",
    "filter-block-first.csv": "AAPL 12 @140.25; COST 3 @710.5 | 12 option, 14 cash, 15 total",
    "footnotes-like-codes.csv": "NVDA 30 @90.5; VTI 4 @250 | 4 cash",
    "lots-and-sales.csv": "NVDA 25 @177; TSLA | 7 sold_out, 9 cash",
    "margin-and-short.tsv": (
        "0050 2350 @41.5; 2317 1500 @180; 3661 20 @2900; 00679B 3000 @29.1 | 4 short, 7 total"
    ),
    "second-table.csv": "AAPL 5 @120; TSLA 1 @250 | 3 not_listed, 4 not_listed, 5 ambiguous",
    "sections.csv": "NET 12 @80.5 | 8 option, 9 total",
    "several-accounts.csv": "AAPL 40 @175; W 7; CASH 2 @50; NA 5 | 7 cash, 8 total, 15 total",
    "simplified-headers.csv": "MSFT 8 @1036 | 3 option",
    "sub-brokerage.csv": "TSM 25 @150.2; BRK.B 2 @410 | 5 abroad, 6 total",
    "table-saved-as.xls": "00878 3000 @20.5",
}


@pytest.mark.parametrize("path", sorted(LAYOUTS.iterdir()), ids=lambda path: path.name)
def test_a_layout_is_read_by_the_meaning_of_its_columns(path):
    assert summary(path.read_bytes()) == EXPECTED[path.name]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_make_no_difference(encoding, newline):
    text = newline.join(["股票名稱,庫存(張),成交均價", "長榮,2,221.5", "長榮航,1,30"])
    assert summary(text.encode(encoding)) == "2603 2000 @221.5; 2618 1000 @30"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '"Positions for account Individual ...000"\n\nSymbol,Qty\nAAPL,40\nAccount Total,--',
            "AAPL 40 | 5 total",
        ),
        ("Symbol,Shares,Price\nAAPL,10,300", "AAPL 10"),
        ("Symbol,Shares,Avg Cost,Total Cost\nAAPL,10,100,1007", "AAPL 10 @100"),
        ("Symbol,Shares,Avg Cost,Total Cost\nAAPL,10,0.00,1007", "AAPL 10 @100.7"),
        ("Symbol,Shares,Avg Cost\nAAPL,10,100\nAAPL,5,", "AAPL 15"),
        ("Symbol,Shares,Avg Cost\nAAPL,10,about 100\nMSFT,ten,5", "AAPL 10 | 3 quantity"),
        ("Symbol,Shares\nAAPL,1e30\nMSFT,NaN\nNVDA,0.000000001", "MSFT | 2 quantity, 4 quantity"),
        ("Symbol,Shares,Avg Cost\n2330,1,000,580", "| 2 misaligned"),
        ("Symbol;Shares\nAAPL;1,125", "| 2 separator"),
        ("Symbol;Shares\n2330;2,000", "2330 2000"),
        ("代號;股數;均價;總成本\n2330;1,350;47,85;1,064,597", "2330 1350 @47.85"),
        ("Symbol,Name,Shares\nAAPL\0\0,Apple\0,5\0", "AAPL 5"),
        ("```csv\nName,Shares\n**Apple**,5\n**Total**,5\n```", "AAPL 5 | 4 total"),
        ("Symbol,Shares\nAAPL,18.000", "AAPL 18"),
        ("Symbol,Shares\n,10\nZZZZ,\nAAPL.L,4", "| 2 no_symbol, 3 not_listed, 4 not_listed"),
        ("Symbol,Description,Qty\nTSLA,CALL TESLA INC $400 EXP 12/18/26,1", "| 2 option"),
        ("Symbol,Qty,Strike\nTSLA,1,400\nAAPL,2,", "AAPL 2 | 2 option"),
        ("Account,Symbol,Qty\nOne,AAPL,10\nTwo,AAPL,-4", "AAPL 10 | 3 short"),
        ("Symbol,Type,Qty\nAAPL,Cash,10\nVMFXX,Fund,5", "AAPL 10 | 3 cash"),
        ("代號,集保庫存,融資庫存,融券庫存\n2330,1000,2000,0", "2330 3000"),
        ("代號,集保庫存,融資庫存,合計庫存\n2330,1000,2000,3000", "2330 3000"),
        ("代號,張數\nAAPL,2", "| 2 lots"),
        ("代號,張數,股數\n2330,2,2000\n2317,1,500\nAAPL,,5", "2330 2000; 2317 1500; AAPL 5"),
        ("代號,數量,單位\n2330,2,張\n2317,300,股", "2330 2000; 2317 300"),
        ("代號,名稱,股數\n2330,台積電,100\n2330,台積電 小計,100", "2330 100 | 3 total"),
        ("代號,股數,成本(台幣)\nAAPL,10,48000", "AAPL 10"),
        ("代號，股數，均價\n2330，1000，580", "2330 1000 @580"),
        ("代號 股數 均價\n2330 1000 580\n2317 鴻海 2張", "2330 1000 @580; 2317 2000"),
        ('股票代號 Symbol,股數 (Shares),avg_cost\n\'0050,100,="40.5"', "0050 100 @40.5"),
        ("Holdings,Units,Avg. buy price,Value\nApple Inc. (AAPL),3,150,700", "AAPL 3 @150"),
        ("持股,張數,市價\n台積電,2,900", "2330 2000"),
        ("代號,持股\n2330,200", "2330 200"),
        ("Ticker\nAAPL\nzzzz\n台積電", "AAPL; 2330 | 3 not_listed"),
        ("Symbol,Name\nAAPL,Apple\n\nMSFT,Microsoft", "AAPL; MSFT"),
    ],
)
def test_each_row_is_read_rightly_or_skipped_with_its_line(text, expected):
    assert summary(text) == expected


def test_lost_zeros_are_restored_and_an_unknown_code_is_reported():
    data = workbook(Held=[["代號", "股數"], [50, 1.125], [878, "1,000"], [2330.0, 3], [9999, 4]])
    assert summary(data) == "0050 1.125; 00878 1000; 2330 3 | 5 not_listed"
    assert statement_of(data).positions[0].notes == (Note.ZEROS,)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("6208,富邦台50,1", "006208 1"),
        ("6208,富邦台灣50,1", "006208 1"),
        ("6208,日揚,1", "6208 1"),
        ("6208,,1", "6208 1"),
        ("6208,,1\n50,,2", "0050 2 | 2 ambiguous"),
        ("878,金朝陽集團,1", "| 2 not_listed"),
    ],
)
def test_the_name_decides_between_a_stock_and_a_fund_that_lost_its_zeros(rows, expected):
    assert summary(f"代號,名稱,股數\n{rows}") == expected


def test_only_another_companys_name_beside_a_code_is_remarked_on():
    rows = "Symbol,Name,Shares\nMSFT,THE MICROSOFT CORP,1\nAAPL,Tesla,1"
    assert [each.notes for each in statement_of(rows).positions] == [(), (Note.OTHER_NAME,)]


def test_a_workbook_gives_its_holdings_and_watch_list_but_not_its_trades():
    data = workbook(
        Notes=[["Updated monthly"]],
        Stocks=[["Symbol", "Shares"], ["AAPL", 10]],
        Transactions=[["Symbol", "Shares"], ["AAPL", 4]],
        Watchlist=[["Symbol"], ["MSFT"]],
    )
    assert summary(data) == "AAPL 10; MSFT"


def test_a_workbook_without_a_header_is_read_as_typed_lines():
    assert summary(workbook(Held=[[2330, 1000, 580.5], ["AAPL", 3]])) == "2330 1000 @580.5; AAPL 3"


amounts = st.decimals(min_value="0.01", max_value=99_999, places=2)


@given(
    st.dictionaries(
        st.sampled_from(sorted(NAMES.keys() - {"CASH"})), st.tuples(amounts, amounts), min_size=1
    ),
    st.permutations(["Symbol", "Quantity", "Average Cost", "Last Price"]),
    st.sampled_from(",;\t|"),
    st.booleans(),
)
def test_what_is_written_in_any_order_and_locale_is_read_back(held, columns, delimiter, european):
    marks = str.maketrans(",.", ".,") if european else {}
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, restval="7", delimiter=delimiter)
    writer.writeheader()
    for symbol, figures in held.items():
        quantity, cost = (f"{Decimal(each):,.2f}".translate(marks) for each in figures)
        writer.writerow({"Symbol": symbol, "Quantity": quantity, "Average Cost": cost})
    positions = statement_of(text.getvalue()).positions
    assert {each.listing.symbol: (each.quantity, each.cost) for each in positions} == held
