"""What readers and the admin get when the audit finds fault, or is itself at fault."""

import shutil
from collections import Counter

import pytest
from django.db import transaction

from audits.models import DepthReading, Finding
from council.models import Call, Verdict
from markets import clock
from markets.models import Edition, Flag
from portfolios.models import Subscriber
from reports.editions.running import run_edition
from reports.models import Card, Transcript
from simulator.server import Response, serve
from tests.audits.forcing import force_check, high_checks
from tests.factories import FRIDAY, taipei
from tests.reports.driving import (
    html_of,
    outbox_mails,
    symbols_held_by,
    symbols_on_cards,
    text_of,
    tick_and_work,
)

INVENTED = {"zh": "下方支撐在 8765.5 元。", "en": " Firm support lies at 8765.5."}


def morning():
    with clock.simulated(taipei(FRIDAY, 7)):
        tick_and_work()


def is_english(text):
    return sum(map(str.isascii, text)) > 0.85 * len(text)


def spoil_writer(vendors, change, *, symbols=None, times=99):
    """Change the writer's first `times` reasons in each language."""
    seen = Counter()

    def rewrite(role, model, symbol, answer):
        if role != "writer" or (symbols and symbol not in symbols):
            return answer
        key = symbol, is_english(answer["reason"])
        seen[key] += 1
        return answer | {"reason": change(answer["reason"])} if seen[key] <= times else answer

    vendors.rewrite = rewrite


def invent_a_price(reason):
    return reason + INVENTED["en" if is_english(reason) else "zh"]


def times_written(vendors):
    return Counter(s for entry in vendors.log if entry.role == "writer" for s in entry.symbols)


def systemic_flags():
    return Flag.objects.filter(cause__startswith="systemic:", urgent=True)


def test_one_card_that_its_rewrite_cures_alerts_nobody(market, vendors, settings):
    shared = market.tw[1].symbol
    Subscriber.objects.update(language="zh-hant")
    spoil_writer(vendors, invent_a_price, symbols=[shared], times=1)

    morning()

    assert [symbol for symbol, count in times_written(vendors).items() if count > 1] == [shared]
    assert {card.basis for card in Card.objects.all()} == {"full"}
    assert "8765.5" in Finding.objects.blocking().filter(role="reason").first().draft
    assert not systemic_flags().exists()


def test_a_card_that_fails_twice_is_built_by_code_and_the_admin_hears_once(
    market, vendors, admin, mailoutbox, settings
):
    shared = market.tw[1]
    spoil_writer(vendors, invent_a_price, symbols=[shared.symbol])
    posts = []

    with serve(lambda request: posts.append(request) or Response()) as settings.ALERT_WEBHOOK_URL:
        morning()
        morning()

    cards = Card.objects.filter(sheet__instrument=shared)
    assert {(card.basis, card.action, card.withheld) for card in cards} == {
        ("rules_only", "", True)
    }
    assert Verdict.objects.get(sheet__instrument=shared).basis == "full"
    assert not Call.objects.filter(sheet__instrument=shared).exists()
    assert not any("8765" in html_of(mail) + text_of(mail) for mail in outbox_mails())
    assert ["failed for 3 subscribers" in mail.body for mail in mailoutbox] == [True]
    assert ["failed for 3 subscribers" in post.json()["text"] for post in posts] == [True]


def test_a_seats_invented_price_reaches_neither_the_writer_nor_a_reader(market, vendors):
    def rewrite(role, model, symbol, answer):
        return answer | {"thesis": INVENTED["zh"]} if role == "seat" and "gpt" in model else answer

    vendors.rewrite = rewrite

    morning()

    assert Finding.objects.blocking().filter(role="thesis").exists()
    assert "8765" not in str(list(Transcript.objects.values_list("seats")))
    assert {card.basis for card in Card.objects.all()} == {"full"}


def test_a_model_that_is_mostly_wrong_loses_the_texts_that_passed_too(market, vendors):
    def rewrite(role, model, symbol, answer):
        if role == "seat" and model == "gpt-6-luna" and symbol != market.tw[0].symbol:
            return answer | {"thesis": INVENTED["zh"], "key_risk": INVENTED["zh"]}
        return answer

    vendors.rewrite = rewrite

    morning()

    for transcript in Transcript.objects.all():
        assert (len(transcript.seats), "openai" in transcript.seats) == (8, False)
    assert Finding.objects.filter(name="discredited_model").count() == 2
    assert {card.basis for card in Card.objects.all()} == {"full"}


def test_wrong_css_classes_cost_no_reader_the_analysis(market, vendors):
    spoil_writer(vendors, lambda reason: f'<span class="keys"><p class="card">{reason}</p></span>')

    morning()

    assert {(card.basis, card.author) for card in Card.objects.all()} == {("full", "writer")}
    assert max(times_written(vendors).values()) == 2, "once per language, and no rewrite"
    assert not any('"keys"' in html_of(mail) for mail in outbox_mails())
    assert not Flag.objects.filter(urgent=True).exists()


def test_a_depth_collapse_is_alerted_and_written_again(market, vendors, admin, mailoutbox):
    def first_sentence(reason):
        return reason if is_english(reason) else reason.split("。")[0] + "。"

    spoil_writer(vendors, first_sentence, times=1)

    morning()

    assert ["under the minimum of 80" in mail.body for mail in mailoutbox] == [True]
    assert DepthReading.objects.get(language="zh-hant").median_length >= 80
    assert {card.basis for card in Card.objects.all()} == {"full"}


def test_one_reason_on_every_card_stays_on_one_at_most(market, vendors):
    same = "走勢仍待確認，收盤價與月線的相對位置是接下來的觀察重點，量能變化也需要一併留意。"
    spoil_writer(vendors, lambda reason: reason if is_english(reason) else same)

    morning()

    assert Card.objects.filter(reason=same).count() <= 1
    assert len(outbox_mails()) == 3


@pytest.mark.parametrize("how", ["fail", "raise"])
def test_whichever_check_fails_on_everything_every_reader_gets_every_holding(
    market, vendors, how, home
):
    for name in high_checks():
        vendors.log.clear()
        with transaction.atomic(), force_check(name, how), clock.simulated(taipei(FRIDAY, 7)):
            edition = run_edition("tw", offline=True)

            assert edition.state == Edition.State.DONE, name
            assert edition.finished_at <= taipei(FRIDAY, 7, 10), name
            assert edition.findings.filter(name=name).exists(), name
            assert max(times_written(vendors).values()) <= 4, f"{name}: two drafts a language"
            assert len(outbox_mails()) == 3, name
            for mail in outbox_mails():
                assert symbols_on_cards(html_of(mail)) == symbols_held_by(mail["To"]), name
            transaction.set_rollback(True)
        shutil.rmtree(home / "outbox")
