import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markets.symbols import Ambiguous, Found, NotFound, as_code, resolve, resolve_all, search
from tests.factories import make_instrument


@pytest.fixture
def listed(db):
    for symbol, name, name_zh in [
        ("2330", "TSMC", "台積電"),
        ("TSM", "Taiwan Semiconductor Manufacturing Company Ltd.", "台積電ADR"),
        ("6488", "GlobalWafers", "環球晶"),
        ("2603", "Evergreen Marine", "長榮"),
        ("2618", "EVA Airways", "長榮航"),
        ("2834", "Taiwan Business Bank", "臺企銀"),
        ("2327", "Yageo", "國巨*"),
        ("0050", "", "元大台灣50"),
        ("00679B", "", "元大美債20年"),
        ("BRK.B", "Berkshire Hathaway Inc. Class B", ""),
        ("GOOG", "Alphabet Inc. - Class C Capital Stock", ""),
        ("GOOGL", "Alphabet Inc. - Class A Common Stock", ""),
        ("AAPL", "Apple Inc.", "蘋果"),
        ("KO", "The Coca-Cola Company", ""),
        ("8358", "Co-Tech", "金居"),
        ("9903", "", "燈籠－ＫＹ"),
        ("APLE", "Apple Hospitality REIT, Inc.", ""),
    ]:
        make_instrument(symbol, name=name, name_zh=name_zh)
    make_instrument("TWII", name="TAIEX", kind="index")


def test_every_usual_spelling_resolves(listed):
    spellings = {
        "2330": ["2330", "2330.TW", "2330.tw", "台積電", "臺積電", "２３３０", "TPE:2330", "tsmc"],
        "TSM": ["TSM", "台積電ADR", "NYSE:TSM"],
        "6488": ["6488", "6488.TWO", "6488.TW"],
        "00679B": ["00679B", "00679b.two"],
        "0050": ["0050", "50"],
        "BRK.B": ["brk.b", "BRK-B", "BRK/B", "BRK B", "BRKB", "BRK.B.US"],
        "AAPL": ["$AAPL", " aapl\u200b", "AAPL US", "APPLE INC", "Apple", "蘋果"],
        "GOOGL": ["ALPHABET INC CL A"],
        "KO": ["COCA COLA CO", "Coca-Cola Company (The)"],
        "8358": ["co-tech"],
        "2603": ["長榮"],
        "2834": ["台企銀"],
        "2327": ["國巨"],
        "9903": ["燈籠-ky"],
    }
    wanted = {text: symbol for symbol, texts in spellings.items() for text in texts}
    found = resolve_all(wanted)
    assert {text: found[text].instrument.symbol for text in wanted} == wanted
    assert {text: resolve(text) for text in wanted} == found


@pytest.mark.parametrize("text", ["", "台積", "2330.T", "2330.HK", "AAPL.L", "TWII", "Inc.", "\0"])
def test_part_of_a_name_another_exchange_or_an_index_is_not_found(listed, text):
    assert resolve(text) == NotFound()


def test_a_name_of_two_listings_gets_a_choice(listed):
    resolution = resolve("Alphabet")
    assert isinstance(resolution, Ambiguous)
    assert [choice.symbol for choice in resolution.choices] == ["GOOG", "GOOGL"]


def test_a_name_means_the_company_that_is_still_listed(listed):
    make_instrument("9902", name_zh="長榮", delisted_on=dt.date(2020, 1, 2))
    assert resolve("長榮").instrument.symbol == "2603"
    assert resolve("9902").instrument.symbol == "9902"


def test_a_new_fund_is_found_as_soon_as_the_directory_has_it(listed):
    assert resolve("00878") == NotFound()
    fund = make_instrument("00878")
    assert resolve("00878") == Found(fund)


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("長榮", ["2603", "2618"]),
        ("台企", ["2834"]),
        ("23", ["2327", "2330"]),
        ("2330.tw", ["2330"]),
        ("2330 台積", ["2330"]),
        ("brkb", ["BRK.B"]),
        ("goog", ["GOOG", "GOOGL"]),
        ("hospitality apple", ["APLE"]),
        ("%", []),
        ("taiex", []),
        (" \0", []),
    ],
)
def test_search_puts_the_closest_first(listed, text, symbols):
    assert [instrument.symbol for instrument in search(text)] == symbols


@given(st.from_regex(r"[0-9]{4,6}|[A-T]{1,5}(\.[A-C])?", fullmatch=True), st.sampled_from("-./ "))
def test_a_code_survives_case_and_any_class_separator(code, separator):
    assert as_code(code.lower().replace(".", separator)) == code
