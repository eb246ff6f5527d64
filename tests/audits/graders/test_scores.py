from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from audits.graders.roster import FEWEST_TOKENS_OUT, Grader, check_graders
from audits.graders.samples import pick
from audits.graders.scores import FullPanel, Missing, PartialPanel, convene
from audits.graders.trends import Line, lines
from tests.audits.graders.factories import graded, make_sample
from tests.factories import FRIDAY

seven_scores = st.lists(st.integers(1, 5), min_size=7, max_size=7)


@given(st.lists(st.one_of(seven_scores, st.sampled_from(["failed", "no row"])), max_size=4))
def test_there_is_a_consensus_exactly_when_two_or_more_graders_all_answered(outcomes):
    roster = [f"grader-{number}" for number in range(len(outcomes))]
    results = [
        Missing(grader=name, absence="quota") if outcome == "failed" else graded(name, outcome)
        for name, outcome in zip(roster, outcomes, strict=True)
        if outcome != "no row"
    ]

    result = convene(roster, results)

    is_full = len(outcomes) >= 2 and all(isinstance(each, list) for each in outcomes)
    assert hasattr(result, "consensus") == is_full
    if is_full:
        assert float(result.consensus) == pytest.approx(
            sum(map(sum, outcomes)) / 7 / len(outcomes), abs=0.0051
        )


def test_a_grader_from_outside_the_roster_does_not_fill_a_seat():
    result = convene(["one", "two"], [graded("one"), graded("three")])
    assert result.label == "Partial: 1 of 2 graders"


def test_one_model_under_two_names_is_no_consensus():
    twins = [graded("one", model="same"), graded("two", model="same")]
    assert isinstance(convene(["one", "two"], twins), PartialPanel)
    with pytest.raises(ValidationError):
        FullPanel(grades=twins)


def test_trends_keep_partial_panels_and_other_models_on_lines_of_their_own():
    roster = ["one", "two"]
    found = lines(
        {
            "monday": convene(roster, [graded("one", [3] * 7), graded("two", [4] * 7)]),
            "tuesday": convene(roster, [graded("one")]),
            "wednesday": convene(roster, [graded("one", [3] * 7), graded("two", [5] * 7, "new")]),
        }
    )
    one, two, new = ("one", "one-1"), ("two", "two-1"), ("two", "new")
    assert found[Line("consensus", (one, two))] == {"monday": Decimal("3.5")}
    assert found[Line("consensus", (one, new))] == {"wednesday": Decimal(4)}
    assert found[Line("member", (one,))] == {"monday": 3, "wednesday": 3}
    assert found[Line("alone", (one,))] == {"tuesday": Decimal("4.14")}


@given(st.integers(0, 600_000), st.decimals("0.01", "3", places=2))
def test_no_allowance_lets_a_call_cost_more_than_its_cap(tokens_in, cap):
    grader = Grader(name="opus", model="opus", price_in=4, price_out=20, cap=cap)
    allowed = grader.allowance(tokens_in)
    if allowed is None:
        assert grader.cost(tokens_in, FEWEST_TOKENS_OUT) > cap
    else:
        assert grader.cost(tokens_in, allowed) <= cap


def test_the_sample_is_the_same_in_any_order_and_has_both_languages():
    cards = [make_sample(str(9900 + number), "zh-hant") for number in range(30)]
    cards += [make_sample("9901", "en"), make_sample("9902", "en")]
    drawn = pick(cards, size=6, date=FRIDAY)
    assert drawn == pick(reversed(cards), size=6, date=FRIDAY)
    assert sorted(each.language for each in drawn) == ["en"] * 2 + ["zh-hant"] * 4


@pytest.mark.parametrize(
    ("entries", "named"),
    [
        (["sonnet:model"], "price_in"),
        (["sonnet:model:2:ten"], "price_out"),
        (["sonnet:model:2:10:0"], "cap"),
        (["one:model:2:10", "two:model:2:10"], "independent"),
    ],
)
def test_a_bad_grader_setting_stops_start_up_with_its_cause(settings, entries, named):
    assert check_graders() == []
    settings.GRADERS = entries
    (error,) = check_graders()
    assert named in error.msg
