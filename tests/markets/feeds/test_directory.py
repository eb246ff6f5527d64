import pytest

from markets.models import Instrument
from markets.symbols import Found, NotFound, resolve
from simulator.feeds import Fault
from tests.factories import FRIDAY, make_instrument, make_subscriber
from tests.markets.feeds.world import (
    DAY,
    FUND,
    LISTED,
    MONDAY,
    NASDAQ,
    NYSE,
    OTC,
    THURSDAY,
    US_FUND,
    bars,
    causes,
    sheet,
)


@pytest.fixture
def world(world, settings):
    settings.FEATURED_SYMBOLS = {"tw": [], "us": []}
    return world


def relist(world, old, symbol, **fields):
    listing = world.listings.pop(old)
    for name, value in {"symbol": symbol, **fields}.items():
        setattr(listing.instrument, name, value)
    world.listings[symbol] = listing


def delisted():
    return set(Instrument.objects.exclude(delisted_on=None).values_list("symbol", flat=True))


def test_the_first_start_lists_every_stock_and_fund_with_its_names_and_kind(world):
    world.sync()
    rows = Instrument.objects.holdable().values_list(
        "symbol", "exchange", "kind", "name", "name_zh"
    )
    found = {symbol: rest for symbol, *rest in rows}
    assert len(found) == 7
    assert found[OTC] == ["TPEX", "stock", "Egret Foods", "白鷺食品"]
    assert found[FUND] == ["TWSE", "equity_fund", "", "碧湖龍頭ETF"]
    assert found[NASDAQ] == ["NASDAQ", "stock", "Copperfinch Marine", ""]
    assert found[US_FUND][1] == "equity_fund"

    world.add(FUND)
    world.sync()
    assert Instrument.objects.get(symbol=FUND).name == "Bluelake Leaders ETF"


def test_a_receipt_gets_its_chinese_name_and_home_share(world):
    relist(world, NYSE, "TSM")
    relist(world, LISTED, "2330")
    world.sync()
    receipt = Instrument.objects.get(symbol="TSM")
    assert (receipt.kind, receipt.name_zh, receipt.home_share.symbol) == (
        "adr",
        "台積電ADR",
        "2330",
    )


def test_a_new_fund_is_not_found_until_the_routine_refresh(world):
    relist(world, FUND, "00878")
    fund = world.listings.pop("00878")
    world.sync()
    assert resolve("00878") == NotFound()

    world.listings["00878"] = fund
    world.at(THURSDAY, 19).sync()
    assert isinstance(resolve("00878"), Found)


@pytest.mark.parametrize(("down", "source"), [("nasdaq", "yahoo"), ("yahoo", "nasdaq")])
def test_each_feed_is_asked_for_a_share_class_in_its_own_spelling(world, down, source):
    relist(world, NYSE, "BRK.B")
    world.feeds.fail(Fault.DOWN, down)
    world.at(FRIDAY, 6).sync()
    world.add(*{resolve(text).instrument.symbol for text in ("brk.b", "BRK-B", "BRK/B", "BRK B")})
    world.sync()
    assert (sheet("BRK.B").close, sheet("BRK.B").source) == (world.close("BRK.B", THURSDAY), source)


def test_second_sources_fill_the_directory_when_the_first_are_down(world):
    world.feeds.fail(Fault.DOWN, "isin", "nasdaqtrader")
    world.sync()
    kinds = dict(Instrument.objects.holdable().values_list("symbol", "kind"))
    assert (kinds[FUND], kinds[OTC], kinds[NYSE]) == ("equity_fund", "stock", "stock")


@pytest.mark.parametrize("fault", [Fault.DOWN, Fault.TRUNCATED, Fault.BLOCKED])
def test_a_failed_or_cut_list_delists_nothing(world, fault):
    world.sync()
    del world.listings[NASDAQ], world.listings[LISTED]
    world.feeds.fail(fault, "isin", "nasdaqtrader")
    world.at(THURSDAY, 19).sync()
    assert delisted() == set()

    world.feeds.mend()
    world.at(THURSDAY, 20).sync()
    assert delisted() == {NASDAQ, LISTED}


def test_a_list_that_lacks_much_of_the_market_delists_nothing(world):
    for symbol in ("AA", "BB", "CC", "DD"):
        make_instrument(symbol, history="unwanted")
    world.sync()
    assert delisted() == set()
    assert "directory_incomplete:us" in causes()


def test_a_stock_that_still_trades_is_not_delisted(world):
    world.sync()
    world.add(LISTED)
    world.sync()
    del world.listings[LISTED]
    world.at(THURSDAY, 19).sync()
    assert delisted() == set()


def test_a_move_to_the_other_exchange_is_no_delisting(make_world):
    world = make_world(n_tw=8)
    world.sync()
    relist(world, OTC, OTC, exchange="TWSE")
    world.at(THURSDAY, 19).sync()
    assert (delisted(), Instrument.objects.get(symbol=OTC).exchange) == (set(), "TWSE")


def test_a_reused_ticker_inherits_neither_prices_nor_holders(world):
    old = make_instrument(NYSE, name="Lantern Works", delisted_on=MONDAY - 300 * DAY)
    old.bars.create(date=MONDAY - 301 * DAY, open=1, high=1, low=1, close=1, volume=1)
    reader = make_subscriber(holds=[NYSE])
    world.sync()

    held = reader.holdings.get().instrument
    assert (held.name, held.delisted_on) == ("Lantern Works", MONDAY - 300 * DAY)
    assert resolve(NYSE).instrument.name == "Birchfall Semiconductor"
    assert bars(NYSE) == {}


def test_a_company_that_returns_to_the_list_is_listed_again(world):
    old = make_instrument(NYSE, name="Birchfall Semiconductor, Inc.", delisted_on=MONDAY)
    world.sync()
    assert Instrument.objects.get(symbol=NYSE, delisted_on=None).pk == old.pk
