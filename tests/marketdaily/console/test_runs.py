import datetime as dt
from unittest.mock import patch

import pytest
from celery import current_app
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core import mail

from audits.models import Finding
from markets import clock
from markets.models import Stage
from portfolios.models import Subscriber
from reports.models import Card, Report
from reports.rollups import roll_up
from tests.council.factories import make_verdict
from tests.factories import FRIDAY, make_edition, make_sheet, make_subscriber, taipei
from tests.marketdaily.console.reading import exported, parse, rows, text, url, words

SEATS = ["seat-1", "seat-2", "seat-3"]


@pytest.fixture
def edition(db):
    times = {"expires_at": taipei(FRIDAY, 9), "finished_at": taipei(FRIDAY, 7, 1)}
    with clock.simulated(taipei(FRIDAY, 7, 30)):
        yield make_edition(state="done", roster=SEATS, **times)


@pytest.fixture
def queued():
    with patch.object(current_app._get_current_object(), "send_task") as send_task:
        yield send_task


def report(edition, state, **fields):
    subscriber = make_subscriber(f"{state}@example.com")
    return Report.objects.create(edition=edition, subscriber=subscriber, state=state, **fields)


def states():
    return dict(Report.objects.values_list("subscriber__email", "state"))


def test_the_grid_shows_each_lean_or_why_it_is_missing_with_splits_first(admin, edition):
    make_verdict(make_sheet(edition, "9901"), ["buy", "buy", None])
    make_verdict(make_sheet(edition, "9902"), ["buy", "sell", "buy"])
    page = url("markets_edition_seats", edition.pk)
    assert rows(admin.get(page), "grid") == [
        ["9902 Lantern Works", "Buy 3/3", "2", "Buy", "Sell", "Buy"],
        ["9901 Lantern Works", "Buy 2/3", "0", "Buy", "Buy", "Vendor unavailable"],
    ]
    assert [row[0][:4] for row in rows(admin.get(page, {"show": "short"}), "grid")] == ["9901"]


def test_an_export_of_the_grid_has_every_page(admin, edition):
    for number in range(35):
        make_verdict(make_sheet(edition, str(9900 + number)))
    page = url("markets_edition_seats", edition.pk)
    assert len(rows(admin.get(page, {"page": 2}), "grid")) == 5
    assert len(exported(admin.get(page, {"page": 2, "csv": "grid"}))) == 1 + 35


def test_the_timeline_places_stages_against_the_deadline(admin, edition):
    council = {"started_at": taipei(FRIDAY, 6, 15), "finished_at": taipei(FRIDAY, 6, 45)}
    Stage.objects.create(edition=edition, name="council", **council)
    cards = {"started_at": taipei(FRIDAY, 6, 45), "finished_at": taipei(FRIDAY, 7, 15)}
    Stage.objects.create(edition=edition, name="cards", **cards)
    timeline = parse(admin.get(url("markets_edition_change", edition.pk))).css_first("#timeline")
    bars = [(bar.attributes["x"], bar.attributes["width"]) for bar in timeline.css(".bar")]
    assert bars == [("0.00%", "50.00%"), ("50.00%", "50.00%")]
    assert timeline.css("line")[-1].attributes["x1"] == "75.00%"
    assert words(timeline).count("Past the deadline") == 1


def test_a_late_run_says_how_late(admin, edition):
    edition.finished_at = taipei(FRIDAY, 8, 35)
    edition.save()
    assert "1 h 35 min late" in text(admin.get(url("index")), "#runs")


@pytest.mark.parametrize(
    ("state", "tried", "timing"),
    [
        ("unknown", (7, 0), "On time"),
        ("failed", (7, 0), "On time"),
        ("cancelled", None, "On time"),
        ("sent", (8, 15), "1 h 15 min late"),
        ("waiting", (7, 0), "2 h 0 min late"),
        ("failed", None, "2 h 0 min late"),
    ],
)
def test_a_run_is_as_late_as_its_last_mail_however_long_it_stayed_open(
    admin, edition, state, tried, timing
):
    edition.finished_at = edition.expires_at
    edition.save()
    report(edition, "outbox", sent_at=taipei(FRIDAY, 7, 1))
    report(edition, state, attempted_at=tried and taipei(FRIDAY, *tried))
    assert rows(admin.get(url("index")), "runs")[0][2] == timing


