import pytest
from django.db import IntegrityError
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from council import rules
from council.attendance import FullCouncil, PartialCouncil, Voice
from council.models import SeatAnswer, Verdict
from markets.terms import Action, Structure
from tests.council.factories import make_verdict
from tests.factories import make_edition, make_facts, make_sheet


def voice(lean, conviction=3):
    return Voice(
        seat=f"{lean}-{conviction}", lean=lean, conviction=conviction, thesis="t", key_risk=""
    )


@pytest.mark.parametrize(
    ("structure", "leans", "action", "dissent"),
    [
        ("up", "buy buy buy", "buy", 0),
        ("up", "buy buy hold", "buy", 1),
        ("up", "buy hold", "wait", 1),
        ("up", "sell sell sell hold", "hold", 1),
        ("up", "sell sell buy", "buy", 2),
        ("down", "buy buy", "wait", 0),
        ("range", "sell sell buy", "sell", 2),
        ("range", "buy buy sell sell hold", "wait", 2),
    ],
)
def test_the_action_is_the_most_common_lean_inside_the_frame(structure, leans, action, dissent):
    leans = [Action(lean) for lean in leans.split()]
    assert rules.decide(leans, make_facts(structure=structure)).action == action
    assert rules.dissent(leans) == dissent


def test_a_gate_turns_only_its_own_action_into_wait():
    facts = make_facts(gates={"buy": "overbought"})
    assert rules.decide([Action.BUY], facts) == rules.Decision(action="wait", gate="overbought")
    assert rules.decide([Action.HOLD], facts) == rules.Decision(action="hold")


def test_no_leans_give_no_action_at_all():
    with pytest.raises(ValueError, match="not a vote"):
        rules.decide([], make_facts())


@given(st.lists(st.sampled_from(Action), min_size=1, max_size=9), st.sampled_from(Structure))
def test_the_action_fits_the_frame_has_a_backer_and_ignores_the_order(leans, structure):
    facts = make_facts(structure=structure)
    action = rules.decide(leans, facts).action
    assert (structure, action) not in {("up", "sell"), ("down", "buy")}
    assert action == "wait" or action in leans
    assert rules.decide(leans[::-1], facts).action == action


def test_the_strongest_thesis_is_one_that_fits_the_frame():
    voices = [voice("hold", 2), voice("sell", 5), voice("buy", 4)]
    assert [v.seat for v in rules.by_conviction(voices, Structure.UP)] == ["buy-4", "hold-2"]


def test_a_council_type_cannot_be_made_of_too_few_voices():
    with pytest.raises(ValidationError):
        FullCouncil(voices=(voice("buy"),))
    with pytest.raises(ValidationError):
        PartialCouncil(voices=(voice("buy"), voice("hold")), missing={})


@pytest.mark.parametrize(
    ("leans", "kind", "basis"),
    [
        (["buy", "hold"], "FullCouncil", "full"),
        (["buy", "hold", None], "PartialCouncil", "partial"),
        (["buy"], "OneModel", "single"),
        ([None, None], "NoModel", "rules_only"),
    ],
)
def test_each_basis_is_read_back_as_its_own_type(db, leans, kind, basis):
    make_verdict(make_sheet(make_edition()), leans)
    verdict = Verdict.objects.get()
    assert (type(verdict.attendance).__name__, verdict.basis) == (kind, basis)


@pytest.mark.parametrize(
    ("leans", "lie"),
    [
        (["buy", "buy", None], {"basis": "full"}),
        (["buy"], {"basis": "full"}),
        (["buy", None], {"basis": "partial"}),
        (["buy", None], {"dissent": 0}),
        (["buy", None], {"judge_model": "judge"}),
        ([None, None], {"action": "hold"}),
        ([None, None], {"basis": "single", "action": "hold"}),
        (["buy", "buy"], {"backers": 3}),
        (["buy", "buy"], {"dissent": None}),
        (["buy", "buy"], {"gate": "overbought"}),
        (["buy", "buy"], {"agreement": "By nobody."}),
    ],
)
def test_the_database_refuses_a_verdict_that_claims_too_much(db, leans, lie):
    with pytest.raises(IntegrityError):
        make_verdict(make_sheet(make_edition()), leans, **lie)


def test_the_database_refuses_an_absent_seat_with_a_lean(db):
    sheet = make_sheet(make_edition())
    with pytest.raises(IntegrityError):
        SeatAnswer.objects.create(
            sheet=sheet, seat="a", at=sheet.edition.send_at, absence="quota", lean="hold"
        )


def test_a_stored_verdict_cannot_be_saved_again(db):
    with pytest.raises(TypeError, match="never changes"):
        make_verdict(make_sheet(make_edition())).save()
