"""Texts of every role, on a sheet with levels, news, flows and indices."""

from pathlib import Path

import pytest

from tests.factories import make_facts

ROLES = (Path(__file__).parent / "data" / "roles.txt").read_text("utf-8").splitlines()
URL = "https://news.example.com/new_plant?id=12"


def headline(title, day="2026-08-20"):
    return {"title": title, "url": URL, "source": "Example", "published_at": f"{day}T03:00Z"}


def move(symbol, close, change):
    names = {"name": symbol, "name_zh": symbol, "as_of": "2026-08-20", "source": ""}
    return {"symbol": symbol, "close": close, "change_1_pct": change, "change_5_pct": None, **names}


FLOWS = {"foreign": 1_234_000, "trusts": -200_000, "dealers": 5_000, "total": 1_039_000}
REVENUE = {"month": "2026-07-01", "thousands_twd": 14_855_000, "year_on_year_pct": "24.31"}
FACTS = make_facts(
    context={
        "headlines": [
            headline("燈籠工業7月營收年增24% 新廠第四季投產"),
            headline("Lantern Works wins $120 million order from Quillmere", "2026-08-19"),
        ],
        "earnings": {"date": "2026-08-27", "source": ""},
        "ex_dividend": {"date": "2026-09-03", "source": "", "amount": "2.5"},
        "flows": {"date": "2026-08-20", "source": "", **FLOWS},
        "revenue": {"source": "", **REVENUE},
    },
    market_context={
        "moves": [
            move("TWII", "23456.7", "-0.62"),
            move("SOX", "5123.4", "2.31"),
            move("IXIC", "20100.2", "0.71"),
            move("VIX", "17.2", "-3.1"),
            move("USDTWD", "31.52", "0.1"),
        ]
    },
)


@pytest.mark.parametrize("line", ROLES, ids=range(1, len(ROLES) + 1))
def test_each_role_may_use_the_whole_sheet_and_nothing_else(review, line):
    expected, role, action, text = line.split("|", 3)
    result = review(text, role=role, facts=FACTS, action=action)
    assert result.rejected == (expected == "stop"), (text, result.faults)
    assert not any(fault.crashed for fault in result.faults)


def test_only_the_feeds_own_address_may_be_given(stopped_by):
    assert stopped_by(f"It closed at NT$105 ({URL}).", facts=FACTS) == []
    assert stopped_by(f"It closed at NT$105 ({URL}3).", facts=FACTS) == ["unknown_url"]


@pytest.mark.parametrize(
    ("day", "checks"), [("2026-08-20", []), ("2022-03-01", ["old_news_as_new"])]
)
def test_only_a_recent_story_is_the_latest_news(stopped_by, day, checks):
    facts = make_facts(context={"headlines": [headline("廠區發生火警", day)]})
    assert stopped_by("收盤 105 元，最新消息是廠區火警。", facts=facts) == checks


@pytest.mark.parametrize(
    ("symbol", "text", "checks"),
    [
        ("9901", "收盤 105 元，美股今晨收高。", []),
        ("9901", "收盤 105 元，台股今天大漲。", ["session_not_yet"]),
        ("LNTN", "收盤 105 美元，台股今天大漲。", []),
        ("LNTN", "收盤 105 美元，美股今晚大漲。", ["session_not_yet"]),
        ("LNTN", "今晨收盤 105 美元。", []),
    ],
)
def test_the_other_markets_session_has_happened_and_this_ones_has_not(
    stopped_by, symbol, text, checks
):
    assert stopped_by(text, facts=make_facts(symbol)) == checks
