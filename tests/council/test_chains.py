from collections import Counter

from council.questions import Unanswered
from council.roster import roster_path
from markets import clock
from simulator.vendors import Fault
from simulator.vendors.service import CLOUD
from tests.council.sittings import seat_roster, write
from tests.factories import make_edition

FIRST, SECOND, LOCAL = "gemini-3.8-flash", "gemini-3.7-flash", "qwen2.5:14b"


def authors(answers):
    return Counter(answer.model for answer in answers)


def test_a_healthy_first_writer_writes_everything(vendors):
    with clock.simulated(clock.now()):
        assert authors(write(make_edition(), 60)) == {FIRST: 60}


def test_a_dead_writer_costs_one_call_however_many_batches_wait(vendors):
    vendors.fail(FIRST, Fault.PAYMENT)
    assert FIRST not in authors(write(make_edition(), 60))
    assert [request.model for request in vendors.log].count(FIRST) == 1


def test_a_full_minute_sends_a_first_draft_on_to_the_next_writer(vendors):
    seat_roster([], writers=["gemini-writer", "gemini-writer-2"], batch=1)
    with clock.simulated(clock.now()):
        assert authors(write(make_edition(), 7)) == {FIRST: 5, SECOND: 2}


def test_a_rewrite_waits_out_the_minute_for_the_strongest_writer(vendors):
    seat_roster([], writers=["gemini-writer", "gemini-writer-2"], batch=1)
    assert authors(write(make_edition(), 7, strongest_first=True)) == {FIRST: 7}
    assert {request.status for request in vendors.log} == {200}


def test_a_rewrite_takes_a_weaker_writer_when_there_is_no_minute_to_wait(vendors):
    seat_roster([], writers=["gemini-writer", "gemini-writer-2"], batch=1)
    with clock.simulated(clock.now()):
        answers = write(make_edition(), 6, seconds=30, strongest_first=True)
    assert authors(answers) == {FIRST: 5, SECOND: 1}


def test_the_local_model_writes_when_every_cloud_vendor_is_out(vendors):
    for vendor in CLOUD:
        vendors.fail(vendor, Fault.DAY_LIMIT)
    assert authors(write(make_edition(), 12)) == {LOCAL: 12}
    assert max(request.tokens for request in vendors.log) <= 4096


def test_a_hung_vendor_does_not_use_up_the_chains_time_model_by_model(vendors):
    vendors.fail("gemini", Fault.HANG)
    with clock.simulated(clock.now()):
        assert authors(write(make_edition(), seconds=4)) == {"openai/gpt-oss-120b": 1}
    assert [request.vendor for request in vendors.log] == ["gemini", "groq"]


def test_a_full_minute_is_waited_out_rather_than_a_hung_vendor_tried_again(vendors):
    seat_roster([], writers=["gemini-writer", "gemini-writer-2", "groq-writer"], batch=25)
    with roster_path().open("a") as file:
        file.write("[vendors.gemini]\ntimeout = 5\n")
    vendors.fail("gemini", Fault.HANG)
    assert authors(write(make_edition(), 25)) == {"openai/gpt-oss-120b": 25}
    assert [request.model for request in vendors.log].count(FIRST) == 1


def test_a_spent_chain_gives_every_symbol_the_reason(vendors):
    seat_roster([], writers=["gemini-writer"])
    vendors.fail("gemini", Fault.RETIRED)
    answers = write(make_edition(), 2)
    assert answers == [Unanswered("model_gone", "HTTP 404: There is no such model.")] * 2


def test_an_instrument_too_long_for_a_model_is_never_sent_to_it(vendors):
    seat_roster([], writers=["local"], each="context = 300")
    assert write(make_edition())[0].absence == "too_large"
    assert not vendors.log
