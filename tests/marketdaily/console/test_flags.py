from django.contrib.admin.models import LogEntry

from markets.flags import raise_flag
from markets.models import Flag
from portfolios.signin import mint_link
from portfolios.subscribers import enrol, enrol_admin
from reports.rollups import roll_up
from tests.browser import browser_page  # noqa: F401
from tests.council.factories import make_verdict
from tests.factories import make_edition, make_sheet
from tests.marketdaily.console.reading import rows, text, url

QUEUE = "markets_flag_changelist"


def test_the_queue_shows_open_flags_with_the_urgent_first(admin):
    raise_flag("late", "The mail was late.", urgent=True)
    raise_flag("feed", "A feed is down.")
    listed = [row[:2] for row in rows(admin.get(url(QUEUE)), "result_list")]
    assert listed == [["The mail was late.", "Urgent"], ["A feed is down.", "Routine"]]
    assert [row[:2] for row in rows(admin.get(url("index")), "needs")] == listed


def test_a_review_needs_a_note_and_a_post(admin):
    review = url("markets_flag_review", raise_flag("feed", "A feed is down.").pk)
    assert admin.get(review, {"note": "Seen."}).status_code == 405
    assert "required" in text(admin.post(review, {"note": "  "}), "#review")
    assert Flag.objects.get().reviewed_at is None
    assert not LogEntry.objects.exists()


def test_a_second_review_keeps_the_first_and_loses_no_note(admin):
    review = url("markets_flag_review", raise_flag("feed", "A feed is down.").pk)
    admin.post(review, {"note": "First."})
    page = admin.post(review, {"note": "Second."}, follow=True)
    assert Flag.objects.get().note == "First."
    assert [row[0] for row in rows(page, "history")] == [
        "Noted after the review: Second.",
        "Reviewed: First.",
    ]


def test_a_cause_that_returns_shows_how_it_was_handled_before(admin):
    first = raise_flag("feed", "A feed is down.")
    admin.post(url("markets_flag_review", first.pk), {"note": "Renewed the key."})
    again = raise_flag("feed", "A feed is down.")
    page = admin.get(url("markets_flag_change", again.pk))
    assert rows(page, "reviews")[0][:2] == ["Renewed the key.", "admin@example.com"]


def test_an_admin_reviews_a_flagged_run_in_a_browser(browser_page, settings):  # noqa: F811
    settings.SIMULATED, page = True, browser_page
    edition = make_edition(state="done", simulated=True, roster=["seat-1", "seat-2", "seat-3"])
    make_verdict(make_sheet(edition), ["buy", None, None])
    roll_up(edition)
    raise_flag("council_short", "One instrument fell below two seats.", edition=edition)
    enrol("admin@example.com", language="en")
    page.goto(mint_link(enrol_admin("admin@example.com"), trusted=True))
    page.locator("main form button").click()

    page.wait_for_url("**/admin/")
    page.locator("#bases canvas[width]").wait_for()
    drawn = page.evaluate("Object.values(Chart.instances)[0].data.datasets.map(each => each.data)")
    assert drawn == [[0], [0], [1], [0]]
    page.get_by_role("link", name="One instrument fell below two seats.").click()
    page.get_by_role("link", name="2026-08-21 Taiwan morning edition").click()
    page.get_by_role("link", name="Seats", exact=True).click()
    page.locator("#grid").wait_for()
    assert page.locator("#grid").get_by_text("Vendor unavailable").count() == 2

    page.get_by_role("link", name="Overview").click()
    page.get_by_role("link", name="One instrument fell below two seats.").click()
    page.get_by_label("What did you find").fill("Two vendors had an outage.")
    page.get_by_role("button", name="Mark as reviewed").click()
    page.get_by_text("The flag is marked as reviewed.").wait_for()
    assert "One instrument" not in page.locator("#changelist").inner_text()

    page.locator(".c-tabs").get_by_role("link", name="Reviewed").click()
    page.get_by_role("link", name="One instrument fell below two seats.").click()
    history = page.locator("#history tbody").inner_text()
    assert "Reviewed: Two vendors had an outage." in history
    assert "admin@example.com" in history
    assert Flag.objects.get().reviewed_by == "admin@example.com"


def test_the_menu_counts_open_flags_only_when_there_are_some(admin):
    assert "Flagged runs history Runs" in text(admin.get(url("index")), "#nav-sidebar")
    raise_flag("feed", "A feed is down.")
    assert "Flagged runs 1 history Runs" in text(admin.get(url("index")), "#nav-sidebar")
