import datetime as dt
from decimal import Decimal

import feedparser
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from council.models import Outcome
from markets import clock
from markets.models import Sheet
from reports import links
from reports.models import Report, Transcript
from simulator.market import populate
from tests.factories import FRIDAY, make_edition, make_instrument, make_subscriber, taipei
from tests.reports.mail.factories import (
    card_order,
    compose,
    hold,
    link_to,
    make_analysis,
    visible,
)


@pytest.fixture(autouse=True)
def one_featured_symbol(settings):
    settings.FEATURED_SYMBOLS = {"tw": ["9900"], "us": []}


@pytest.fixture
def sent(edition, reader):
    make_analysis(edition, "9900")
    make_analysis(edition, "9901", leans=["buy", "hold", "buy", None])
    hold(reader, "9901")
    return compose(edition, reader)


def signed_in(subscriber):
    client = Client()
    client.force_login(subscriber)
    return client


@pytest.fixture
def neighbour(db):
    return signed_in(make_subscriber("neighbour@example.com", language="en"))


def page(client, url, **query):
    response = client.get(url, query or None)
    assert response.status_code == 200
    return response.content.decode()


def words(client, url, **query):
    return visible(page(client, url, **query), "main")


def test_a_link_scanner_unsubscribes_nobody_and_one_click_does(sent, reader):
    client, url = Client(enforce_csrf_checks=True), link_to(sent[1].html, "/unsubscribe/")
    for _ in range(2):
        assert "Stop your reports?" in words(client, url)
    reader.refresh_from_db()
    assert reader.stopped == ""
    for _ in range(2):
        response = Client(enforce_csrf_checks=True).post(url, {"List-Unsubscribe": "One-Click"})
        assert response.status_code == 200
    reader.refresh_from_db()
    assert reader.stopped == "unsubscribed"
    assert "You are unsubscribed" in words(client, url)


def test_an_unsubscribe_link_works_only_for_its_own_reader(client, reader):
    other = make_subscriber("other@example.com")
    forged = links.unsubscribe_url(reader.pk).replace(f"/{reader.pk}:", f"/{other.pk}:")
    assert client.post(forged).status_code == 404
    other.refresh_from_db()
    assert other.stopped == ""
    url = links.unsubscribe_url(other.pk)
    assert "要停止寄送報告嗎" in words(client, url)
    other.delete()
    assert client.post(url).status_code == 200


@pytest.mark.parametrize("part", ["html", "text"])
def test_only_its_owner_gets_the_unsubscribe_link_in_a_web_copy(
    client, sent, reader, neighbour, settings, part
):
    mail = getattr(sent[1], part)
    url = link_to(sent[1].html, "/reports/") + f"&part={part}"
    assert page(signed_in(reader), url) == mail
    harmless = mail.replace(links.unsubscribe_url(reader.pk), links.absolute("portfolios:settings"))
    assert harmless != mail
    settings.SITE_URL = "https://moved.example.com"
    assert page(client, url) == page(neighbour, url) == harmless


def test_the_web_copy_signs_nobody_in(client, sent):
    response = client.get(link_to(sent[1].html, "/reports/"))
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "no-store" in response["Cache-Control"]
    assert client.get(reverse("reports:archive")).status_code == 302


@pytest.mark.parametrize("part", ["/reports/", "/evidence/"])
def test_a_link_expires_for_all_but_its_owner(client, sent, reader, neighbour, part):
    url = link_to(sent[1].html, part)
    assert client.post(url).status_code == 405
    with clock.simulated(taipei(FRIDAY + dt.timedelta(days=29), 9)):
        assert client.get(url).status_code == 200
    reader.holdings.all().delete()
    with clock.simulated(taipei(FRIDAY + dt.timedelta(days=32), 9)):
        assert client.get(url).status_code == 403
        assert neighbour.get(url).status_code == 404
        assert signed_in(reader).get(url).status_code == 200


def test_a_token_opens_only_its_own_page(client, sent, edition):
    url = link_to(sent[1].html, "/evidence/")
    token = url.partition("?")[2]
    assert client.get(url.replace("/9901/", "/9900/")).status_code == 403
    assert client.get(url.replace("/9901/", "/%00/")).status_code == 404
    assert client.get(f"{links.report_path(sent[0].key)}?{token}").status_code == 403


