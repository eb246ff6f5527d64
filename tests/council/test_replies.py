import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from council.opinions import Opinion
from council.vendors.failures import classify
from council.vendors.replies import Completion, read_answers
from simulator.vendors import Fault
from simulator.vendors.errors import error_response
from simulator.vendors.service import CLOUD

OPINION = {"lean": "buy", "conviction": 4, "thesis": "Above MA20.", "key_risk": "Demand fades."}
BATCH = json.dumps({"9901": OPINION, "BRK.B": OPINION})


def recorded(shared_data, name):
    return json.loads((shared_data / "recorded" / "llm" / name).read_text())


def answered(content):
    text = Completion(choices=[{"message": {"content": content}}]).text
    return read_answers(text, ["9901", "BRK.B"], Opinion)


def test_every_recorded_error_is_classed_rightly_with_its_wait(shared_data):
    for case in recorded(shared_data, "errors.json"):
        failure = classify(case["status"], case["headers"], json.dumps(case["body"]))
        assert failure.kind == case["kind"], case["case"]
        assert failure.retry_after == pytest.approx(case["retry_after_s"], abs=0.01), case["case"]


def test_every_recorded_chat_completion_is_read(shared_data):
    cases = [c for c in recorded(shared_data, "replies.json") if c["api"] == "chat_completions"]
    assert cases
    for case in cases:
        assert classify(200, {}, json.dumps(case["body"])) is None
        reply = Completion.model_validate(case["body"])
        assert reply.is_cut_off == (case["outcome"] == "truncated"), case["case"]
        assert bool(reply.text) == (case["outcome"] != "empty"), case["case"]
        assert "think>" not in reply.text
        assert reply.usage.prompt_tokens + reply.usage.tokens_out == reply.usage.total_tokens


@pytest.mark.parametrize("vendor", CLOUD)
def test_each_vendors_envelope_is_classed_by_body_before_status(vendor):
    kinds = {
        Fault.RATE_LIMIT: "minute_limit",
        Fault.DAY_LIMIT: "day_limit",
        Fault.PAYMENT: "billing",
        Fault.BAD_KEY: "auth",
        Fault.RETIRED: "model_gone",
        Fault.OVERLOADED: "overloaded",
        Fault.TOO_LARGE: "too_large",
        Fault.ERROR_IN_200: "overloaded",
    }
    for fault, kind in kinds.items():
        reply = error_response(vendor, fault, wait=12, key="k")
        assert classify(reply.status, reply.headers, reply.body.decode()).kind == kind


def test_a_proxys_error_page_is_an_outage():
    assert classify(502, {}, "<html>Bad gateway</html>").kind == "overloaded"


def test_an_answer_that_speaks_of_limits_is_no_failure():
    content = "Request too large; insufficient_quota per day."
    assert classify(200, {}, json.dumps({"choices": [{"message": {"content": content}}]})) is None


@pytest.mark.parametrize(
    "content",
    [
        BATCH,
        json.loads(BATCH),
        f"Here you are:\n```json\n{BATCH}\n```\nAnything else?",
        f'<think>Perhaps {{"9901": {{"lean": "sell"}}}}</think>{BATCH}',
        BATCH.replace("}}", "},}").replace('"', "'"),
        BATCH.replace("BRK.B", "brk.b").replace('"buy"', '"Buy"').replace("4", '"4"'),
        BATCH.replace("MA20", "MA\\u000020"),
    ],
)
def test_answers_are_found_however_they_are_wrapped(content):
    assert answered(content) == {"9901": Opinion(**OPINION), "BRK.B": Opinion(**OPINION)}


@pytest.mark.parametrize(
    "bad", [{"lean": "moon"}, {"conviction": 9}, {"thesis": " "}, {"thesis": "x" * 5000}]
)
def test_one_bad_answer_costs_the_batch_nothing_else(bad):
    assert list(answered(json.dumps({"9901": OPINION | bad, "BRK.B": OPINION}))) == ["BRK.B"]


def test_an_answer_about_a_symbol_that_was_not_asked_is_dropped():
    assert answered(json.dumps({"9902": OPINION})) == {}


def test_a_cut_off_reply_never_yields_half_an_answer():
    for length in range(len(BATCH)):
        assert set(answered(BATCH[:length]).values()) <= {Opinion(**OPINION)}
    assert list(answered(BATCH[:-8])) == ["9901"]


@given(st.text('{}[]":,\\ 9901un', max_size=60) | st.just('{"a":' * 5000 + "}"))
def test_nonsense_gives_no_answer_and_no_exception(text):
    assert answered(text) == {}
