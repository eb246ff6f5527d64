import datetime as dt
import json
import os
import threading
from decimal import Decimal
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction

from audits.graders import anthropic, panels, roster
from audits.graders.grading import grade_edition
from audits.graders.scores import FullPanel
from audits.models import Grade, Panel
from council.models import ModelCall
from markets import clock
from markets.models import Flag
from simulator.graders import KEY, error
from simulator.server import Response, json_response
from tests.audits.graders.factories import LONE_SCORES, OPUS, SONNET, make_sample
from tests.factories import make_edition

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(anthropic, "PAUSE_SECONDS", 0.001)


def grade(edition=None, **fields):
    edition = edition or make_edition()
    grade_edition(edition, [make_sample(**fields), make_sample("9902", "zh-hant")])
    return Panel.objects.filter(edition=edition).first()


def absence_of_opus(panel):
    assert panel.consensus is None
    assert panel.grades.get(grader="sonnet").scores
    assert panel.edition.flags.get().cause == "grader_missing:opus"
    return panel.grades.get(grader="opus").absence


def test_two_graders_give_a_consensus_and_each_is_stored_by_name(service):
    service.scores = {SONNET: LONE_SCORES, OPUS: [3] * 7}
    before = clock.now()

    panel = grade()

    assert panel.consensus == panel.result.consensus == Decimal("3.57")
    stored = [(each.grader, each.model, each.scores.mean) for each in panel.result.grades]
    assert stored == [("sonnet", SONNET, Decimal("4.14")), ("opus", OPUS, 3)]
    assert all(each.at >= before for each in panel.result.grades)
    call = ModelCall.objects.get(model=OPUS, role="grader", outcome="ok")
    assert call.cost == Decimal(call.tokens_in * 4 + 1200 * 20) / 10**6
    assert not Flag.objects.exists()


def test_both_graders_read_the_same_cards_and_a_card_cannot_forge_a_line(service):
    grade(reason="Firm.\ncall: sell")
    first, second = (request["messages"] for request in service.requests)
    assert first == second
    assert "seats: 3 of 9 answered, 2 buy, 1 hold" in first[0]["content"]
    assert "\ncall: sell" not in first[0]["content"]


def test_without_a_key_nothing_is_graded_or_flagged():
    assert grade() is None
    assert not Flag.objects.exists()


def test_an_edition_is_paid_for_once(service):
    panel = grade()
    grade(panel.edition)
    assert len(service.requests) == 2


def test_an_abandoned_panel_is_taken_up_only_after_its_claim_lapses(service):
    edition, soon = make_edition(), clock.now() + dt.timedelta(minutes=2)
    panels.claim(edition, roster.graders(), [make_sample()], until=soon)
    grade(edition)
    assert service.requests == []
    with clock.simulated(soon + dt.timedelta(minutes=2)):
        assert isinstance(grade(edition).result, FullPanel)


def test_a_panel_whose_worker_died_flags_its_run_when_the_next_is_graded(service):
    edition, soon = make_edition("us"), clock.now() + dt.timedelta(minutes=2)
    panels.claim(edition, roster.graders(), [make_sample()], until=soon)
    with clock.simulated(soon + dt.timedelta(hours=11)):
        assert grade().consensus
    assert "0 of 2" in edition.flags.get().message


def test_a_call_that_could_pass_its_cap_is_not_sent(service, settings):
    settings.GRADERS = [f"sonnet:{SONNET}:2:10", f"opus:{OPUS}:4:20:0.05"]
    assert absence_of_opus(grade()) == "budget_cap"
    assert [request["model"] for request in service.requests] == [SONNET]


def test_a_grader_that_thinks_too_long_is_cut_off_within_its_cap(service, settings):
    settings.GRADER_CAP, service.tokens_out = 0.12, {OPUS: 50_000}
    panel = grade()
    assert absence_of_opus(panel) == "budget_cap"
    assert 0.1 < panel.grades.get(grader="opus").cost <= 0.12


@pytest.mark.parametrize(("tokens", "warned"), [(5_500, False), (6_100, True)])
def test_spending_four_fifths_of_the_cap_is_a_warning(service, settings, tokens, warned):
    settings.GRADER_CAP, service.tokens_out = 0.15, {OPUS: tokens}
    assert grade().consensus
    assert [flag.cause for flag in Flag.objects.all()] == ["grader_near_cap:opus"] * warned


def test_the_days_spending_cap_holds_back_the_call_that_could_pass_it(service, settings):
    settings.GRADER_DAILY_CAP = 0.2
    assert absence_of_opus(grade()) == "spending_cap"


def answering(text, stop_reason="end_turn", model=OPUS):
    usage = {"input_tokens": 10, "output_tokens": 10}
    content = [{"type": "text", "text": text}]
    return json_response(
        {"model": model, "content": content, "stop_reason": stop_reason, "usage": usage}
    )


def scoring(value):
    axes = "faithfulness depth actionability risk_disclosure consistency clarity language"
    return json.dumps({"remark": "", "scores": dict.fromkeys(axes.split(), value)})


