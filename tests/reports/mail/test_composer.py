import datetime as dt
from decimal import Decimal

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from markets.models import Flag
from reports import storage
from reports.composing import Composer
from reports.composing.assembly import Assembly
from reports.models import Card, Fragment, Primer, Report
from reports.storage import Mail, UnreadableMailError, unpack
from tests.audits.forcing import force_check, high_checks
from tests.factories import FRIDAY, make_edition, make_sheet, make_subscriber, taipei
from tests.reports.mail.factories import (
    card_order,
    compose,
    hold,
    link_to,
    mail_for,
    make_analysis,
    visible,
)


@pytest.mark.parametrize(("in_taiwan", "depth"), [(80, "deep"), (40, "standard"), (1, "simple")])
def test_eighty_holdings_in_chinese_stay_clear_of_gmails_limit(edition, settings, in_taiwan, depth):
    settings.SITE_URL = "https://reports.a-rather-long-name.example.com"
    reader = make_subscriber(depth=depth, colours="green_up")
    evening = make_edition("us", FRIDAY - dt.timedelta(days=1), state="done")
    news = {"title": "新" * 60, "url": "https://news.example.com/" + "a" * 120, "source": "yahoo"}
    facts = {
        "name_zh": "很長的基金名稱" * 5,
        "dividend_paid": "1.5",
        "context": {"headlines": [news | {"published_at": taipei(FRIDAY, 1)}] * 3},
    }
    split = {"leans": ["buy", "buy", "sell", None], "facts": facts, "languages": ["zh-hant"]}
    symbols = [f"{9000 + n}" if n < in_taiwan else f"US{n}" for n in range(80)]
    for symbol in symbols:
        if symbol.isdigit():
            make_analysis(edition, symbol, card={"reason": "理" * 250}, **split)
        else:
            make_analysis(evening, symbol, **split)
            make_sheet(edition, symbol, **facts)
        hold(reader, symbol, Decimal("123456.78901234"), 12)

    mail = mail_for(edition, reader)

    assert len(mail.html.replace("\n", "\r\n").encode()) < 90_000
    assert sorted(card_order(mail.html)) == sorted(symbols)
    assert all(symbol in mail.text for symbol in symbols)
    assert "理" * 250 in mail.html
    assert mail.html.index("/reports/") < 5000
    assert link_to(mail.html, "/unsubscribe/") in mail.text


def test_a_batch_takes_the_same_queries_at_any_size(edition, yesterday):
    def queries(count):
        reports = []
        for number in range(count):
            symbol = f"9{count}{number:02}"
            make_analysis(yesterday, symbol)
            make_analysis(edition, symbol, confidence="0.55")
            reader = make_subscriber(f"reader{symbol}@example.com", holds=[symbol])
            reports.append(Report(edition=edition, subscriber_id=reader.pk))
        with CaptureQueriesContext(connection) as captured:
            Composer(edition).compose(reports)
        return len(captured)

    queries(1)
    assert queries(2) == queries(9)


def test_nobody_gets_anothers_holdings(edition):
    make_analysis(edition, "9901")
    make_analysis(edition, "9902")
    first, second = make_subscriber("a@example.com"), make_subscriber("b@example.com")
    hold(first, "9901", 7777)
    hold(first, "9902")
    hold(second, "9901", 1234)
    reports = [Report(edition=edition, subscriber=each) for each in (first, second)]
    mail = Composer(edition).compose(reports)[1]
    assert card_order(mail.html) == ["9901"]
    assert "1,234" in mail.html
    assert "7,777" not in mail.html + mail.text
    shared = storage._read_fragments(list(Fragment.objects.values_list("pk", flat=True)))
    assert not any(b"7,777" in each or b"/unsubscribe/" in each for each in shared.values())


@pytest.mark.parametrize("how", ["fail", "raise"])
@pytest.mark.parametrize("check", high_checks("report"))
def test_a_failed_audit_still_sends_every_holding(edition, check, how):
    make_analysis(edition)
    reader = make_subscriber(holds=["9901", "ALAX"], language="en")
    with force_check(check, how):
        report, mail = compose(edition, reader)
    assert card_order(mail.html) == ["9901", "ALAX"]
    assert "Buy · 3 of 3 seats answered" in mail.text
    assert link_to(mail.html, "/unsubscribe/") in mail.text
    assert unpack(report) == mail
    assert list(edition.findings.values_list("name", "subscriber_id")) == [(check, reader.pk)]


