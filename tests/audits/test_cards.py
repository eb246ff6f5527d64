import pytest
from django.utils import translation

from audits import findings
from audits.models import Finding
from audits.review import Auditor
from audits.values import CardDraft, Reason
from reports.labels import basis_label
from tests.factories import make_edition, make_facts, make_sheet


def card(**fields):
    usual = {"language": "en", "action": "buy", "basis": "full", "answered": 9, "roster_size": 9}
    usual |= {"dissent": 0, "confidence": 0.5, "label": "9 of 9 seats answered", "caution": ""}
    return CardDraft(**{"facts": make_facts(), "texts": {}} | usual | fields)


def checks(draft):
    return [fault.check for fault in Auditor().review_card(draft).faults]


@pytest.mark.parametrize("language", ["en", "zh-hant"])
@pytest.mark.parametrize(("basis", "answered"), [("full", 9), ("partial", 6), ("single", 1)])
def test_a_card_passes_with_its_own_label_and_with_no_other(language, basis, answered):
    for labelled in ("full", "partial", "single", "rules_only"):
        with translation.override(language):
            label = basis_label(labelled, answered=answered, roster_size=9)
        found = checks(card(language=language, basis=basis, answered=answered, label=label))
        assert found == ([] if labelled == basis else ["label_matches_basis"])


def test_a_gated_action_is_stopped():
    assert checks(card(facts=make_facts(gates={"buy": "overbought"}))) == ["action_in_frame"]


def test_a_sells_levels_run_the_other_way():
    assert checks(card(facts=make_facts(structure="range"), action="sell")) == []


def test_a_reason_pasted_under_other_names_stays_on_the_first_card_only():
    reasons = [
        Reason(facts=make_facts(symbol, name_zh=name), text=f"{name}（{symbol}）收 {close} 元。")
        for symbol, name, close in [
            ("9901", "甲廠", 105),
            ("9902", "乙廠", 105),
            ("9903", "丙廠", 62),
        ]
    ]
    assert list(Auditor().review_reasons(reasons)) == ["9902"]


@pytest.mark.django_db
def test_faults_and_repairs_are_stored_with_the_draft_and_their_role():
    edition = make_edition()
    texts = {"reason": "**It closed at NT$105.**\x00", "risk": "It may fall to NT$42."}
    review = Auditor().review_card(card(texts=texts))
    sheet = make_sheet(edition)
    findings.record(
        edition, review.faults, repairs=review.repairs, sheet=sheet, draft=texts["reason"]
    )

    assert list(Finding.objects.blocking().values_list("name", "role")) == [
        ("invented_figure", "risk")
    ]
    repaired = sheet.findings.get(name="markdown")
    assert (repaired.severity, repaired.draft) == ("repair", "**It closed at NT$105.**")