def test_a_rejected_draft_stands_beside_what_was_sent_and_stays_text(admin, edition):
    sheet, draft = make_sheet(edition), "<img src=x onerror=alert(1)> Support at 271.30"
    texts = {"reason": "It closed at <b>105</b>.", "author": "writer"}
    Card.objects.create(sheet=sheet, language="en", basis="full", action="buy", **texts)
    about = {"edition": edition, "sheet": sheet, "language": "en", "created_at": clock.now()}
    finding = Finding.objects.create(
        name="invented_figure", severity="high", role="reason", draft=draft, detail=draft, **about
    )
    for page in (
        url("markets_edition_findings", edition.pk),
        url("audits_finding_change", finding.pk),
    ):
        drafts = parse(admin.get(page)).css_first("#drafts")
        assert [words(side) for side in drafts.css(".c-text")] == [
            draft,
            "reason: It closed at 105.",
        ]
        assert not drafts.css("img")
    assert not parse(admin.get(url("audits_finding_changelist"))).css("#result_list img")


def test_mail_in_the_outbox_is_not_counted_as_sent(admin, edition):
    report(edition, "outbox")
    page = admin.get(url("markets_edition_deliveries", edition.pk))
    assert text(page, ".c-stats") == "Sent 0 In the outbox 1"
    assert "No mail leaves" in text(page)


def test_resending_takes_unknown_outcomes_only_when_asked_to(admin, edition, queued):
    for state in ["sent", "failed", "unknown"]:
        report(edition, state)
    resend = url("markets_edition_resend", edition.pk)

    admin.post(resend)
    assert list(states().values()).count("waiting") == 1
    assert states()["unknown@example.com"] == "unknown"

    admin.post(resend, {"include_unknown": "on"})
    assert states()["unknown@example.com"] == "waiting"
    assert states()["sent@example.com"] == "sent"
    assert queued.call_count == LogEntry.objects.count() == 2


def test_a_run_that_is_open_again_shows_its_reports_as_they_are_now(admin, edition, queued):
    report(edition, "failed")
    roll_up(edition)
    assert "Failed: 1" in text(admin.get(url("index")), "#runs")
    admin.post(url("markets_edition_resend", edition.pk))
    assert rows(admin.get(url("index")), "runs")[0][4] == "Waiting: 1"


def test_an_edition_that_is_out_of_date_is_not_sent_again(admin, edition):
    report(edition, "failed")
    with clock.simulated(edition.expires_at + dt.timedelta(minutes=1)):
        page = admin.post(url("markets_edition_resend", edition.pk), follow=True)
    assert "nothing was sent again" in text(page)
    assert states() == {"failed@example.com": "failed"}


def test_only_an_unfinished_run_is_resumed(admin, edition, queued):
    stuck = make_edition("us", state="analysing")
    for each in edition, stuck:
        page = admin.post(url("markets_edition_resume", each.pk), follow=True)
    queued.assert_called_once_with("reports.advance", [stuck.pk])
    assert rows(page, "history")[0][:2] == ["Resumed the run.", "admin@example.com"]


def test_a_preview_shows_that_subscribers_mail_and_sends_nothing(admin, edition):
    make_sheet(edition, "9901")
    make_subscriber(holds=["9901"], language="zh-hant")
    preview = url("markets_edition_preview", edition.pk)

    frame = parse(admin.post(preview, {"subscriber": "Reader@example.com"})).css_first("iframe")

    assert 'data-symbol="9901"' in frame.attributes["srcdoc"]
    assert "燈籠工業" in frame.attributes["srcdoc"]
    assert not frame.attributes["sandbox"]
    assert (mail.outbox, Report.objects.count(), LogEntry.objects.count()) == ([], 0, 1)
    assert "No subscriber has" in text(admin.post(preview, {"subscriber": "no@example.com"}))


@pytest.mark.parametrize("action", ["resume", "resend", "preview"])
def test_actions_are_posts_and_need_more_than_leave_to_look(admin, edition, action):
    target = url(f"markets_edition_{action}", edition.pk)
    assert admin.get(target).status_code == 405
    onlooker = Subscriber.objects.get()
    onlooker.is_superuser = False
    onlooker.save()
    onlooker.user_permissions.add(Permission.objects.get(codename="view_edition"))
    assert admin.get(url("markets_edition_change", edition.pk)).status_code == 200
    assert admin.post(target).status_code == 403
