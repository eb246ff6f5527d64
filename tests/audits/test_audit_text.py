import datetime as dt
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from markets.calendars import delivery_time
from markets.models import Bar
from markets.past_sheets import past_sheets
from markets.sheets import build_sheets
from simulator.market import populate

pytestmark = pytest.mark.django_db


@pytest.fixture
def audit_text(tmp_path):
    def run(*lines):
        path, printed = tmp_path / "cases.jsonl", StringIO()
        path.write_text(
            "\n".join(each if isinstance(each, str) else json.dumps(each) for each in lines)
        )
        call_command("audit_text", path, stdout=printed)
        return [json.loads(line) for line in printed.getvalue().splitlines()]

    return run


def case(text, **fields):
    return {
        "id": "a",
        "symbol": "9901",
        "date": "2026-08-19",
        "language": "en",
        "text": text,
    } | fields


def test_each_text_is_held_to_the_sheet_that_its_edition_would_have_had(audit_text):
    stock = populate(2, 0, dt.date(2026, 8, 21), 70).tw[1]
    closes = dict(Bar.objects.filter(instrument=stock).values_list("date", "close"))
    known, later = (f"{closes[dt.date(2026, 8, day)]:.2f}" for day in (18, 21))
    results = audit_text(
        case(f"It closed at {known}.", symbol=stock.symbol),
        "",
        case(f"收盘 {known} 元。", symbol=stock.symbol, id=2, language="zh-hant"),
        case(f"It closed at {later}.", symbol=stock.symbol),
    )
    assert [list(result.values()) for result in results] == [
        ["a", "pass", [], f"It closed at {known}."],
        [2, "repaired", ["simplified_characters"], f"收盤 {known} 元。"],
        ["a", "rejected", ["stale_close"], f"It closed at {later}."],
    ]


def test_sheets_built_together_are_those_of_each_edition():
    market = populate(3, 2, dt.date(2026, 8, 21), 300)
    # Before any bar, on a short history, on a Saturday, with a year of bars, and after the last.
    dates = ["2020-01-06", "2025-07-15", "2026-03-07", "2026-08-19", "2026-09-02"]
    wanted = [(i, dt.date.fromisoformat(d)) for i in (*market.tw, *market.us) for d in dates]
    built = past_sheets(wanted)
    for instrument, date in wanted:
        at = delivery_time(instrument.market, date)
        alone = build_sheets([instrument], market=instrument.market, date=date, known_at=at)
        assert built[instrument, date] == alone[instrument.symbol]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "Line 1: Invalid JSON"),
        (case("Hold.", language="fr"), "Line 1: language"),
        (case("Hold.", date="soon"), "Line 1: date"),
        (case("Hold.", date="1066-10-14"), "Line 1: date"),
        (case("Hold."), "no listing is '9901'"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(audit_text, line, cause):
    with pytest.raises(CommandError, match=cause):
        audit_text(line)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.jsonl"):
        call_command("audit_text", tmp_path / "absent.jsonl")
