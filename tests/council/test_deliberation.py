import json
from collections import Counter
from datetime import timedelta

import pytest
from django.db import OperationalError

from council.line import Line
from council.models import ModelCall, SeatAnswer, Verdict
from council.roster import roster_path
from markets import clock
from markets.models import Edition, Flag
from simulator.server import json_response, serve
from simulator.vendors import Fault
from simulator.vendors.service import CLOUD, LOCAL
from tests.council.sittings import MORNING, make_sheets, seat_roster, sit
from tests.factories import make_edition

LITE, JUDGE = "gemini-3.1-flash-lite", "gemini-3.5-flash-lite"


def seats_by_rank(verdicts):
    return [verdict.answered for verdict in verdicts]


def answer_with(vendors, role, **fields):
    vendors.rewrite = lambda asked, _model, _symbol, answer: (
        answer | (fields if asked == role else {})
    )


def test_nine_seats_give_a_full_council_with_a_row_each_and_a_judge(vendors):
    sheets = make_sheets(12)
    verdicts = sit(sheets)
    assert {(v.basis, v.answered, v.judge_model) for v in verdicts} == {("full", 9, JUDGE)}
    assert SeatAnswer.objects.count() == 9 * 12
    assert SeatAnswer.objects.get(sheet=sheets[0], seat="gemini-lite").model == LITE
    calls = ModelCall.objects.all()
    assert sum(c.tokens_in + c.tokens_out for c in calls) == sum(r.tokens for r in vendors.log)
    assert Edition.objects.get().simulated
    assert not Flag.objects.exists()


def test_with_nothing_configured_every_verdict_is_rules_only_and_the_run_is_flagged(db):
    verdicts = sit(make_sheets(3))
    assert {(v.basis, v.action, v.roster_size) for v in verdicts} == {("rules_only", "", 9)}
    assert not ModelCall.objects.exists()
    assert "groq (no key)" in Flag.objects.get(cause="council_short").message


def from_schema(schema):
    if "properties" in schema:
        return {name: from_schema(field) for name, field in schema["properties"].items()}
    return schema.get("enum", ["Some text."])[0]


def point_all_vendors_at(url, monkeypatch):
    for vendor in map(str.upper, (*CLOUD, LOCAL)):
        monkeypatch.setenv(f"{vendor}_BASE_URL", url)
        monkeypatch.setenv(f"{vendor}_API_KEY", "e")


def completion(answers):
    return json_response({"choices": [{"message": {"content": json.dumps(answers)}}]})


def test_the_default_nine_work_on_a_server_that_knows_only_the_schema(db, monkeypatch):
    def server(request):
        return completion(from_schema(request.json()["response_format"]["json_schema"]["schema"]))

    with serve(server) as url:
        point_all_vendors_at(url, monkeypatch)
        verdicts = sit(make_sheets(3))
    assert {(v.basis, v.action, v.agreement) for v in verdicts} == {("full", "buy", "Some text.")}
    assert not Edition.objects.get().simulated


def test_a_server_that_refuses_options_is_asked_again_without_them(db, monkeypatch):
    def server(request):
        for option in request.json().keys() & {"response_format", "reasoning_effort"}:
            return json_response({"error": {"message": f"Unknown parameter: {option}"}}, 400)
        assert '"conviction"' in request.json()["messages"][0]["content"]
        return completion(
            {"9001": {"lean": "hold", "conviction": 2, "thesis": "T", "key_risk": ""}}
        )

    seat_roster(["gemini-lite"])
    with serve(server) as url:
        point_all_vendors_at(url, monkeypatch)
        (verdict,) = sit(make_sheets(1))
    assert (verdict.basis, verdict.action, verdict.answered) == ("single", "hold", 1)