def test_a_broken_assembly_still_sends_every_holding_and_tells_the_admin(edition, monkeypatch):
    monkeypatch.setattr(Assembly, "body", lambda *args, **kwargs: 1 / 0)
    mail = compose(edition, make_subscriber(holds=["9901"], language="en"))[1]
    assert card_order(mail.html) == ["9901"]
    assert "this is a short one" in visible(mail.html)
    assert edition.findings.get().detail == "Assembly raised ZeroDivisionError."
    assert Flag.objects.get().cause == "plain_reports"


def test_a_preview_stores_nothing(edition):
    make_analysis(edition)
    reader = make_subscriber(holds=["9901"])
    with CaptureQueriesContext(connection) as captured:
        mail = Composer(edition).preview(reader)
    assert card_order(mail.html) == ["9901"]
    assert {query["sql"].split()[0] for query in captured} == {"SELECT"}


def test_a_report_comes_back_whatever_changes_later(edition, settings):
    make_analysis(edition)
    reader = make_subscriber(holds=["9901"])
    report, mail = compose(edition, reader)
    Card.objects.all().delete()
    edition.sheets.all().delete()
    reader.holdings.all().delete()
    settings.SECRET_KEY = "another"
    settings.TEMPLATES = []
    assert unpack(Report.objects.get(pk=report.pk)) == mail
    assert len(report.body) < 1500


def test_the_first_stored_format_stays_readable(db):
    sample = bytes.fromhex(
        "28b52ffd2419c900003c703e412073616d706c65206f662063617264732e3c2f703eeea6c1a1"
    )
    shared = bytes.fromhex(
        "28b52ffd24263101003c703e4120636172642074686174206d616e79207265616465727320736861"
        "72652e3c2f703ea7cbdef2"
    )
    body = bytes.fromhex(
        "0100010000002c6d0773bdedf784865aa46258465a8f5f28b52ffd243085000050e4bda0e5a5bd54"
        "6578740100d3a380a5e60c35"
    )
    primer = Primer.objects.create(language="en", created_at=taipei(FRIDAY, 7), body=sample)
    Fragment.objects.create(digest="6d0773bdedf784865aa46258465a8f5f", primer=primer, body=shared)
    mail = unpack(Report(subject="Subject", body=body))
    assert mail == Mail("Subject", "<p>A card that many readers share.</p>你好", "Text")


def test_a_batch_that_was_rolled_back_loses_no_fragment(edition, reader):
    composer, report = Composer(edition), Report(edition=edition, subscriber=reader)
    with transaction.atomic():
        composer.compose([report])
        transaction.set_rollback(True)
    [mail] = composer.compose([report])
    assert unpack(report) == mail


def test_workers_store_a_shared_card_once(edition):
    make_analysis(edition)
    compose(edition, make_subscriber("a@example.com", holds=["9901"]))
    stored = Fragment.objects.count()
    compose(edition, make_subscriber("b@example.com", holds=["9901"]))
    assert (Fragment.objects.count(), Primer.objects.count()) == (stored, 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda body: b"",
        lambda body: b"\x02" + body[1:],
        lambda body: body[:-9] + bytes([body[-9] ^ 1]) + body[-8:],
        lambda body: body[:7] + bytes(16) + body[23:],
    ],
    ids=["not composed", "later format", "flipped bit", "lost fragment"],
)
def test_a_damaged_report_is_refused_rather_than_shown_wrong(edition, reader, damage):
    report = compose(edition, reader)[0]
    report.body = damage(report.body)
    with pytest.raises(UnreadableMailError):
        unpack(report)


@pytest.mark.django_db
@given(st.text(), st.text(), st.lists(st.text(), max_size=4))
def test_any_mail_survives_packing(html, text, shared):
    mail = Mail("Subject", html + "".join(shared), text)
    fragments = storage.by_digest(each.encode() for each in shared)
    storage.Shelf().keep(fragments, "en")
    assert unpack(Report(subject="Subject", body=storage.pack(mail, fragments))) == mail