def test_nobody_can_tell_a_held_instrument_from_one_that_nobody_holds(
    client, sent, edition, neighbour, settings
):
    settings.PUBLIC_SITE = True
    make_instrument("9902")
    for visitor, refusal in ((client, 302), (neighbour, 404)):
        statuses = [
            visitor.get(links.evidence_path(edition.pk, symbol)).status_code
            for symbol in ("9900", "9901", "9902")
        ]
        assert statuses == [200, refusal, refusal]
        html = page(visitor, reverse("reports:edition", args=["tw", FRIDAY]))
        assert card_order(html) == ["9900"]
        assert "9901" not in html + page(visitor, reverse("reports:feed"))


def test_a_private_site_shows_strangers_no_edition(client, sent, edition, neighbour):
    urls = [
        reverse("reports:editions"),
        reverse("reports:edition", args=["tw", FRIDAY]),
        links.evidence_path(edition.pk, "9900"),
    ]
    assert [client.get(url).status_code for url in urls] == [302] * 3
    assert [neighbour.get(url).status_code for url in urls] == [200] * 3
    assert client.get(reverse("reports:feed")).status_code == 404


@pytest.mark.parametrize(
    ("fields", "for_subscribers"),
    [({"mode": "preview"}, 404), ({"state": "analysing"}, 404), ({"mode": "replay"}, 200)],
)
def test_only_live_editions_are_public(client, neighbour, settings, fields, for_subscribers):
    settings.PUBLIC_SITE = True
    edition = make_edition(**{"state": "done"} | fields)
    make_analysis(edition, "9900")
    for url in (
        reverse("reports:edition", args=["tw", FRIDAY]),
        links.evidence_path(edition.pk, "9900"),
    ):
        assert client.get(url).status_code in (302, 404)
        assert neighbour.get(url).status_code == for_subscribers
    assert feedparser.parse(page(client, reverse("reports:feed"))).entries == []


def test_the_feed_lists_editions_in_the_language_asked_for(client, edition, yesterday, settings):
    settings.PUBLIC_SITE = True
    feed = feedparser.parse(page(client, reverse("reports:feed"), lang="zh-hant"))
    assert (feed.version, feed.bozo) == ("atom10", False)
    assert [entry.title for entry in feed.entries] == ["台股早報 8/21", "台股早報 8/20"]
    assert feed.entries[0].link == f"{settings.SITE_URL}/editions/tw/2026-08-21/"


def test_evidence_shows_audited_opinions_absences_and_outcomes(client, sent, edition, yesterday):
    Transcript.objects.create(
        sheet=Sheet.objects.get(edition=edition, instrument__symbol="9901"),
        language="zh-hant",
        seats={"seat-1": {"thesis": "<b>多頭</b>未變", "key_risk": "量縮"}},
        judge={"agreement": "趨勢向上"},
    )
    Outcome.objects.create(
        call=make_analysis(yesterday, confidence="0.55").call,
        source="live",
        status="complete",
        completed_on=FRIDAY,
        hit=False,
        return_5=Decimal("-0.0312"),
    )
    text = words(client, link_to(sent[1].html, "/evidence/"))
    for expected in (
        "seat-1 Buy 06:15:00 Taipei time · conviction 3 of 5 test-model 多頭未變",
        "Its text did not pass our checks",
        "seat-4 Absent: Vendor unavailable",
        "Where the seats agree: 趨勢向上",
        "RSI1461.2",
        "55% ▼ -3.12% ✗ Wrong",
        "Still open",
    ):
        assert expected in text
    assert "站在月線之上" not in text


def test_evidence_hides_a_call_that_was_withheld_in_its_language(client, edition, reader):
    sheet = make_analysis(edition, confidence="0.57", languages=["zh-hant"])
    sheet.cards.create(language="en", basis="rules_only", author="rules", withheld=True)
    hold(reader, "9901")
    url = link_to(compose(edition, reader)[1].html, "/evidence/")
    text = words(client, url)
    assert "There has been no call on it yet." in text
    assert "57%" not in text
    assert "57%" in words(client, url.replace("lang=en", "lang=zh-hant"))


