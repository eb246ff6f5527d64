from datetime import date, timedelta
from decimal import Decimal

import pytest

from markets.facts import DatedEvent, InstrumentContext
from markets.models import ScheduledEvent
from markets.regime import market_context, regime_of
from tests.factories import FRIDAY, make_facts, taipei
from tests.markets.bars import THURSDAY, drifting, make_action, make_bars, sheet_of

pytestmark = pytest.mark.django_db


def outcome(instrument):
    sheet = sheet_of(instrument)
    return sheet.structure, sheet.rule_action, sheet.gates


@pytest.mark.parametrize(
    ("closes", "expected"),
    [
        (drifting(0.1), ("up", "buy", {})),
        (drifting(-0.1), ("down", "sell", {})),
        ([*drifting(0.1), 106.5], ("range", "wait", {})),
        (drifting(0.9), ("up", "wait", {"buy": "overbought"})),
        ([*drifting(0.1), 115], ("up", "wait", {"buy": "overbought"})),
        (drifting(-0.6), ("down", "wait", {"sell": "oversold"})),
        ([*drifting(-0.1), 90], ("down", "wait", {"sell": "oversold"})),
    ],
)
def test_the_rule_action_follows_the_structure_unless_it_is_stretched(closes, expected):
    assert outcome(make_bars("9901", closes)) == expected


def test_a_falling_market_stops_buys_but_for_bond_funds():
    make_bars("GSPC", [5000, 4900], kind="index")

    assert outcome(make_bars("9901", drifting(0.1))) == ("up", "wait", {"buy": "falling_market"})
    assert outcome(make_bars("00200B", drifting(0.1), kind="bond_fund")) == ("up", "buy", {})


def test_an_old_index_bar_sets_no_regime_and_keeps_its_date():
    make_bars("GSPC", [5000, 4900], kind="index", end=date(2026, 8, 19))

    context = market_context("tw", taipei(FRIDAY, 7))

    assert context.regime is None
    assert [(move.as_of.day, move.change_1_pct) for move in context.moves] == [(19, -2)]


def test_an_index_move_over_a_missing_session_is_not_given_as_a_days():
    make_bars("GSPC", [5000, None, 4900], kind="index")
    make_bars("SOX", [1000, 1100, None, 1, 1, 1000, 1100], kind="index")

    moves = market_context("tw", taipei(FRIDAY, 7)).moves

    assert [(each.symbol, each.change_1_pct, each.change_5_pct) for each in moves] == [
        ("SOX", 10, 0)
    ]


@pytest.mark.parametrize(
    ("changes", "vix", "regime"),
    [
        ({"GSPC": "0.2", "IXIC": "-1"}, 18, "falling"),
        ({"GSPC": "0.2", "IXIC": "-1"}, 15, "neutral"),
        ({"GSPC": "-0.5"}, 20, "falling"),
        ({"GSPC": "0"}, 25, "falling"),
        ({"GSPC": "0.8", "IXIC": "1.5"}, 15, "rising"),
        ({"GSPC": "0.8", "SOX": "-3"}, 15, "falling"),
    ],
)
def test_the_regime_adds_the_worse_index_to_the_vix(changes, vix, regime):
    assert regime_of({symbol: Decimal(each) for symbol, each in changes.items()}, vix) == regime


def test_no_sell_where_only_a_dividend_makes_the_downtrend():
    instrument = make_bars("9901", drifting(0.02, 70) + drifting(0.02, 4, start=96))
    make_action(instrument, date(2026, 8, 17), "dividend", "5.4")

    assert outcome(instrument) == ("down", "wait", {"sell": "dividend_drop"})


def test_a_real_downtrend_still_sells_after_a_dividend():
    instrument = make_bars("9901", drifting(-0.1))
    make_action(instrument, date(2026, 8, 17), "dividend", "0.2")

    assert outcome(instrument) == ("down", "sell", {})


@pytest.mark.parametrize(
    ("symbol", "kind", "action"),
    [("9901", "dividend", "wait"), ("LNT", "split", "wait"), ("LNT", "dividend", "buy")],
)
def test_no_trade_on_levels_that_this_session_makes_obsolete(symbol, kind, action):
    instrument = make_bars(symbol, drifting(0.1))
    make_action(instrument, FRIDAY, kind, 2)

    assert sheet_of(instrument).rule_action == action


def test_an_announced_ex_dividend_day_gates_before_its_amount_is_known():
    instrument = make_bars("9901", drifting(-0.1))
    ScheduledEvent.objects.create(
        instrument=instrument, kind="ex_dividend", date=FRIDAY, known_at=taipei(THURSDAY, 7)
    )

    assert outcome(instrument) == ("down", "wait", {"sell": "ex_dividend"})


@pytest.mark.parametrize(("days", "warns"), [(0, True), (7, True), (8, False)])
def test_earnings_within_a_week_are_a_warning(days, warns):
    earnings = DatedEvent(date=FRIDAY + timedelta(days=days), source="test")

    assert make_facts(context=InstrumentContext(earnings=earnings)).earnings_soon is warns
