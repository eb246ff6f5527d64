import datetime as dt
from decimal import Decimal

import pytest
from django.contrib.admin.models import LogEntry

from audits.graders.grading import grade_edition
from audits.models import Panel
from council.models import Breaker, ModelCall
from markets import clock
from reports.rollups import roll_up
from simulator.graders import simulated_graders
from tests.audits.graders.factories import LONE_SCORES, OPUS, SONNET, make_sample
from tests.council.factories import make_verdict
from tests.factories import FRIDAY, make_edition, make_sheet, taipei
from tests.marketdaily.console.reading import chart, exported, rows, text, url

THURSDAY = FRIDAY - dt.timedelta(days=1)
SPLIT = "2: buy against sell"


def run(votes, market="tw", date=FRIDAY, **fields):
    edition = make_edition(market, date, state="done", **fields)
    for symbol, leans in votes.items():
        make_verdict(make_sheet(edition, symbol), leans)
    roll_up(edition)
    return edition


@pytest.fixture
def two_days(db):
    run({"9901": ["buy", "sell", "buy"], "9902": ["buy", "buy", "buy"]}, date=THURSDAY)
    run({"9901": ["buy", "sell", None], "9902": ["buy", None, None]})
    run({"LANT": ["buy", "hold", "hold"]}, "us")


def test_dissent_and_bases_are_counted_by_day_market_and_instrument(admin, two_days):
    both = admin.get(url("disagreement"))
    assert chart(both, "dissent") == {
        "0: all agree": {"2026-08-20": 1, "2026-08-21": 0},
        "1: leans differ": {"2026-08-20": 0, "2026-08-21": 1},
        SPLIT: {"2026-08-20": 1, "2026-08-21": 1},
    }
    assert [day["2026-08-21"] for day in chart(both, "bases").values()] == [1, 1, 1, 0]
    assert chart(admin.get(url("disagreement"), {"market": "us"}), "dissent")[SPLIT] == {
        "2026-08-21": 0
    }
    one = admin.get(url("disagreement"), {"instrument": "9902"})
    assert chart(one, "bases")["One model only"] == {"2026-08-20": 0, "2026-08-21": 1}
    assert chart(admin.get(url("disagreement"), {"days": 365}), "dissent")[SPLIT] == {
        "2026-08-17": 2
    }


def test_the_most_contested_come_first_and_pairs_count_only_where_both_answered(admin, two_days):
    page = admin.get(url("disagreement"))
    assert rows(page, "contested") == [
        ["9901 Lantern Works", "2", "0", "2"],
        ["LANT Lantern Works", "0", "1", "1"],
    ]
    assert rows(page, "pairs")[0] == ["seat-1", "–", "25%", "67%"]


def test_attendance_keeps_a_missing_seat_in_the_denominator(admin, two_days):
    found = rows(admin.get(url("seats")), "attendance")
    assert found[2] == ["seat-3", "60.0%", "3", "5", "Vendor unavailable: 2"]


def test_live_simulated_replayed_and_previewed_runs_are_never_mixed(admin):
    split = ["buy", "sell"]
    run({"9901": split})
    run({"9901": split, "9902": split}, mode="replay")
    run({"LANT": split, "LANU": split, "LANV": split}, "us", simulated=True)
    run({"9901": split}, mode="preview")
    for source, count in {"live": 1, "replay": 2, "simulated": 3}.items():
        page = admin.get(url("disagreement"), {"source": source})
        assert chart(page, "dissent")[SPLIT] == {"2026-08-21": count}
        assert ("is not real" in text(page)) == (source == "simulated")
    assert chart(admin.get(url("index")), "dissent")[SPLIT] == {"2026-08-21": 1}


@pytest.mark.parametrize(
    "query", [{"days": "-1"}, {"source": "x"}, {"market": "\0"}, {"instrument": "nothing"}]
)
def test_a_bad_filter_is_named_and_the_page_still_shows(admin, two_days, query):
    page = admin.get(url("disagreement"), query)
    assert text(page, "[role=alert]")
    assert sum(chart(page, "dissent")[SPLIT].values()) == 2