@pytest.mark.parametrize("odd", ["%00", "%ff", "9" * 30, "9" * 5000], ids=lambda odd: odd[:31])
def test_an_odd_address_is_refused_or_ignored(client, sent, edition, reader, settings, odd):
    settings.PUBLIC_SITE = True
    query = "&".join(
        f"{name}={odd}" for name in ["t", "lang", "page", "symbol", "date", "market", "part"]
    )
    evidence, copy = links.evidence_path(edition.pk, "9900"), links.report_path(sent[0].key)
    pages = ["/reports/", "/reports/now/", "/editions/", "/editions/feed/", evidence, copy]
    missing = [
        f"/evidence/{odd}/9900/",
        f"/evidence/{edition.pk}/{odd}/",
        f"/editions/{odd}/{FRIDAY}/",
        f"/editions/tw/{odd}/",
        f"/unsubscribe/{odd}/",
    ]
    owner = signed_in(reader)
    assert {owner.get(f"{path}?{query}").status_code for path in pages} == {200}
    assert {owner.get(path).status_code for path in missing} == {404}
    assert client.get(f"{copy}?{query}").status_code == 403


def test_the_archive_finds_reports_by_symbol_and_date(sent, reader, yesterday, neighbour):
    hold(reader, "9902")
    older = compose(yesterday, reader)[0]
    client, url = signed_in(reader), reverse("reports:archive")

    def found(client, **query):
        html = page(client, url, **query)
        return [report for report in (sent[0], older) if str(report.key) in html]

    assert found(client) == found(client, symbol="9901.tw") == [sent[0], older]
    assert found(client, symbol="燈籠9902") == found(client, date="2026-08-20") == [older]
    assert found(client, page="x") == [sent[0], older]
    assert found(neighbour) == found(neighbour, symbol="9901") == found(client, date="x") == []
    assert "No listed instrument" in words(client, url, symbol="nothing")


@pytest.mark.parametrize("name", ["archive", "editions", "feed", "evidence"])
def test_a_page_takes_the_same_queries_with_more_editions(sent, edition, reader, settings, name):
    settings.PUBLIC_SITE = True
    client = signed_in(reader)
    url = reverse(f"reports:{name}", args=[edition.pk, "9901"] if name == "evidence" else [])

    def queries_with(days):
        for back in days:
            earlier = make_edition(date=FRIDAY - dt.timedelta(days=back), state="done")
            make_analysis(earlier)
            Report.objects.create(edition=earlier, subscriber=reader, subject="-", symbols=" 9901 ")
        page(client, url)
        with CaptureQueriesContext(connection) as captured:
            page(client, url, symbol="9901")
        return len(captured)

    assert queries_with([1]) == queries_with(range(2, 25))


def test_my_report_now_uses_the_cards_that_exist_and_the_rules_for_the_rest(sent, reader):
    fresh = populate(1, 0, FRIDAY - dt.timedelta(days=1), 60).tw[0]
    hold(reader, fresh.symbol)
    hold(reader, make_instrument("9903", history="loading").symbol)
    sheets = Sheet.objects.count()
    html = page(signed_in(reader), reverse("reports:now"))
    assert "Partial: 3 of 4" in visible(html, '[data-symbol="9901"]')
    assert "Rules only" in visible(html, f'[data-symbol="{fresh.symbol}"]')
    assert "still loading" in visible(html, '[data-symbol="9903"]')
    assert (Sheet.objects.count(), Report.objects.count()) == (sheets, 1)


def test_my_report_now_works_before_the_first_edition(reader):
    fresh = populate(0, 1, FRIDAY - dt.timedelta(days=1), 60).us[0]
    hold(reader, fresh.symbol, 10)
    text = words(signed_in(reader), reverse("reports:now"))
    assert "no recent edition" in text
    assert "US evening report" in text
    assert "Rules only" in text
    assert "You hold 10 shares" in text
