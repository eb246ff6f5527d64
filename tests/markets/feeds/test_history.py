"""Loading a new instrument's history, and its splits and dividends."""

import datetime as dt
from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from markets import clock, sync
from markets.models import CorporateAction, Disagreement, FeedState, Instrument
from markets.sync.backfill import is_shorter_by_day
from simulator.feeds import Fault, yahoo
from simulator.server import Response
from tests.factories import FRIDAY, taipei
from tests.markets.feeds.world import (
    DAY,
    FUND,
    LISTED,
    MONDAY,
    NYSE,
    OTC,
    SECOND,
    THURSDAY,
    TUESDAY,
    WEDNESDAY,
    bars,
    causes,
    sheet,
)


def true_change(world, symbol, shares=1):
    before = world.close(symbol, WEDNESDAY) / Decimal(shares)
    return pytest.approx(float(world.close(symbol, THURSDAY) / before - 1) * 100, abs=0.02)


def actions(symbol, since=MONDAY - 14 * DAY):
    found = CorporateAction.objects.filter(instrument__symbol=symbol, date__gte=since)
    return sorted(found.values_list("date", "kind", "value", "source"))


def test_a_new_holding_says_that_it_is_loading_until_one_request_fills_it(world, settings):
    settings.FEATURED_SYMBOLS = {"tw": [], "us": []}
    world.at(FRIDAY, 6).sync()
    world.add(LISTED)
    assert sheet(LISTED).gap == "loading"

    world.sync()
    assert len(world.feeds.asked(f"/yahoo/v8/finance/chart/{LISTED}.TW")) == 1
    assert not world.feeds.asked("/twse/rwd/zh/afterTrading/STOCK_DAY")
    assert (sheet(LISTED).gap, sheet(LISTED).close) == (None, world.close(LISTED, THURSDAY))
    assert bars(OTC) == {}


def test_without_the_vendor_the_exchange_gives_months_newest_first(world):
    world.feeds.fail(Fault.RATE_LIMITED, "yahoo")
    world.at(FRIDAY, 6).sync()

    months = [each.query["date"] for each in world.feeds.asked("/twse/rwd/zh/afterTrading/STOCK")]
    assert months == sorted(months, reverse=True)
    assert len(months) == 3 * 4
    for symbol in (FUND, LISTED, OTC, NYSE):
        assert (sheet(symbol).gap, sheet(symbol).close) == (None, world.close(symbol, THURSDAY))


def test_many_new_symbols_are_loaded_by_the_day(make_world, settings):
    world = make_world(n_tw=24, n_us=1)
    settings.HISTORY_YEARS = 0.03
    settings.FEATURED_SYMBOLS["tw"] = [each.symbol for each in world.market.tw]
    world.feeds.fail(Fault.DOWN, "yahoo")
    world.at(FRIDAY, 6).sync()

    assert not world.feeds.asked("/twse/rwd/zh/afterTrading/STOCK_DAY")
    assert len(bars(LISTED)) == 9
    assert not Instrument.objects.filter(exchange="TWSE", history="loading").exists()


def test_three_years_of_sixty_symbols_go_by_the_day_and_of_six_by_the_month():
    days = [FRIDAY - n * DAY for n in range(1095) if (FRIDAY - n * DAY).weekday() < 5]
    assert is_shorter_by_day(dict.fromkeys(range(60), days))
    assert not is_shorter_by_day(dict.fromkeys(range(6), days))


def test_a_long_backfill_resumes_and_lets_the_days_closes_go_first(world, settings, monkeypatch):
    settings.FEATURED_SYMBOLS = {"tw": [LISTED], "us": []}
    world.feeds.fail(Fault.DOWN, "yahoo")
    answer = type(world.feeds).__call__

    def slow(feeds, request):
        if request.path.endswith("STOCK_DAY"):
            moment = clock.now().astimezone(taipei(FRIDAY, 0).tzinfo) + sync.SYNC_BUDGET * 2
            world.at(moment.date(), moment.hour, moment.minute)
        return answer(feeds, request)

    monkeypatch.setattr(type(world.feeds), "__call__", slow)
    world.sync()
    assert sheet(LISTED, THURSDAY).gap == "loading"
    assert FeedState.objects.get(instrument__symbol=LISTED).bars_from == dt.date(2026, 8, 1)

    world.at(THURSDAY, 15).sync()
    asked = world.feeds.asked("/twse/rwd/zh/afterTrading")
    assert [each.query["date"] for each in asked] == ["20260820", "20260701"]


