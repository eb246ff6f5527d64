import random
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate

import pytest

from markets.charts import chart_series
from markets.models import Closure, Flag
from tests.factories import FRIDAY, make_edition, make_instrument, taipei
from tests.markets import reference
from tests.markets.bars import (
    THURSDAY,
    drifting,
    make_action,
    make_bars,
    sessions_to,
    sheet_of,
    sheets_of,
)

pytestmark = pytest.mark.django_db

MONDAY = date(2026, 8, 17)


@pytest.mark.parametrize("length", [50, 400])
def test_figures_agree_with_an_exact_computation_across_a_split(length):
    steps = random.Random(length)
    walk = list(accumulate(steps.uniform(-2, 2) for _ in range(length)))
    traded = [(400 + step) / (4 if n >= length - 10 else 1) for n, step in enumerate(walk)]
    instrument = make_bars("9901", traded)
    split_on = sessions_to(THURSDAY, 10)[0]
    make_action(instrument, split_on, "split", 4)
    bars = instrument.bars.order_by("date").values_list("date", "high", "low", "close", "volume")

    reference.assert_agrees(sheet_of(instrument), reference.figures(list(bars), [(split_on, 4)]))


def test_a_flat_price_is_a_range_whatever_floats_make_of_its_mean():
    sheet = sheet_of(make_bars("9901", [17.3] * 60 + [10.1 * 1.7] * 50))

    assert (sheet.structure, sheet.rule_action) == ("range", "wait")
    assert (str(sheet.ma20), str(sheet.change_1), str(sheet.ma50_distance_pct)) == (
        "17.17",
        "0",
        "0",
    )


@pytest.mark.parametrize("ratio", [10, 0.1, 1.05])
def test_a_split_is_no_gain_or_loss_and_is_never_applied_twice(ratio):
    as_traded = make_bars("RAW", [120 * ratio] * 60 + [120] * 4)
    readjusted = make_bars("ADJ", [120] * 64, adjusted_through=THURSDAY)
    # The older half was fetched before the split, and has not been fetched again.
    make_bars("MIX", [120] * 64, adjusted_through=THURSDAY)
    before = sessions_to(THURSDAY, 30, "us")[0]
    mixed = make_bars("MIX", [120 * ratio] * 35, end=before, adjusted_through=before)
    for instrument in (as_traded, readjusted, mixed):
        make_action(instrument, MONDAY, "split", ratio)

    for sheet in sheets_of([as_traded, readjusted, mixed], market="us").values():
        assert (sheet.close, sheet.ma20, sheet.ma50, sheet.change_5_pct) == (120, 120, 120, 0)


def test_a_replay_shows_the_prices_of_its_day_and_nothing_later():
    instrument = make_bars("9901", drifting(0.1), end=date(2026, 8, 13))
    then = sheet_of(instrument, date(2026, 8, 14))
    make_bars("9901", [108, 27, 28, 29, 30])
    make_action(instrument, MONDAY, "split", 4)

    assert sheet_of(instrument, date(2026, 8, 14)) == then


def test_a_replay_undoes_a_later_split_that_its_source_has_applied():
    instrument = make_bars("LNT", [121] * 64, adjusted_through=THURSDAY)
    make_action(instrument, MONDAY, "split", 10)

    assert sheet_of(instrument, date(2026, 8, 14)).close == 1210


def test_sheets_do_not_depend_on_how_instruments_are_batched(monkeypatch):
    instruments = [make_bars(f"990{n}", drifting(n / 10 - 0.2)) for n in range(5)]
    together = sheets_of(instruments)
    monkeypatch.setattr("markets.history.BATCH", 2)
    monkeypatch.setattr("markets.frames._CHUNK", 80)

    assert sheets_of(instruments) == together


def test_each_market_ends_at_its_own_last_close():
    both = [make_bars(symbol, drifting(0.1), end=FRIDAY) for symbol in ("9901", "LNT")]

    morning, evening = sheets_of(both), sheets_of(both, market="us")

    assert [sheet.as_of for sheet in morning.values()] == [THURSDAY, THURSDAY]
    assert [sheet.as_of for sheet in evening.values()] == [FRIDAY, THURSDAY]
    assert sheet_of(both[0], known_at=taipei(FRIDAY, 15)).as_of == THURSDAY


@pytest.mark.parametrize("last", [date(2026, 8, 5), date(2024, 8, 5)])
def test_an_old_close_carries_its_date_and_sets_no_levels(last):
    sheet = sheet_of(make_bars("9901", [100] * 60, end=last), date(2026, 8, 7))

    assert (sheet.gap, sheet.as_of, sheet.close) == ("stale", last, 100)
    assert (sheet.levels, sheet.structure, sheet.rule_action) == ({}, None, None)


def test_instruments_that_cannot_carry_a_call_disturb_no_other():
    healthy = make_bars("9901", drifting(0.1))
    alone = sheet_of(healthy)
    others = [
        make_instrument("9902"),
        make_bars("9903", [100] * 30, history="loading"),
        make_bars("9904", [100] * 49),
        make_bars("9905", [100]),
        make_bars("9906", [100] * 60, end=MONDAY, delisted_on=THURSDAY),
        make_bars("9907", [100] * 60 + [None]),
    ]

    sheets = sheets_of([*others, healthy])

    assert sheets.pop("9901") == alone
    gaps = [sheet.gap for sheet in sheets.values()]
    assert gaps == ["no_bars", "loading", "short", "short", "delisted", "stale"]
    assert (sheets["9904"].ma20, sheets["9904"].ma50) == (100, None)
    assert (sheets["9905"].close, sheets["9905"].change_1) == (100, None)
    assert sheets_of(others[:1])["9902"].gap == "no_bars"


