"""Daily closes: from whom, when, and what happens when sources fail or differ."""

import datetime as dt
import threading

import pytest
from django.db import connection

from markets import clock, sync
from markets.models import Bar, Closure, Disagreement, Instrument
from simulator.feeds import Fault
from simulator.market import populate
from tests.factories import FRIDAY, make_edition
from tests.markets.feeds.world import (
    DAY,
    LISTED,
    MONDAY,
    NASDAQ,
    NYSE,
    OTC,
    SECOND,
    THURSDAY,
    TUESDAY,
    US_FUND,
    WEDNESDAY,
    bars,
    causes,
    sheet,
)

TWSE = ("twse", "twse-openapi")


def test_one_request_an_exchange_brings_the_days_closes(world):
    world.sync()
    world.at(THURSDAY, 14, 35).sync()

    assert len(world.feeds.asked("/twse/rwd/zh/afterTrading")) == 1
    assert len(world.feeds.asked("/tpex/www/zh-tw/afterTrading")) == 1
    for symbol, source in ((LISTED, "twse"), (OTC, "tpex"), ("TWII", "twse")):
        bar = bars(symbol)[THURSDAY]
        assert (bar.close, bar.source) == (world.close(symbol, THURSDAY), source)
    assert causes() == set()


@pytest.mark.usefixtures("with_context")
def test_nothing_is_asked_when_nothing_is_due(world):
    world.sync()
    world.at(THURSDAY, 6, 1).sync()
    world.at(THURSDAY, 6, 2).sync()
    assert world.feeds.requests == []


@pytest.mark.parametrize(
    ("day", "hour", "symbol"), [(THURSDAY, 11, LISTED), (THURSDAY, 23, NYSE), (FRIDAY, 4, NYSE)]
)
def test_a_session_that_is_open_or_just_closed_is_not_stored(world, day, hour, symbol):
    world.at(day, hour, 10).sync()
    assert max(bars(symbol)) == WEDNESDAY


def test_the_currencys_day_is_not_stored_before_it_ends(world):
    world.at(FRIDAY, 6).sync()
    assert max(bars("USDTWD")) == WEDNESDAY
    world.at(FRIDAY, 8).sync()
    assert max(bars("USDTWD")) == THURSDAY


@pytest.mark.parametrize("fault", [Fault.DOWN, Fault.BEHIND, Fault.BLOCKED, Fault.TRUNCATED])
def test_the_second_source_takes_over_and_the_exchange_has_the_last_word(world, fault):
    world.sync()
    world.feeds.fail(fault, *TWSE, "tpex")
    world.at(THURSDAY, 16).sync()
    assert {bars(symbol)[THURSDAY].source for symbol in (LISTED, OTC)} == {"yahoo"}

    world.feeds.mend()
    world.at(THURSDAY, 17).sync()
    assert [bars(symbol)[THURSDAY].source for symbol in (LISTED, OTC)] == ["twse", "tpex"]
    assert not Disagreement.objects.exists()


def test_twses_other_host_serves_only_the_day_that_it_has(world):
    world.sync()
    world.feeds.fail(Fault.DOWN, "twse", "yahoo")
    world.at(THURSDAY, 20).sync()
    assert THURSDAY not in bars(LISTED)

    world.at(FRIDAY, 6).sync()
    assert bars(LISTED)[THURSDAY].close == world.close(LISTED, THURSDAY)


@pytest.mark.parametrize("fault", [Fault.RATE_LIMITED, Fault.BEHIND])
def test_nasdaq_takes_over_from_yahoo(world, fault):
    world.sync()
    world.feeds.fail(fault, "yahoo")
    world.at(FRIDAY, 5).sync()

    for symbol in (US_FUND, NYSE, "IXIC"):
        bar = bars(symbol)[THURSDAY]
        assert (bar.close, bar.source) == (world.close(symbol, THURSDAY), "nasdaq")


def test_a_disagreement_is_a_finding_and_the_exchange_wins(world):
    world.sync()
    true_close = world.close(LISTED, THURSDAY)
    original = world.listings[LISTED].quotes
    world.scale(LISTED, "1.02", THURSDAY, THURSDAY)
    wrong_close = world.close(LISTED, THURSDAY)
    world.feeds.fail(Fault.DOWN, *TWSE)
    world.at(THURSDAY, 16).sync()

    world.listings[LISTED].quotes = original
    world.feeds.mend()
    world.at(THURSDAY, 17).sync()

    assert bars(LISTED)[THURSDAY].close == true_close
    found = Disagreement.objects.values_list("kept_source", "kept_close", "other_close")
    assert list(found) == [("twse", true_close, wrong_close)]
    assert "price_disagreement:tw" in causes()


@pytest.mark.usefixtures("with_context")
def test_a_second_opinion_is_sought_although_the_first_source_works(world):
    world.sync()
    world.feeds.fail(Fault.DOWN, "yahoo")
    world.at(THURSDAY, 14, 35).sync()
    true_close = world.close(OTC, THURSDAY)
    world.scale(OTC, "0.97", THURSDAY, THURSDAY)
    world.feeds.mend()
    world.at(THURSDAY, 15).sync()

    assert Disagreement.objects.get().other_source == "yahoo"
    assert bars(OTC)[THURSDAY].close == true_close