@pytest.mark.parametrize(
    ("error", "sizes"),
    [
        ({"message": "Request contains an invalid argument."}, [4, 2, 2]),
        ({"message": "AiError: JSON Mode couldn't be met"}, [4, 2, 2]),
        ({"message": "Failed to generate JSON.", "code": "json_validate_failed"}, [4, 2, 2]),
        ({"message": "Thinking level is not supported for this model."}, [4, 4]),
        ({"message": "Provider returned error", "metadata": {"raw": "No thinking here"}}, [4, 4]),
    ],
)
def test_a_refusal_that_is_not_about_the_schema_keeps_the_schema(db, monkeypatch, error, sizes):
    asked = []

    def server(request):
        schema = request.json()["response_format"]["json_schema"]["schema"]
        asked.append(len(schema["required"]))
        if len(asked) == 1:
            return json_response({"error": error}, 400)
        return completion(from_schema(schema))

    seat_roster(["gemini-lite"])
    with serve(server) as url, clock.simulated(MORNING, speed=10):
        point_all_vendors_at(url, monkeypatch)
        assert seats_by_rank(sit(make_sheets(4))) == [1, 1, 1, 1]
    assert asked == sizes


@pytest.mark.parametrize(
    ("status", "body", "is_charged"),
    [
        (200, {"choices": [{"message": {"refusal": "No."}}]}, True),
        (400, {"error": {"code": "json_validate_failed"}}, True),
        (401, {"error": {"message": "Unknown key."}}, False),
    ],
)
def test_work_that_gave_no_answer_still_counts_against_the_spending_cap(
    db, monkeypatch, status, body, is_charged
):
    seat_roster(["openai"])
    with serve(lambda _: json_response(body, status)) as url:
        point_all_vendors_at(url, monkeypatch)
        sit(make_sheets(1))
    assert {call.cost > 0 for call in ModelCall.objects.all()} == {is_charged}


@pytest.mark.parametrize(
    ("fault", "sizes"),
    [
        (Fault.CHATTY, [6]),
        (Fault.FORGETFUL, [6, 1]),
        (Fault.CUT_OFF, [6, 2]),
        (Fault.TOO_LARGE, [6, 3, 3]),
    ],
)
def test_only_what_a_damaged_batch_lacks_is_asked_again(vendors, fault, sizes):
    seat_roster(["gemini-lite", "openai"])
    vendors.rewrite = lambda *given: (
        given[-1] | {"thesis": "Same length.", "key_risk": "", "lean": "buy"}
    )
    vendors.fail(LITE, fault, times=1)
    assert {verdict.basis for verdict in sit(make_sheets(6))} == {"full"}
    assert [len(request.symbols) for request in vendors.log if request.model == LITE] == sizes


def test_an_answer_that_the_vendor_itself_rejects_is_asked_again_with_more_room(db, monkeypatch):
    caps = []

    def server(request):
        caps.append(request.json()["max_completion_tokens"])
        if len(caps) == 1:
            error = {"message": "It does not fit the schema.", "code": "json_validate_failed"}
            return json_response({"error": error}, 400)
        return completion(from_schema(request.json()["response_format"]["json_schema"]["schema"]))

    seat_roster(["groq"])
    with serve(server) as url:
        point_all_vendors_at(url, monkeypatch)
        assert sit(make_sheets(1))[0].answered == 1
    assert caps[1] > caps[0]


def test_one_instrument_that_a_seat_cannot_answer_costs_no_other(vendors):
    seat_roster(["gemini-lite", "openai"], batch=3)
    vendors.rewrite = lambda _, model, symbol, good: (
        {} if (model, symbol) == (LITE, "9002") else good
    )
    assert seats_by_rank(sit(make_sheets(7))) == [2, 1, 2, 2, 2, 2, 2]


@pytest.mark.parametrize("fault", [Fault.HANG, Fault.DRIP])
def test_a_hung_or_dripping_seat_is_cut_off_and_leaves_time_for_the_judge(vendors, fault):
    seat_roster(["gemini-lite", "cerebras", "openai"], judges=["gemini-judge"])
    vendors.fail("cerebras", fault)
    sheets = make_sheets(2)
    with clock.simulated(clock.now()):
        deadline = clock.now() + timedelta(seconds=3)
        verdicts = sit(sheets, seconds=3)
    assert all(v.attendance.missing == {"cerebras": "out_of_time"} for v in verdicts)
    assert ModelCall.objects.get(role="judge").started_at < deadline