def test_nonsense_from_a_feed_in_one_instrument_disturbs_no_other():
    healthy, blank, overpaid = (make_bars(f"990{n}", [100] * 60) for n in range(3))
    blank.bars.update(open=0, high=0, low=0, volume=0)
    make_action(overpaid, THURSDAY, "dividend", 100)

    sheets = sheets_of([blank, overpaid, healthy])

    assert sheets["9900"] == sheet_of(healthy)
    assert (sheets["9901"].low_20, sheets["9901"].volume_ratio) == (100, None)
    assert sheets["9902"].gap == "unexplained_move"


def test_a_closure_makes_no_call_and_leaves_the_next_morning_fresh():
    instrument = make_bars("9901", drifting(0.1))
    Closure.objects.create(market="tw", date=FRIDAY, reason="Typhoon")

    assert not sheet_of(instrument).can_carry_call
    assert sheet_of(instrument, FRIDAY + timedelta(days=3)).can_carry_call


@pytest.mark.parametrize(("sessions_ago", "expected"), [(0, 3), (4, 3), (5, None)])
def test_the_five_session_change_names_the_dividends_within_it(sessions_ago, expected):
    instrument = make_bars("9901", [200] * 61)
    make_action(instrument, instrument.bars.order_by("-date")[sessions_ago].date, "dividend", "3")

    assert sheet_of(instrument).dividends_paid_5 == expected


def test_an_ex_dividend_drop_is_named_and_is_within_the_limit():
    instrument = make_bars("9901", [200] * 60 + [168])
    make_action(instrument, THURSDAY, "dividend", "32.5")

    sheet = sheet_of(instrument)

    assert (sheet.gap, sheet.change_1, sheet.dividend_paid) == (None, -32, Decimal("32.5"))


@pytest.mark.parametrize(
    ("symbol", "fields", "tail", "is_ruled_out"),
    [
        ("9901", {}, [90], False),
        ("9901", {}, [110], False),
        ("9901", {}, [88], True),
        ("9901", {}, [112], True),
        ("9901", {}, [None, 82], False),
        ("9901", {}, [None] * 7 + [50], True),
        ("00200", {"kind": "equity_fund", "name_zh": "燈籠台灣50"}, [85], True),
        ("00200", {"kind": "equity_fund", "name_zh": "台新美國高股息"}, [85], False),
        ("00200", {"kind": "equity_fund", "name_zh": "燈籠標普500"}, [25], True),
        ("00200B", {"kind": "bond_fund"}, [85], False),
        ("00200L", {"kind": "leveraged_fund", "name_zh": "燈籠台灣50正2"}, [81], False),
        ("00200L", {"kind": "leveraged_fund", "name_zh": "燈籠台灣50正2"}, [78], True),
        ("00200L", {"kind": "leveraged_fund", "name_zh": "燈籠美國正2"}, [70], False),
        ("LNT", {}, [40], False),
    ],
)
def test_a_move_is_held_against_the_instruments_own_limit(symbol, fields, tail, is_ruled_out):
    sheet = sheet_of(make_bars(symbol, [100] * 60 + tail, **fields))

    assert sheet.gap == ("unexplained_move" if is_ruled_out else None)


def test_a_new_listing_has_no_limit_in_its_first_five_sessions():
    assert sheet_of(make_bars("9901", [40, 70, 100] + [100] * 47)).gap is None


@pytest.mark.parametrize(("after", "blocked_for"), [(87, 5), (25, 49)])
def test_an_unexplained_move_blocks_calls_while_it_could_mislead(after, blocked_for):
    blocked = sheet_of(make_bars("9901", [100] * 300 + [after] * blocked_for))
    free = sheet_of(make_bars("9902", [100] * 300 + [after] * (blocked_for + 1)))

    assert (blocked.gap, free.gap) == ("unexplained_move", None)
    assert free.rule_action == "wait"


def test_an_unreported_split_is_flagged_and_shown_as_no_loss_until_it_is_entered():
    instrument, edition = make_bars("9901", [100] * 300 + [25]), make_edition()

    sheet = sheet_of(instrument, edition=edition)
    chart = chart_series([instrument], known_at=edition.known_at, sessions=20)["9901"]

    assert (sheet.close, sheet.change_1_pct, sheet.ma20, sheet.high_52w) == (25, None, None, None)
    assert (chart.closes, chart.break_on) == ((25,), THURSDAY)
    assert "9901 moved -75.0% by 2026-08-20" in Flag.objects.get(editions=edition).message
    make_action(instrument, THURSDAY, "split", 4)
    assert sheet_of(instrument).can_carry_call


def test_a_chart_ends_on_the_sheets_figures():
    instrument = make_bars("9901", [*drifting(0.4, 55, 400), *drifting(0.1, 4, 105)])
    make_action(instrument, MONDAY, "split", 4)

    charts = chart_series(
        [instrument, make_instrument("9902")], known_at=taipei(FRIDAY, 7), sessions=11
    )

    sheet, (chart,) = sheet_of(instrument), charts.values()
    assert (chart.dates[-1], len(chart.dates), chart.ma50[0]) == (THURSDAY, 11, None)
    assert (chart.closes[-1], chart.ma50[-1]) == (float(sheet.close), float(sheet.ma50))
    assert max(chart.closes) < 110


@pytest.mark.parametrize("count", [1, 8])
def test_the_queries_do_not_grow_with_the_instruments(count, django_assert_max_num_queries):
    instruments = [make_bars(f"990{n}", drifting(0.1)) for n in range(count)]

    with django_assert_max_num_queries(20):
        sheets_of(instruments)