def test_spending_adds_up_real_runs_and_leaves_out_simulated_ones(admin):
    costs = {("tw", "live", False): "0.25", ("tw", "replay", False): "1", ("us", "live", True): "7"}
    for (market, mode, simulated), cost in costs.items():
        edition = make_edition(market, mode=mode, simulated=simulated)
        times = {"started_at": edition.started_at, "finished_at": edition.send_at}
        ModelCall.objects.create(edition=edition, vendor="openai", cost=Decimal(cost), **times)
    with clock.simulated(taipei(FRIDAY, 22)):
        page = admin.get(url("seats"))
    assert rows(page, "vendors") == [["openai", "2", "0", "US$1.25"]]
    assert chart(page, "spending") == {"openai": {"2026-08-21": 1.25}}


def test_an_open_breaker_needs_a_person_until_it_is_reset(admin):
    times = {"opened_at": clock.now(), "until": clock.now() + dt.timedelta(hours=5)}
    breaker = Breaker.objects.create(vendor="groq", model="big", absence="quota", **times)
    assert "big is not being asked: Out of quota" in text(admin.get(url("index")), "#needs")
    assert admin.get(url("reset_breaker", breaker.pk)).status_code == 405

    admin.post(url("reset_breaker", breaker.pk))

    assert "Nothing needs you." in text(admin.get(url("index")), "#needs")
    assert LogEntry.objects.get().change_message == "Reset the breaker."


@pytest.mark.parametrize(
    ("now", "done", "expected"),
    [
        (taipei(FRIDAY, 6), [], "2026-08-21 07:00 Taiwan morning edition"),
        (taipei(FRIDAY, 7, 5), ["tw"], "2026-08-21 20:00 US evening edition"),
        (taipei(FRIDAY + dt.timedelta(days=2), 12), [], "2026-08-24 07:00 Taiwan morning edition"),
    ],
)
def test_today_names_the_next_edition(admin, now, done, expected):
    for market in done:
        make_edition(market, state="done")
    with clock.simulated(now):
        assert f"Next edition {expected}" in text(admin.get(url("index")), ".c-stats")


def test_without_a_key_the_graders_are_shown_as_off(admin):
    for page in "index", "quality":
        assert "Graders Off ANTHROPIC_API_KEY is not set" in text(admin.get(url(page)))


def test_drill_one_graders_score_appears_as_a_consensus_nowhere(admin, settings):
    """One grader gives 4.14, and the other hits its cap."""
    whole, short = make_edition(date=THURSDAY, state="done"), make_edition(state="done")
    with simulated_graders() as graders:
        graders.scores = {SONNET: [3] * 7, OPUS: [4] * 7}
        grade_edition(whole, [make_sample()])
        settings.GRADER_CAP, graders.tokens_out = 0.12, {OPUS: 50_000}
        graders.scores = {SONNET: LONE_SCORES}
        grade_edition(short, [make_sample()])

    assert list(Panel.objects.order_by("pk").values_list("consensus")) == [
        (Decimal("3.5"),),
        (None,),
    ]
    assert not hasattr(short.panel.result, "consensus")
    assert short.flags.get().message == (
        "Only 1 of 2 graders scored the run (opus: Hit its budget cap)."
    )

    run_page = admin.get(url("markets_edition_change", short.pk))
    assert "Partial: 1 of 2 graders opus: Hit its budget cap" in text(run_page)
    assert rows(run_page, "grades")[1][:2] == [f"sonnet {SONNET}", "4.14"]
    assert "consensus" not in run_page.content.decode().lower()

    trends = admin.get(url("quality"))
    holding = [name for name, points in chart(trends, "scores").items() if 4.14 in points.values()]
    assert holding == [f"sonnet ({SONNET}), in a partial panel"]
    assert rows(trends, "axes")[0] == ["Faithfulness to the facts", "4.00", "3.00"]

    for slug in "scores", "panels":
        header, *lines = exported(admin.get(url("quality"), {"csv": slug}))
        columns = {name: [line[at] for line in lines] for at, name in enumerate(header)}
        (consensus,) = (cells for name, cells in columns.items() if "Consensus" in name)
        assert sorted(float(cell or 0) for cell in consensus) == [0, 3.5]
        assert all(name.startswith("sonnet") for name in columns if "4.14" in str(columns[name]))
