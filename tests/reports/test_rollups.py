import pytest
from hypothesis import given
from hypothesis import strategies as st

from reports.models import Card, Rollup
from reports.rollups import compare_pairs, roll_up
from tests.council.factories import make_verdict
from tests.factories import make_edition, make_sheet


@given(st.lists(st.dictionaries(st.sampled_from("abc"), st.sampled_from(["buy", "sell"]))))
def test_a_pair_is_counted_once_a_vote_and_only_where_both_answered(votes):
    counted = {(one, other): counts for one, other, *counts in compare_pairs(votes)}
    shared = [vote for vote in votes if {"a", "c"} <= vote.keys()]
    agreed = sum(vote["a"] == vote["c"] for vote in shared)
    assert counted.get(("a", "c"), [0, 0]) == [agreed, len(shared)]
    assert ("c", "a") not in counted


@pytest.mark.django_db
def test_counting_again_replaces_the_counts_and_an_instrument_has_its_lowest_card():
    edition = make_edition()
    roll_up(edition)
    sheet = make_sheet(edition)
    make_verdict(sheet)
    Card.objects.create(sheet=sheet, language="en", basis="rules_only", author="rules")
    Card.objects.create(sheet=sheet, language="zh-hant", basis="full", action="buy", author="vote")

    roll_up(edition)

    counts = Rollup.objects.get().counts
    assert (counts.bases, counts.cards, counts.dissent) == ({"full": 1}, {"rules_only": 1}, {1: 1})