@pytest.mark.parametrize(
    ("ruling", "reason", "action"),
    [("wait", "Volume is thin.", "wait"), ("wait", "", "buy"), ("keep", "Just so.", "buy")],
)
def test_the_judge_can_move_the_action_to_wait_only_with_a_reason(vendors, ruling, reason, action):
    seat_roster(["gemini-lite", "openai"], judges=["gemini-judge"])
    vendors.rewrite = lambda *given: (
        given[-1] | {"lean": "buy", "ruling": ruling, "wait_reason": reason}
    )
    (verdict,) = sit(make_sheets(1))
    assert (verdict.action, verdict.backers) == (action, 2 * (action == "buy"))
    assert bool(verdict.wait_reason) == (action == "wait")


def test_a_verdict_stands_without_a_judge_and_says_why_it_has_none(vendors):
    seat_roster(["cerebras", "openai"], judges=["gemini-judge"])
    vendors.fail("gemini", Fault.DAY_LIMIT)
    (verdict,) = sit(make_sheets(1))
    assert (verdict.basis, verdict.judge_model, verdict.judge_absence) == ("full", "", "quota")


def test_the_writer_stands_in_inside_the_frame_when_no_seat_answers(vendors):
    seat_roster(["cerebras", "openai"], writers=["gemini-writer"], judges=["gemini-judge"])
    vendors.fail("cerebras", Fault.PAYMENT)
    vendors.fail("openai", Fault.PAYMENT)
    answer_with(vendors, "seat", lean="sell")
    sit(make_sheets(1))
    verdict = Verdict.objects.get()
    assert (verdict.basis, verdict.answered, verdict.action) == ("single", 0, "wait")
    assert verdict.attendance.voices[0].seat == "gemini-3.8-flash"
    assert "judge" not in {request.role for request in vendors.log}


def test_a_resumed_edition_pays_only_for_what_is_missing(vendors):
    seat_roster(["gemini-lite", "openai"])
    sheets = make_sheets(4)
    sit(sheets)
    Verdict.objects.filter(sheet__in=sheets[2:]).delete()
    SeatAnswer.objects.filter(sheet=sheets[3], seat="openai").delete()
    vendors.log.clear()
    seat_roster(["gemini-lite", "openai", "cerebras"])

    verdicts = sit(sheets)
    assert [(r.vendor, r.symbols) for r in vendors.log] == [("openai", ["9004"])]
    assert Counter((v.basis, v.roster_size) for v in verdicts) == {("full", 2): 4}


def test_a_change_in_the_seats_that_answer_is_flagged(vendors):
    seat_roster(["gemini-lite", "cerebras", "openai"])
    sit(make_sheets(1))
    vendors.fail("openai", Fault.PAYMENT)
    sit(make_sheets(1, make_edition("us")))
    assert "openai stopped (billing)" in Flag.objects.get(cause="seats_changed").message


def test_a_fault_in_our_own_code_costs_one_seat_and_raises_a_flag(vendors, monkeypatch):
    seat_roster(["gemini-lite", "cerebras", "openai"])
    send = Line.send
    monkeypatch.setattr(
        Line, "send", lambda line, *a, **k: 1 / 0 if line.model.id == LITE else send(line, *a, **k)
    )
    assert sit(make_sheets(1))[0].attendance.missing == {"gemini-lite": "error"}
    assert "ZeroDivisionError" in Flag.objects.get().message


def test_a_lost_database_is_no_absence_so_the_edition_can_resume(vendors, monkeypatch):
    def lose(*args, **kwargs):
        raise OperationalError

    monkeypatch.setattr(Line, "stored_trip", lose)
    with pytest.raises(OperationalError):
        sit(make_sheets(1))
    assert not SeatAnswer.objects.exists()


def test_a_roster_broken_while_the_service_runs_asks_nobody_and_alerts(vendors):
    roster_path().write_text("seats = [")
    assert sit(make_sheets(1))[0].basis == "rules_only"
    assert not vendors.log
    assert Flag.objects.get(cause="roster_invalid").urgent
