"""Whole editions on days when vendors fail."""

from random import Random

import pytest
from django.utils import translation
from selectolax.lexbor import LexborHTMLParser

from audits.models import Finding
from council.probes import write_roster
from council.roster import roster_path
from markets import clock
from markets.models import Instrument
from portfolios.models import Subscriber
from reports import labels
from reports.editions import timing
from simulator.vendors import Fault, simulated_vendors
from simulator.vendors.service import CLOUD, LOCAL
from simulator.workload import THURSDAY, readership, run_live
from tests.reports.driving import html_of, outbox_mails

pytestmark = pytest.mark.django_db(transaction=True)
SPEED = 25


@pytest.fixture
def vendors():
    with readership(tw=6, us=0, subscribers=2, holdings=9), simulated_vendors() as served:
        yield served


def mailed_cards():
    """Return the symbol and the text of each card, having seen that every holding has one."""
    mails, cards = {mail["To"]: mail for mail in outbox_mails()}, []
    assert len(outbox_mails()) == len(mails) == Subscriber.objects.count()
    for subscriber in Subscriber.objects.all():
        nodes = LexborHTMLParser(html_of(mails[subscriber.email])).css("[data-symbol]")
        own = [(node.attributes["data-symbol"], node.text()) for node in nodes]
        held = subscriber.holdings.values_list("instrument__symbol", flat=True)
        assert set(held) <= {symbol for symbol, _ in own}
        cards += own
    return cards


def assert_on_time_and_labelled(run, label):
    assert run.seconds <= 600
    assert all(label in text for _, text in mailed_cards())


def test_a_good_day_has_all_nine_seats_and_no_flag(vendors):
    run = run_live(vendors, "tw", speed=SPEED)
    assert_on_time_and_labelled(run, "9 席全數回覆")
    assert {card.author for card in run.cards} == {"writer"}
    assert (run.flags, run.rate_limited) == (set(), 0)


def test_a_judge_overrules_the_seats_only_with_a_reason_that_passes_the_audit(vendors):
    sound, invented = Instrument.objects.filter(holdings__isnull=False).distinct()[:2]
    reasons = {invented.symbol: "下方支撐在 8765.5 元，宜先觀望。"}

    def rewrite(role, model, symbol, answer):
        if role == "judge":
            reason = reasons.get(symbol, answer["agreement"])
            return answer | {"ruling": "wait", "wait_reason": reason}
        return answer | {"lean": "hold"} if role == "seat" else answer

    vendors.rewrite = rewrite
    run = run_live(vendors, "tw", speed=SPEED)

    actions = {card.sheet.facts.symbol: card.action for card in run.cards}
    assert (actions[sound.symbol], actions[invented.symbol]) == ("wait", "hold")
    assert Finding.objects.blocking().filter(role="judge", draft=reasons[invented.symbol]).exists()


def test_one_vendor_hangs(vendors):
    vendors.fail("gemini", Fault.HANG)
    run = run_live(vendors, "tw", speed=SPEED)
    assert_on_time_and_labelled(run, "部分席次：9 席中 7 席回覆")
    assert {card.author for card in run.cards} == {"writer"}


def test_every_cloud_vendor_answers_429(vendors):
    for vendor in CLOUD:
        vendors.fail(vendor, Fault.RATE_LIMIT)
    run = run_live(vendors, "tw", speed=SPEED)
    assert_on_time_and_labelled(run, "僅單一模型")
    assert {card.model for card in run.cards} == {"qwen2.5:14b"}
    assert "council_short" in run.flags


def test_everything_is_down(vendors):
    for vendor in (*CLOUD, LOCAL):
        vendors.fail(vendor, Fault.DOWN)
    run = run_live(vendors, "tw", speed=SPEED)
    assert_on_time_and_labelled(run, "僅依規則")
    assert {card.action for card in run.cards} == {""}


def test_a_402_costs_one_call_and_one_seat(vendors):
    vendors.fail("cerebras", Fault.PAYMENT)
    run = run_live(vendors, "tw", speed=SPEED)
    assert_on_time_and_labelled(run, "9 席中 8 席回覆")
    assert [request.status for request in run.requests if request.vendor == "cerebras"] == [402]
    assert run.absences("cerebras") == {"billing"}


def test_a_spent_daily_quota_is_not_backed_off_from(vendors):
    vendors.fail("gemini", Fault.DAY_LIMIT)
    run = run_live(vendors, "tw", speed=SPEED)
    assert_on_time_and_labelled(run, "9 席中 7 席回覆")
    refused = [request.model for request in run.requests if request.status == 429]
    assert len(refused) == len(set(refused))
    assert {card.model for card in run.cards} == {"openai/gpt-oss-120b"}


def test_a_council_that_could_spend_the_whole_day_leaves_the_writer_its_share(vendors):
    roster_path().write_text(
        'seats = ["groq-writer", "gemini-lite", "openai"]\nwriters = ["groq-writer"]\n'
        "[models.groq-writer]\nwriter_share = 0.8\nlimits.tokens_per_day = 7000\n"
    )
    run = run_live(vendors, "tw", speed=SPEED)
    assert_on_time_and_labelled(run, "席")
    assert run.absences("groq-writer") == {"", "quota"}
    assert {card.model for card in run.cards} == {"openai/gpt-oss-120b"}
    assert run.rate_limited == 0


def test_the_slowest_two_free_keys_cover_a_hundred_instruments():
    """The benchmark runs every pair."""
    size = {"tw": 100, "us": 0, "subscribers": 10, "holdings": 100}
    with readership(**size), simulated_vendors(only=["groq", "cloudflare"]) as vendors:
        with clock.simulated(timing.starts_at("us", THURSDAY)):
            write_roster()
        run = run_live(vendors, "tw", speed=10)
    assert run.seconds <= 600
    assert len(run.cards) == 100
    assert {card.author for card in run.cards} == {"writer"}
    assert run.bases.keys() <= {"full", "partial"}
    assert (run.flags, run.rate_limited) == (set(), 0)


@pytest.mark.parametrize("seed", range(10))
def test_whatever_fails_every_report_is_sent_and_its_labels_match_the_rows(vendors, seed):
    dice, names = Random(seed), (*CLOUD, LOCAL)
    seats = ["gemini-lite", "groq", "local", "cloudflare-llama", "openrouter", "openai"]
    roster_path().write_text(
        "".join(f"[vendors.{name}]\ntimeout = 60\n" for name in names)
        + "".join(f"[models.{seat}]\nbatch = {dice.randint(2, 6)}\n" for seat in seats)
    )
    for vendor in dice.sample(names, dice.choice([2, 5, 7, 7])):
        fault = dice.choice(list(Fault))
        vendors.fail(vendor, fault, after=dice.choice([0, 0, 1]), times=dice.choice([1, 99, 99]))

    run = run_live(vendors, "tw", minutes=45, speed=60)

    expected = {}
    for card in run.cards:
        verdict, rows = card.sheet.verdict, card.sheet.answers.all()
        answered = sum(bool(row.lean) for row in rows)
        voices = answered or int(verdict.stand_in is not None)
        basis = {0: "rules_only", 1: "single", 9: "full"}.get(voices, "partial")
        assert (len(rows), verdict.answered, verdict.basis) == (9, answered, basis)
        assert card.basis in (basis, "rules_only")
        with translation.override("zh-hant"):
            label = labels.basis_label(card.basis, answered=answered, roster_size=9)
        expected[card.sheet.facts.symbol] = label
    assert all(expected[symbol] in text for symbol, text in mailed_cards())
    assert not any(flag.startswith("council_error") for flag in run.flags)
