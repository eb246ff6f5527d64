from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from audits.apps import check_shadow_list
from audits.registry import all_checks
from audits.review import Auditor
from audits.specimens import faults_of
from tests.audits.forcing import force_check

CHECKS = all_checks()
CLEAN = "It closed at NT$105, above its MA20."
DOCS = Path(__file__).resolve().parents[2] / "docs" / "checks.md"


@pytest.mark.parametrize("check", CHECKS.values(), ids=CHECKS)
def test_each_check_stops_its_failing_example_and_lets_its_passing_one_by(check):
    failing, passing = faults_of(check, check.fails), faults_of(check, check.passes)
    assert check.name in [fault.check for fault in failing]
    assert check.name not in [fault.check for fault in passing]
    assert not any(fault.crashed for fault in failing + passing)


def test_the_docs_hold_the_table_that_the_registry_gives():
    printed = StringIO()
    call_command("list_checks", stdout=printed)
    assert printed.getvalue() in DOCS.read_text("utf-8")
    assert len(CHECKS) >= 30


def test_a_check_that_raises_stops_the_text_and_not_the_edition(review):
    with force_check("placeholder", "raise"):
        (fault,) = review(CLEAN).blocking
    assert (fault.check, fault.crashed) == ("placeholder", True)
    assert not review(CLEAN).rejected


def test_a_repair_that_raises_lets_no_raw_text_through(review, monkeypatch):
    monkeypatch.setattr("audits.review.repair", lambda *args, **kwargs: 1 / 0)
    result = review("<script>alert(1)</script>")
    assert result.rejected
    assert result.text == ""


@pytest.mark.parametrize("how", ["fail", "raise"])
def test_a_check_in_shadow_is_recorded_and_stops_nothing(review, settings, how):
    settings.AUDIT_SHADOW_CHECKS = ["placeholder"]
    with force_check("placeholder", how):
        result = review(CLEAN)
        assert review(CLEAN, auditor=Auditor(shadow=())).rejected
    assert [(fault.check, fault.shadow) for fault in result.faults] == [("placeholder", True)]
    assert not result.rejected


def test_a_misspelt_shadow_check_is_refused_at_start_up(settings):
    settings.AUDIT_SHADOW_CHECKS = ["placeholder", "placeholdr"]
    (error,) = check_shadow_list()
    assert error.msg.endswith("placeholdr")


def test_a_cosmetic_fault_is_recorded_and_costs_the_reader_nothing(review):
    result = review("收盤 105 元，可繼續持倉。")
    assert [fault.check for fault in result.faults] == ["mainland_terms"]
    assert not result.rejected