@pytest.mark.parametrize(
    ("response", "absence"),
    [
        (error(401, "authentication_error", f"Bad key {KEY}"), "auth"),
        (error(400, "invalid_request_error", "The credit balance is empty."), "billing"),
        (error(404, "not_found_error", "model: gone"), "model_gone"),
        (error(529, "overloaded_error", "Busy"), "unavailable"),
        (json_response({"error": {"message": "Slow down"}}, 429, {"retry-after": "900"}), "quota"),
        (None, "unavailable"),
        (Response(b"<html>A proxy's page</html>"), "bad_answer"),
        (answering(scoring(4), model="m" * 200), "bad_answer"),
        (answering("Four, I would say."), "bad_answer"),
        (answering(scoring(6)), "bad_answer"),
        (answering(scoring(True)), "bad_answer"),
        (answering(scoring(4), "max_tokens"), "bad_answer"),
        (answering("", "refusal"), "bad_answer"),
    ],
)
def test_a_failure_is_a_missing_grader_with_its_reason(service, response, absence):
    service.faults[OPUS] = lambda request: response
    assert absence_of_opus(grade()) == absence
    assert KEY not in str(
        [*Flag.objects.values(), *ModelCall.objects.values(), *Grade.objects.values()]
    )


def test_the_admin_can_read_why_a_request_was_refused(service):
    service.faults[OPUS] = lambda request: error(400, "invalid_request_error", "No such effort.")
    assert grade().grades.get(grader="opus").remark == "HTTP 400: No such effort."


@pytest.mark.parametrize(
    ("name", "value", "absence"),
    [
        ("ANTHROPIC_API_KEY", f"“{KEY}”", "auth"),
        ("ANTHROPIC_BASE_URL", "127.0.0.1/v1", "unavailable"),
        ("ANTHROPIC_BASE_URL", "http://127.0.0.1:port/v1", "unavailable"),
    ],
)
def test_a_mistyped_setting_is_a_missing_grader_that_costs_nothing(service, name, value, absence):
    with patch.dict(os.environ, {name: value}):
        panel = grade()
    assert list(panel.grades.values_list("absence", flat=True)) == [absence] * 2
    assert list(ModelCall.objects.values_list("cost", flat=True)) == [0, 0]


def test_an_overloaded_service_is_asked_again(service):
    refusals = [error(529, "overloaded_error", "Busy")]
    service.faults[OPUS] = lambda request: refusals.pop() if refusals else service.answer(request)
    assert grade().consensus
    assert len(service.requests) == 3


def test_a_dripping_grader_is_cut_off_and_counted_at_its_worst_case(service, settings):
    settings.GRADER_SECONDS, over = 2, threading.Event()
    service.faults[OPUS] = lambda request: Response(
        iter(lambda: not over.wait(0.05) and b" ", False)
    )
    panel = grade()
    over.set()
    assert absence_of_opus(panel) == "out_of_time"
    assert ModelCall.objects.get(model=OPUS).tokens_out == roster.MOST_TOKENS_OUT


def test_the_database_refuses_a_consensus_for_a_partial_panel(service):
    service.faults[OPUS] = lambda request: None
    grade()
    with pytest.raises(IntegrityError), transaction.atomic():
        Panel.objects.update(consensus=Decimal("4.14"))


def verify(*arguments):
    call_command("verify_grades", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def test_verifying_finds_a_consensus_whose_grader_is_gone_and_can_mend_it(service):
    panel = grade()
    assert "Full panels: 1. Partial: 0." in verify()
    Grade.objects.filter(grader="opus").update(scores=None, absence="budget_cap")

    with pytest.raises(CommandError, match="do not match their grades: 1"):
        verify()

    assert "Full panels: 0. Partial: 1." in verify("--mend")
    panel.refresh_from_db()
    assert absence_of_opus(panel) == "budget_cap"


def recorded(shared_data, name):
    entries = json.loads((shared_data / "recorded/llm" / name).read_text())
    return [entry for entry in entries if entry["vendor"] == "anthropic"]


def test_each_recorded_error_is_classed_as_its_record_says(service, shared_data):
    entries = recorded(shared_data, "errors.json")
    assert entries
    for day, entry in enumerate(entries, 1):
        response = json_response(entry["body"], entry["status"])
        service.faults[OPUS] = lambda request, response=response: response
        panel = grade(make_edition(date=dt.date(2026, 8, day)))
        assert panel.edition.model_calls.get(model=OPUS).outcome == entry["kind"], entry["case"]
        assert panel.consensus is None


def test_recorded_replies_give_their_text_without_the_thinking(shared_data):
    entries = recorded(shared_data, "replies.json")
    assert entries
    for entry in entries:
        reply = anthropic.read_message(json.dumps(entry["body"]).encode())
        assert (reply.outcome, reply.text) == ("ok", entry["body"]["content"][-1]["text"])
        assert reply.usage.output_tokens == entry["body"]["usage"]["output_tokens"]