def test_a_late_market_is_sampled_until_its_session_is_in(make_world):
    world = make_world(n_us=12)
    world.sync()
    world.add(*(each.symbol for each in world.market.us))
    world.sync()
    world.feeds.fail(Fault.BEHIND, "yahoo", "nasdaq")
    world.at(FRIDAY, 5).sync()
    asked = {each.path.split("/")[4] for each in world.feeds.asked("/nasdaq/api/quote")}
    assert len(asked - {"COMP", "SOX"}) == 5

    world.feeds.mend()
    world.at(FRIDAY, 5, 4).sync()
    assert all(THURSDAY in bars(each.symbol) for each in world.market.us)
    assert causes() == set()


def test_days_missed_while_the_machine_was_off_leave_no_hole(world):
    world.at(FRIDAY - 16 * DAY, 6).sync()
    world.at(FRIDAY, 6).sync()
    for symbol in (LISTED, OTC, NYSE):
        first = min(bars(symbol))
        expected = [each.date for each in world.listings[symbol].quotes]
        assert list(bars(symbol)) == [day for day in expected if first <= day <= THURSDAY]


def test_without_yahoo_the_taiex_goes_on_after_days_that_were_missed(world):
    world.at(FRIDAY - 16 * DAY, 6).sync()
    world.feeds.fail(Fault.RATE_LIMITED, "yahoo")
    world.at(FRIDAY, 6).sync()

    taiex = sheet(LISTED).market_context.moves[0]
    assert (taiex.as_of, taiex.close) == (THURSDAY, world.close("TWII", THURSDAY))
    assert taiex.change_5_pct is None


def test_a_halted_stock_is_asked_for_ever_more_rarely(world):
    world.keep(NASDAQ, lambda day: day < THURSDAY)
    world.sync()
    asked = []
    for minute in range(0, 40, 4):
        world.at(FRIDAY, 5, minute).sync()
        asked.append(bool(world.feeds.asked(f"/yahoo/v8/finance/chart/{NASDAQ}")))
    assert asked[0]
    assert sum(asked[5:]) <= 1
    assert sheet(NYSE).gap is None


def shut(world, day):
    for symbol, listing in world.listings.items():
        if listing.instrument.market == "tw":
            world.keep(symbol, lambda date: date != day)


@pytest.mark.parametrize("market", ["tw", "us"])
@pytest.mark.parametrize("traded", [True, False])
@pytest.mark.usefixtures("with_context")
def test_an_entered_closure_is_confirmed_only_by_an_empty_reply(world, market, traded):
    for symbol in [] if traded else world.listings:
        world.keep(symbol, lambda day: day != TUESDAY)
    Closure.objects.create(market=market, date=TUESDAY, reason="Storm")
    world.sync()

    assert Closure.objects.get(market=market).confirmed != traded
    assert (f"closure_contradicted:{market}:{TUESDAY}" in causes()) == traded


@pytest.mark.usefixtures("with_context")
def test_a_blocked_exchange_confirms_no_closure(world):
    Closure.objects.create(market="tw", date=TUESDAY, reason="Typhoon")
    world.feeds.fail(Fault.BLOCKED, "twse")
    world.sync()
    assert not Closure.objects.get().confirmed


def test_a_typhoon_that_nobody_entered_is_known_once_trading_resumes(world):
    shut(world, WEDNESDAY)
    world.at(TUESDAY, 18).sync()
    world.at(WEDNESDAY, 20).sync()
    assert not Closure.objects.exists()
    assert sheet(SECOND, THURSDAY).gap == "stale"

    world.at(THURSDAY, 15).sync()
    assert list(Closure.objects.values_list("date", "confirmed")) == [(WEDNESDAY, True)]
    assert (sheet(SECOND).gap, sheet(SECOND).as_of) == (None, THURSDAY)


def test_a_day_that_only_one_exchange_lacks_is_no_closure(world):
    for listing in world.market.tw[:3]:
        world.keep(listing.symbol, lambda day: day != TUESDAY)
    world.sync()
    assert not Closure.objects.exists()
    assert TUESDAY in bars(OTC)


def test_overlapping_runs_share_the_work(world):
    world.sync()
    world.at(THURSDAY, 14, 35).feeds.requests.clear()

    def run():
        sync.sync()
        connection.close()

    threads = [threading.Thread(target=run) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(world.feeds.asked("/twse/rwd/zh/afterTrading")) == 1
    assert causes() == set()


@pytest.mark.usefixtures("with_context")
def test_simulated_instruments_never_go_to_a_feed(world, settings):
    market = populate(4, 3, MONDAY, 5)
    count = Bar.objects.count()
    deadline = clock.now() + dt.timedelta(seconds=20)

    sync.prepare_edition(make_edition(), market.instruments, deadline=deadline)
    sync.catch_up("us", deadline=deadline)
    assert world.feeds.requests == []

    world.sync()
    assert not world.feeds.asked("/yahoo")
    assert Bar.objects.count() == count
    assert not Instrument.objects.filter(simulated=False).exists()

    settings.SIMULATED = True
    world.at(FRIDAY + DAY, 12).sync()
    assert world.feeds.requests == []