def test_a_hole_in_the_vendors_history_is_filled_by_the_exchange(world, monkeypatch):
    answer = yahoo._with_open_session
    hole = MONDAY - 7 * DAY
    monkeypatch.setattr(
        yahoo, "_with_open_session", lambda *args: [q for q in answer(*args) if q.date != hole]
    )
    world.sync()
    assert (bars(LISTED)[hole].source, bars(NYSE)[hole].source) == ("twse", "nasdaq")


def test_a_vendor_with_only_the_last_days_leaves_the_history_to_the_exchange(world, monkeypatch):
    answer = yahoo._with_open_session
    monkeypatch.setattr(yahoo, "_with_open_session", lambda *args: answer(*args)[-2:])
    world.sync()
    assert [sheet(symbol, THURSDAY).gap for symbol in (LISTED, OTC, NYSE)] == [None] * 3


def test_a_symbol_that_no_source_knows_stops_loading(world):
    world.sync()
    Instrument.objects.create(symbol="NONE", market="us", exchange="NYSE", kind="stock")
    world.add("NONE")
    world.sync()
    assert sheet("NONE").gap == "no_bars"


def test_an_outage_does_not_end_the_loading(world):
    world.feeds.fail(Fault.DOWN, "yahoo", "nasdaq")
    world.sync()
    assert sheet(NYSE, THURSDAY).gap == "loading"

    world.feeds.mend()
    world.at(THURSDAY, 6, 15).sync()
    assert sheet(NYSE, THURSDAY).gap is None


@pytest.mark.parametrize("loaded", ["before", "after"])
@pytest.mark.parametrize(
    ("symbol", "shares", "cash", "source"),
    [
        (FUND, "4", None, "twse"),
        (LISTED, "1.05", "2", "twse"),
        (LISTED, "0.8", "2", "twse"),
        (OTC, "0.6", None, "tpex"),
        (NYSE, "10", None, "yahoo"),
    ],
)
def test_a_split_is_applied_once(world, loaded, symbol, shares, cash, source):
    world.pay_out(symbol, THURSDAY, shares=shares, cash=cash)
    if loaded == "before":
        world.sync()
    world.at(FRIDAY, 6).sync()
    world.at(FRIDAY, 6, 1).sync()

    expected = [(THURSDAY, "dividend", Decimal(cash), source)] if cash else []
    assert actions(symbol) == [*expected, (THURSDAY, "split", Decimal(shares), source)]
    facts = sheet(symbol)
    assert (facts.gap, float(facts.change_1_pct)) == (None, true_change(world, symbol, shares))
    closes = [each.close for each in world.listings[symbol].quotes if each.date <= THURSDAY][-20:]
    mean = (sum(closes[:-1]) / Decimal(shares) + closes[-1]) / 20
    assert float(facts.ma20) == pytest.approx(float(mean), rel=1e-4)
    assert not Disagreement.objects.exists()


def test_a_vendor_that_missed_a_capital_reduction_is_adjusted_for_it(world, monkeypatch):
    world.pay_out(LISTED, MONDAY - 7 * DAY, shares="0.5")
    series = yahoo._series
    monkeypatch.setattr(yahoo, "_series", lambda quotes, payouts: series(quotes, []))
    world.at(FRIDAY, 6).sync()

    day = MONDAY - 10 * DAY
    assert bars(LISTED)[day].close == world.close(LISTED, day) * 2
    assert sheet(LISTED).gap is None


def test_a_dividend_before_a_split_is_stored_as_it_was_paid(world):
    world.pay_out(NYSE, TUESDAY - 28 * DAY, cash="1.2")
    world.pay_out(NYSE, TUESDAY, shares="4")
    world.sync()
    assert actions(NYSE, TUESDAY - 28 * DAY)[0][1:3] == ("dividend", Decimal("1.2"))


def test_the_exchange_corrects_the_vendors_action_without_doubling_it(world):
    world.pay_out(LISTED, TUESDAY, shares="2")
    world.feeds.fail(Fault.DOWN, "twse")
    world.sync()
    assert actions(LISTED) == [(TUESDAY, "split", 2, "yahoo")]
    CorporateAction.objects.filter(date=TUESDAY, kind="split").update(date=MONDAY)

    world.feeds.mend()
    world.at(THURSDAY, 7).sync()
    assert actions(LISTED) == [(TUESDAY, "split", 2, "twse")]


@pytest.mark.parametrize("shares", ["10", "0.05"])
def test_without_yahoo_a_split_is_read_from_nasdaqs_restated_prices(world, shares):
    world.pay_out(NYSE, THURSDAY, shares=shares)
    world.feeds.fail(Fault.DOWN, "yahoo")
    world.sync()
    world.at(FRIDAY, 5).sync()

    assert actions(NYSE) == [(THURSDAY, "split", Decimal(shares), "nasdaq")]
    assert float(sheet(NYSE).change_1_pct) == true_change(world, NYSE, shares)
    assert f"split_inferred:{NYSE}" in causes()


