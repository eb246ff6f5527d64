"""Whole editions against the feeds and the vendors on loopback."""

import datetime as dt
import time

import pytest
from django.core import mail
from selectolax.lexbor import LexborHTMLParser

from markets import clock, sync
from markets.models import Edition, Instrument
from markets.regime import INDICES
from portfolios.holdings import save_holding
from reports.editions.running import run_edition
from simulator.feeds import Fault
from simulator.vendors import simulated_vendors
from tests.factories import FRIDAY, make_edition, make_subscriber, taipei
from tests.markets.feeds.world import (
    DAY,
    FUND,
    LISTED,
    MONDAY,
    NASDAQ,
    NYSE,
    OTC,
    SECOND,
    THURSDAY,
    WEDNESDAY,
    causes,
)
from tests.reports.driving import html_of, outbox_mails, tick_and_work

WINTER_FRIDAY = dt.date(2026, 12, 11)


@pytest.fixture(autouse=True)
def admin(transactional_db):
    make_subscriber("admin@example.com", is_staff=True, language="en", confirmed_at=None)


@pytest.fixture(autouse=True)
def vendors():
    with simulated_vendors(limits=False):
        yield


def subscribe(*symbols):
    reader = make_subscriber(language="en", confirmed_at=clock.now() - 9 * DAY)
    for instrument in Instrument.objects.filter(symbol__in=symbols):
        save_holding(reader, instrument)


def run_morning(world, day=FRIDAY, *, meanwhile=()):
    """Do what beat does at the start of the work, at these minutes past six, and at seven."""
    world.at(day, 6, 15)
    tick_and_work()
    for minute in meanwhile:
        world.at(day, 6, minute).sync()
    world.at(day, 7)
    tick_and_work()
    edition = Edition.objects.get(date=day, market="tw")
    assert edition.state == "done"
    assert edition.finished_at < taipei(day, 7, 1)
    return edition


def facts(edition):
    return {sheet.facts.symbol: sheet.facts for sheet in edition.sheets.all()}


def card(symbol):
    page = LexborHTMLParser(html_of(outbox_mails()[-1]))
    return " ".join(page.css_first(f'[data-symbol="{symbol}"]').text(separator=" ").split())


@pytest.mark.parametrize("refusing", [(), ("yahoo",)])
@pytest.mark.usefixtures("with_context")
def test_an_empty_installation_arrives_at_a_correct_edition_by_itself(world, refusing):
    for service in refusing:
        world.feeds.fail(Fault.RATE_LIMITED, service)
    world.at(FRIDAY, 5).sync()
    subscribe(FUND, LISTED, OTC, NYSE)
    found = facts(run_morning(world))

    for symbol in (LISTED, OTC, NYSE):
        closes = [each.close for each in world.listings[symbol].quotes if each.date <= THURSDAY]
        assert (found[symbol].gap, found[symbol].close) == (None, closes[-1])
        assert float(found[symbol].ma50) == pytest.approx(float(sum(closes[-50:]) / 50), abs=1e-3)
        assert world.listings[symbol].instrument.name in card(symbol)
    indices = {move.symbol for move in found[LISTED].market_context.moves}
    assert indices | {"DJI"} == set(INDICES)
    assert found[LISTED].context.headlines[0].title in card(LISTED)
    assert "No recent news." in card(FUND)
    assert mail.outbox == []


@pytest.mark.parametrize(
    ("market", "hour", "down", "symbol", "source"),
    [
        ("tw", 6, ("twse", "twse-openapi", "tpex"), LISTED, "yahoo"),
        ("us", 19, ("yahoo",), NYSE, "nasdaq"),
    ],
)
def test_with_the_first_source_down_the_second_is_used(world, market, hour, down, symbol, source):
    world.sync()
    subscribe(symbol)
    world.feeds.fail(Fault.DOWN, *down)
    world.at(FRIDAY, hour, 30)
    edition = run_edition(market)

    found = facts(edition)[symbol]
    assert (found.gap, found.close, found.source) == (None, world.close(symbol, THURSDAY), source)
    assert f"feed_down:{down[0]}" in edition.flags.values_list("cause", flat=True)
    assert not edition.flags.filter(urgent=True, cause__startswith="stale").exists()


