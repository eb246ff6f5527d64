import csv
import json
from datetime import date, timedelta
from io import StringIO

import pandas as pd
import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from council.calibration.backtest import run_backtest
from council.calibration.learning import Learner, tallies
from council.calibration.rates import Like, Rates
from council.models import CalibrationTable
from markets import calendars
from markets.loading import load_folder
from markets.models import Bar
from simulator.market import populate
from tests.council.calibration.factories import make_call
from tests.factories import FRIDAY
from tests.markets.bars import make_action, make_bars, sheets_of

pytestmark = pytest.mark.django_db

JUNE = date(2026, 6, 1)


@pytest.fixture
def market():
    return populate(6, 6, FRIDAY, 160)


def backtest(*options, start=JUNE, end=FRIDAY):
    out = StringIO()
    call_command("backtest", f"--from={start}", f"--to={end}", *options, stdout=out)
    return out.getvalue()


def test_the_scores_are_those_of_the_calls_in_the_file(tmp_path):
    path = tmp_path / "calls.csv"
    make_bars("9901", [(100 + n % 7, 100 + n % 9) for n in range(160)], end=FRIDAY)

    scores = json.loads(backtest("--json", f"--calls={path}"))

    rows = list(csv.DictReader(path.read_text().splitlines()))
    errors = []
    for row in rows:
        later = Bar.objects.filter(instrument__symbol=row["symbol"], date__gt=row["date"])
        if len(week := later.order_by("date")[:5]) == 5:
            change = float(week[4].close / week[0].open - 1)
            hit = {"buy": change > 0, "sell": change < 0, "wait": change < 0.02}[row["action"]]
            errors.append(float(row["confidence"]) - hit)
    assert list(rows[0]) == ["date", "symbol", "action", "confidence"]
    assert (rows[0]["date"], rows[-1]["date"]) == (str(JUNE), str(FRIDAY))
    assert list(scores) == ["calls", "ece", "brier", "brier_base_rate", "max_confidence"]
    assert scores["calls"] == len(rows)
    assert scores["brier"] == pytest.approx(sum(e * e for e in errors) / len(errors), abs=1e-6)


def test_changing_the_future_changes_no_earlier_call(market):
    cut = date(2026, 7, 15)
    before = run_backtest(JUNE, FRIDAY).calls
    crash = {price: F(price) * 0.7 for price in ("open", "high", "low", "close")}
    Bar.objects.filter(date__gt=cut).update(**crash)
    make_action(market.us[1], date(2026, 8, 3), "split", 3)

    after = run_backtest(JUNE, FRIDAY).calls

    past = [each[each["date"] <= str(cut)].to_csv(index=False) for each in (before, after)]
    assert past[0] == past[1]
    assert past[0].count("\n") > 300
    assert before.to_csv(index=False) != after.to_csv(index=False)


def test_the_backtest_makes_the_calls_that_editions_would_have(market):
    calls = run_backtest(JUNE, FRIDAY).calls
    actions = set()

    for day in calendars.sessions("tw", JUNE, FRIDAY)[::12]:
        sheets = sheets_of(market.tw, calendars.next_session("tw", day))
        made = calls[(calls["date"] == str(day)) & calls["symbol"].isin(sheets)]
        assert dict(zip(made["symbol"], made["action"], strict=True)) == {
            symbol: sheet.rule_action for symbol, sheet in sheets.items()
        }
        actions.update(made["action"])
    assert actions == {"buy", "wait", "sell"}


def test_a_replay_finds_a_table_of_its_time_and_a_rerun_adds_none(market):
    assert "simulated instruments" in backtest()
    stored = CalibrationTable.objects.count()
    backtest()

    table = make_call(date(2026, 7, 15), mode="replay", simulated=True).table

    assert (table.source, table.known_through) == ("backtest", date(2026, 6, 30))
    assert CalibrationTable.objects.count() == stored


@pytest.mark.parametrize(
    ("options", "dates", "message"),
    [
        ([], {"start": FRIDAY, "end": JUNE}, "is after --to"),
        ([], {"start": "2026-02-30"}, "invalid date value: '2026-02-30'"),
        ([], {"start": "2020-01-01", "end": "2020-12-31"}, "No instrument has 50 sessions"),
        ([], {"start": FRIDAY}, "has five sessions after it"),
        ([], {"start": "2031-01-01", "end": "9999-12-31"}, "has five sessions after it"),
        (["--calls=no/such/folder/calls.csv"], {}, "Cannot write"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(options, dates, message):
    make_bars("9901", [100] * 130, end=FRIDAY)

    with pytest.raises(CommandError, match=message):
        backtest(*options, **dates)
    assert not CalibrationTable.objects.exists()


def test_on_real_prices_confidence_comes_true_and_mends_another_systems(shared_data):
    load_folder(shared_data / "prices")

    scores = json.loads(backtest("--json", start="2025-01-02"))

    assert scores["ece"] <= 0.03
    assert scores["brier"] < scores["brier_base_rate"]
    assert scores["max_confidence"] <= 0.75
    assert gap_on_published_calls(shared_data / "history" / "calls.csv") <= 0.06


def gap_on_published_calls(path):
    """Feed the calibrator another system's calls in order, and return its gap by action."""
    calls = pd.read_csv(path, parse_dates=["date"]).assign(structure="range", volatility="medium")
    for (market, day), rows in calls.groupby(["market", "date"]):
        ahead = calendars.sessions(market, day.date() + timedelta(1), day.date() + timedelta(20))
        calls.loc[rows.index, "completed_on"] = pd.Timestamp(ahead[4])
    tables = CalibrationTable.objects.filter(known_through__lt=calls["date"].min().date())
    learner = Learner(tallies(calls), Rates.flat(tables.latest("known_through").rates.base))
    stated = [
        float(learner.before(day.date()).rates.confidence(Like(action, "range", "medium")))
        for day, action in zip(calls["date"], calls["action"], strict=True)
    ]
    return (calls["hit"] - stated).groupby(calls["action"]).sum().abs().sum() / len(calls)