@pytest.mark.parametrize("source", ["yahoo", "nasdaq", "admin"])
def test_a_split_that_is_reported_a_day_late_breaks_no_average(world, source):
    world.pay_out(NYSE, WEDNESDAY, shares="10")
    listing = world.listings[NYSE]
    payouts, listing.payouts = listing.payouts, []
    if source == "nasdaq":
        world.feeds.fail(Fault.DOWN, "yahoo")
    world.at(WEDNESDAY, 6).sync()
    world.at(THURSDAY, 6).sync()
    if source == "admin":
        entered = {"date": WEDNESDAY, "kind": "split", "value": 10, "source": source}
        Instrument.objects.get(symbol=NYSE).actions.create(**entered)
    else:
        listing.payouts = payouts
    world.at(FRIDAY, 6).sync()

    assert actions(NYSE) == [(WEDNESDAY, "split", 10, source)]
    closes = [each.close for each in listing.quotes if each.date <= THURSDAY][-20:]
    mean = (sum(closes[:-2]) / 10 + sum(closes[-2:])) / 20
    assert float(sheet(NYSE).ma20) == pytest.approx(float(mean), rel=1e-3)


def test_a_split_that_its_vendor_dates_anew_stays_one_split(world):
    world.pay_out(NYSE, TUESDAY, shares="2")
    world.sync()
    CorporateAction.objects.filter(date=TUESDAY, kind="split").update(date=MONDAY)
    world.at(FRIDAY, 6).sync()
    assert actions(NYSE) == [(TUESDAY, "split", 2, "yahoo")]


@pytest.mark.parametrize(
    ("broken", "symbol", "shares", "cash"),
    [
        ("TWTAUU", LISTED, "1.05", None),
        ("TWTAVUDetail", LISTED, None, "2"),
        ("revivt", OTC, "4", None),
    ],
)
def test_a_report_that_cannot_be_read_holds_up_no_other(
    world, monkeypatch, broken, symbol, shares, cash
):
    world.pay_out(SECOND, THURSDAY, shares="0.8")
    world.pay_out(symbol, THURSDAY, shares=shares, cash=cash)
    world.sync()
    answer = type(world.feeds).__call__

    def changed(feeds, request):
        return Response(b"[]") if request.path.endswith(broken) else answer(feeds, request)

    monkeypatch.setattr(type(world.feeds), "__call__", changed)
    left = world.at(THURSDAY, 15).sync()
    assert [value for _, _, value, _ in actions(symbol, THURSDAY)] == [Decimal(shares or cash)]
    assert any("could not be read" in why for why in left.values())


def test_restated_prices_are_refused_while_the_split_cannot_be_dated(world):
    world.pay_out(NYSE, WEDNESDAY, shares="10")
    world.at(WEDNESDAY, 6).sync()
    world.feeds.fail(Fault.DOWN, "yahoo")
    world.at(FRIDAY, 5).sync()
    assert (sheet(NYSE).gap, sheet(NYSE).close) == ("stale", world.close(NYSE, TUESDAY))
    assert f"prices_refused:{NYSE}" in causes()

    world.feeds.mend()
    world.at(FRIDAY, 6).sync()
    assert (sheet(NYSE).gap, actions(NYSE)) == (None, [(WEDNESDAY, "split", 10, "yahoo")])


@pytest.mark.parametrize(("symbol", "down"), [(OTC, "sec"), (OTC, "tpex"), (NYSE, "yahoo")])
@pytest.mark.usefixtures("with_context")
def test_an_ex_dividend_drop_is_named_whichever_source_is_down(world, symbol, down):
    world.pay_out(symbol, THURSDAY, cash="3.5")
    world.sync()
    world.feeds.fail(Fault.DOWN, down)
    world.at(FRIDAY, 5).sync()
    assert sheet(symbol).dividend_paid == Decimal("3.5")


def test_the_command_loads_everything_or_says_why_not(world):
    world.feeds.fail(Fault.DOWN)
    with pytest.raises(CommandError, match=r"0 listings.*doctor"):
        call_command("sync_markets", stderr=StringIO())

    world.feeds.mend()
    world.feeds.fail(Fault.RATE_LIMITED, "yahoo")
    world.at(THURSDAY, 6, 15)
    call_command("sync_markets", stdout=(output := StringIO()), stderr=StringIO())
    assert output.getvalue() == "7 listings; 7 of 7 tracked have their history.\n"