@pytest.mark.parametrize("fault", [Fault.DOWN, Fault.BEHIND])
def test_with_no_fresh_source_cards_say_so_the_admin_hears_and_the_mail_is_on_time(world, fault):
    world.sync()
    subscribe(LISTED, OTC)
    world.feeds.fail(fault)
    found = facts(run_morning(world))[LISTED]

    assert (found.gap, found.as_of, found.levels, found.rule_action) == (
        "stale",
        WEDNESDAY,
        {},
        None,
    )
    assert "prices are old" in card(LISTED)
    assert "Close of Wed 19 Aug" in card(LISTED)
    assert "yesterday" not in card(LISTED).lower()
    assert mail.outbox[0].to == ["admin@example.com"]
    assert "Prices are old or missing for 4 of 4" in mail.outbox[0].body


@pytest.mark.parametrize("meanwhile", [(20, 30, 36), ()], ids=["by beat", "just before delivery"])
@pytest.mark.usefixtures("with_context")
def test_us_bars_that_come_at_0635_in_winter_reach_the_mail_unalarmed(make_world, meanwhile):
    world = make_world(end=WINTER_FRIDAY)
    world.sync()
    subscribe(LISTED, NYSE)
    world.feeds.fail(Fault.BEHIND, "yahoo", "nasdaq", until=taipei(WINTER_FRIDAY, 6, 35))
    edition = run_morning(world, WINTER_FRIDAY, meanwhile=meanwhile)

    thursday = WINTER_FRIDAY - DAY
    assert (facts(edition)[NYSE].gap, facts(edition)[NYSE].as_of) == (None, thursday)
    assert f"{world.close(NYSE, thursday):,.2f}" in card(NYSE)
    moves = {move.symbol: move.as_of for move in edition.market_context.moves}
    assert moves["GSPC"] == thursday
    assert mail.outbox == []
    assert not {cause for cause in causes() if cause.startswith(("stale", "feed", "price"))}


def test_halted_delisted_and_new_instruments_get_honest_cards_and_disturb_no_other(make_world):
    world = make_world(n_tw=7)
    halted, delisted, new = "9204", "9205", "9206"
    world.keep(halted, lambda day: day <= MONDAY)
    world.keep(delisted, lambda day: day <= MONDAY - 7 * DAY)
    world.keep(new, lambda day: day >= MONDAY)
    world.sync()
    subscribe(LISTED, halted, delisted, new)
    world.sync()
    del world.listings[delisted]
    world.at(THURSDAY, 19).sync()
    found = facts(run_morning(world))

    gaps = [found[symbol].gap for symbol in (LISTED, SECOND, halted, delisted, new)]
    assert gaps == [None, None, "stale", "delisted", "short"]
    assert "trading is halted" in card(halted)
    assert "no longer listed" in card(delisted)
    assert "fewer than 50 sessions" in card(new)
    assert mail.outbox == []


@pytest.mark.usefixtures("with_context")
def test_a_replay_fetches_its_own_days_and_knows_nothing_later(world):
    world.at(FRIDAY, 22).sync()
    subscribe(NASDAQ)
    found = facts(run_edition("us", WEDNESDAY))[NASDAQ]

    assert found.as_of == WEDNESDAY - DAY
    assert found.context.headlines
    assert all(each.published_at < taipei(WEDNESDAY, 20) for each in found.context.headlines)
    assert (found.context.earnings, found.context.ex_dividend) == (None, None)


@pytest.mark.parametrize("fault", [Fault.HANGING, Fault.DRIPPING])
@pytest.mark.usefixtures("with_context")
def test_preparing_ends_at_its_deadline_whatever_hangs(world, fault):
    world.sync()
    world.feeds.fail(fault)
    world.at(FRIDAY, 6, 15)
    edition, began = make_edition(), time.monotonic()

    deadline = clock.now() + dt.timedelta(seconds=1.5)
    sync.prepare_edition(edition, Instrument.objects.all(), deadline=deadline)

    assert time.monotonic() - began < 6
    assert "institutional flows" in edition.flags.get(cause="context_missing").message


def test_a_hung_first_source_leaves_time_for_the_second(world, settings):
    world.sync()
    settings.FEEDS_TIMEOUT_SECONDS = 1
    world.feeds.fail(Fault.HANGING, "yahoo")
    world.at(FRIDAY, 7).feeds.requests.clear()
    sync.catch_up("us", deadline=clock.now() + dt.timedelta(seconds=15))

    assert Instrument.objects.get(symbol=NYSE).bars.latest("date").date == THURSDAY
    assert len(world.feeds.asked("/yahoo")) == 2
