import datetime as dt
from collections import Counter

import httpx
import pytest

from audits import depth
from audits.review import Auditor
from council import rules
from council.prompts import describe
from markets import calendars, clock
from markets.sheets import build_sheets
from markets.terms import Action
from simulator.market import populate
from simulator.vendors import answering, simulated_vendors
from tests.factories import FRIDAY, make_facts, taipei

MODELS = [f"model-{number}" for number in range(9)]


def request_for(model, blocks, fields, language="en", **options):
    one = {"properties": dict.fromkeys(fields)}
    return {
        "model": model,
        "messages": [
            {"content": f"language: {language}"},
            {"content": "\n\n".join(blocks.values())},
        ],
        "response_format": {"json_schema": {"schema": {"properties": dict.fromkeys(blocks, one)}}},
        "max_tokens": 100,
        **options,
    }


def post(vendors, vendor, model, **options):
    body = request_for(model, {"9901": describe(make_facts(), "en")}, ["lean"], **options)
    url = vendors.environment[f"{vendor.upper()}_BASE_URL"]
    return httpx.post(f"{url}/chat/completions", json=body)


@pytest.fixture
def sheets(db):
    market = populate(20, 20, FRIDAY, 260)
    known_at = calendars.delivery_time("tw", FRIDAY)
    built = build_sheets(market.instruments, market="tw", date=FRIDAY, known_at=known_at)
    return [facts for facts in built.values() if facts.can_carry_call]


def test_gemini_allows_five_requests_a_minute_and_twenty_a_day():
    statuses = []
    with simulated_vendors() as vendors:
        for minute in range(4):
            with clock.simulated(taipei(FRIDAY, 6, minute * 2)):
                replies = [post(vendors, "gemini", "gemini-3.5-flash") for _ in range(6)]
            statuses += [reply.status_code for reply in replies]
        with clock.simulated(taipei(FRIDAY, 14, 59)):
            assert "PerDay" in post(vendors, "gemini", "gemini-3.5-flash").text
        with clock.simulated(taipei(FRIDAY, 15)):
            assert post(vendors, "gemini", "gemini-3.5-flash").is_success
    assert statuses == [200, 200, 200, 200, 200, 429] * 4


def test_groq_counts_the_requested_cap():
    with simulated_vendors() as vendors:
        assert post(vendors, "groq", "openai/gpt-oss-20b", max_tokens=8000).status_code == 413


def test_a_local_opinion_is_sixty_tokens_and_takes_two_and_a_half_seconds():
    with simulated_vendors(latency=True) as vendors, clock.simulated(taipei(FRIDAY, 6), speed=5):
        usage = post(vendors, "ollama", "qwen2.5:14b").json()["usage"]
        assert clock.now() - vendors.log[0].at >= dt.timedelta(seconds=2.5)
    assert usage["completion_tokens"] == 60


def test_seats_read_the_facts_and_really_disagree(sheets):
    blocks = {facts.symbol: describe(facts, "en") for facts in sheets}
    votes = [answering.answer(request_for(model, blocks, ["lean"])) for model in MODELS]
    leans = {symbol: [Action(vote[symbol]["lean"]) for vote in votes] for symbol in blocks}
    assert {rules.dissent(each) for each in leans.values()} == {0, 1, 2}
    tally = Counter((facts.structure, lean) for facts in sheets for lean in leans[facts.symbol])
    assert tally["up", "buy"] > 5 * tally["up", "sell"]
    assert tally["down", "sell"] > 5 * tally["down", "buy"]


@pytest.mark.parametrize("language", ["zh-hant", "en"])
def test_all_prose_passes_the_audit_and_the_depth_rule(sheets, language):
    auditor, reasons, stopped = Auditor.load(), [], []
    roles = {
        **{name: name for name in ("thesis", "key_risk", "reason", "risk")},
        **{name: name for name in ("case_to_buy", "case_to_sell")},
        **dict.fromkeys(("agreement", "disagreement"), "judge"),
    }
    for facts in sheets:
        for call in {facts.rule_action, Action.HOLD}:
            block = f"{describe(facts, language)}\ncall: {call}\ndissent: 2\nbuy 3: a\nsell 3: b"
            request = request_for(call, {facts.symbol: block}, ["lean", *roles], language)
            answer = answering.answer(request)[facts.symbol]
            reasons.append(answer["reason"])
            for name, role in roles.items():
                action = Action(answer["lean"]) if role in ("thesis", "key_risk") else call
                review = auditor.review_text(
                    answer[name], role=role, facts=facts, language=language, action=action
                )
                stopped += [(fault.check, fault.detail, answer[name]) for fault in review.blocking]
    assert stopped == []
    assert not any(depth.is_thin(reason, language) for reason in reasons)
