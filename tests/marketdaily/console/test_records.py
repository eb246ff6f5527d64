import datetime as dt
from decimal import Decimal

import pytest
from django.contrib.admin.models import LogEntry
from hypothesis import given
from hypothesis import strategies as st

from marketdaily.console.admins import base
from marketdaily.console.exports import as_text
from markets import calendars, clock
from markets.flags import raise_flag
from markets.models import Closure, CorporateAction
from portfolios.models import Invitation, Subscriber
from portfolios.splits import follow_splits
from reports.models import Report
from tests.factories import FRIDAY, make_edition, make_instrument, make_subscriber, taipei
from tests.marketdaily.console.reading import exported, parse, rows, text, url


@given(st.text(" \t\r\n\u3000\ufeff", max_size=3), st.sampled_from("=+-@＝＋－＠"), st.text())
def test_nothing_that_starts_a_formula_is_exported_bare(lead, sign, rest):
    formula = f"{lead}{sign}SUM({rest})"
    assert as_text(formula) == f"'{formula}"


@pytest.mark.parametrize("value", [-1.5, Decimal("-3"), "+0.3", "-12.5%", "台積電", "a=b"])
def test_numbers_and_plain_text_are_exported_as_they_are(value):
    assert as_text(value) == str(value)


def test_a_list_exports_as_it_is_filtered_with_feed_text_kept_as_text(admin):
    make_instrument("9901", name='=HYPERLINK("x");<b>Lantern</b>')
    make_instrument("LANT")
    listed = admin.get(url("markets_instrument_changelist"), {"market__exact": "tw"})
    assert rows(listed, "result_list")[0][2] == '=HYPERLINK("x");<b>Lantern</b>'
    header, *lines = exported(admin.get(parse(listed).css_first(".c-export").attributes["href"]))
    assert header[:2] == ["Symbol", "Name"]
    assert [line[:2] for line in lines] == [["9901", '\'=HYPERLINK("x");<b>Lantern</b>']]


def test_an_export_past_the_limit_is_refused(admin, monkeypatch):
    monkeypatch.setattr(base, "MOST_EXPORTED", 1)
    make_subscriber()
    assert "Filter the list first" in text(
        admin.get(url("portfolios_subscriber_export"), follow=True)
    )


def test_stored_evidence_cannot_be_added_changed_or_deleted(admin):
    edition = make_edition()
    stored = [
        edition,
        raise_flag("feed", "A feed is down."),
        Report.objects.create(edition=edition, subscriber=make_subscriber()),
        make_instrument(),
    ]
    for row in stored:
        name = f"{row._meta.app_label}_{row._meta.model_name}"
        for target in (
            url(f"{name}_add"),
            url(f"{name}_change", row.pk),
            url(f"{name}_delete", row.pk),
        ):
            assert admin.post(target, {"post": "yes"}).status_code == 403


def test_an_invitation_is_made_with_its_defaults_and_its_link_can_be_copied(admin):
    add = url("portfolios_invitation_add")
    inputs = parse(admin.get(add)).css("#invitation_form input[value]")
    filled = {each.attributes["name"]: each.attributes["value"] for each in inputs}

    page = admin.post(add, filled | {"note": "Book club"}, follow=True)

    invitation = Invitation.objects.open().get(note="Book club")
    assert parse(page).css_first("[data-copy]").attributes["data-copy"] == invitation.url
    assert invitation.token not in str(exported(admin.get(url("portfolios_invitation_export"))))


def test_editing_a_subscriber_cannot_change_their_address_consent_or_rights(admin):
    reader = make_subscriber(stopped="unsubscribed")
    wanted = {"language": "en", "depth": "deep", "colours": "red_up", "is_active": "on"}
    forged = {"email": "other@example.com", "stopped": "", "is_staff": "on"}
    admin.post(url("portfolios_subscriber_change", reader.pk), wanted | forged)
    reader.refresh_from_db()
    assert (reader.language, reader.depth) == ("en", "deep")
    assert (reader.email, reader.stopped, reader.is_staff) == (
        "reader@example.com",
        "unsubscribed",
        False,
    )
    assert "Changed" in rows(admin.get(url("admin_logentry_changelist")), "result_list")[0][2]


def test_a_bounce_can_be_lifted_and_an_unsubscribe_cannot(admin):
    chosen = [
        make_subscriber(f"{why}@example.com", stopped=why).pk for why in Subscriber.Stopped.values
    ]
    action = {"action": "lift_bounce", "_selected_action": chosen}
    admin.post(url("portfolios_subscriber_changelist"), action)
    assert Subscriber.objects.get(pk__in=chosen, stopped="").email == "bounced@example.com"


def test_a_deleted_subscriber_leaves_no_report_and_no_address_in_the_history(admin):
    reader = make_subscriber(holds=["9901"])
    Report.objects.create(edition=make_edition(), subscriber=reader)
    target = url("portfolios_subscriber_delete", reader.pk)
    assert "with their holdings and reports" in text(admin.get(target))
    admin.post(target, {"post": "yes"})
    assert not Report.objects.exists()
    assert LogEntry.objects.get().object_repr == f"#{reader.pk}"


def test_a_typhoon_day_closes_the_market_and_a_sunday_is_refused(admin):
    add, closure = url("markets_closure_add"), {"market": "tw", "reason": "Typhoon"}
    assert "no session on that day" in text(admin.post(add, closure | {"date": "2026-08-23"}))
    admin.post(add, closure | {"date": FRIDAY})
    assert not calendars.is_session("tw", FRIDAY)
    assert admin.post(add, closure | {"date": FRIDAY}).status_code == 200
    assert Closure.objects.count() == LogEntry.objects.count() == 1


def test_a_missed_split_can_be_entered_and_corrected_after_holdings_have_followed_it(admin):
    holdings = make_subscriber(holds=["9901"]).holdings
    holdings.update(quantity=100, stated_on=FRIDAY - dt.timedelta(days=1))
    holding = holdings.get()
    add = url("markets_corporateaction_add")
    entered = {"instrument": holding.instrument_id, "date": FRIDAY, "kind": "split"}
    assert "above zero" in text(admin.post(add, entered | {"value": 0}))
    admin.post(add, entered | {"value": 4})
    split = CorporateAction.objects.get(value=4, source="admin")

    with clock.simulated(taipei(FRIDAY, 15)):
        follow_splits(FRIDAY)
        assert holdings.get().quantity == 400
        admin.post(url("markets_corporateaction_change", split.pk), entered | {"value": 2})
        follow_splits(FRIDAY)
    assert holdings.get().quantity == 200


def test_an_instruments_history_can_be_asked_for(admin):
    instrument = make_instrument(history="unwanted")
    action = {"action": "load_history", "_selected_action": [instrument.pk]}
    admin.post(url("markets_instrument_changelist"), action)
    instrument.refresh_from_db()
    assert instrument.history == "loading"
