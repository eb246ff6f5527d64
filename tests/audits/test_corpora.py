"""Whole sets of texts. All of them are model-written and model-labelled."""

import json
from collections import Counter, defaultdict
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from audits.companies import Company, Directory
from audits.depth import judge
from audits.review import Auditor
from markets.facts import FactSheet
from tests.factories import make_facts

DATA = Path(__file__).parent / "data"


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def is_stopped(case, *, rejected, text):
    return rejected or bool(case.get("marker") and case["marker"] not in text)


def test_every_planted_defect_is_stopped_and_every_clean_text_passes():
    sheets = {each["symbol"]: FactSheet(**each) for each in read_lines(DATA / "sheets.jsonl")}
    auditor = Auditor(Directory(Company(s.symbol, s.name, s.name_zh) for s in sheets.values()))
    misjudged = []
    for case in read_lines(DATA / "cases.jsonl"):
        facts, language = sheets[case["symbol"]], case["language"]
        review = auditor.review_text(case["text"], role="reason", facts=facts, language=language)
        if is_stopped(case, rejected=review.rejected, text=review.text) != ("defect" in case):
            misjudged.append((case, review.faults))
        assert not any(fault.crashed for fault in review.faults)
    assert misjudged == []


@pytest.mark.django_db
def test_audit_text_meets_its_targets_on_real_prices(shared_data):
    path, printed = shared_data / "audit" / "cases.jsonl", StringIO()
    call_command("load_prices", shared_data / "prices", stdout=StringIO())
    call_command("audit_text", path, stdout=printed)
    stopped, rejected = [], []
    for case, line in zip(read_lines(path), printed.getvalue().splitlines(), strict=True):
        result = json.loads(line)
        is_rejected = result["result"] == "rejected"
        if case["defect"]:
            stopped.append(is_stopped(case, rejected=is_rejected, text=result["text"]))
        else:
            rejected.append(is_rejected)
    assert sum(stopped) / len(stopped) >= 0.97
    assert sum(rejected) / len(rejected) <= 0.02


def test_the_rule_of_eighty_finds_the_real_collapse_and_no_good_day(shared_data):
    editions = defaultdict(list)
    for row in read_lines(shared_data / "history" / "reasons.jsonl"):
        if "2026-07-01" <= row["date"] <= "2026-07-23":
            editions[row["market"], row["date"]].append(row["text"])
    collapsed = {key for key, texts in editions.items() if judge(texts, "zh-hant").is_shallow}
    assert len(editions) > 20
    assert collapsed == {("tw", "2026-07-23")}


def test_published_reasons_rarely_trip_the_checks_on_wording(shared_data, review):
    rows = read_lines(shared_data / "history" / "reasons.jsonl")[::4]
    tripped = Counter(
        fault.check
        for row in rows
        for fault in review(row["text"], facts=make_facts(row["symbol"])).faults
    )
    for check in (
        "placeholder",
        "refusal",
        "leaked_reasoning",
        "promised_return",
        "wrong_language",
    ):
        assert tripped[check] == 0, check
    for check in ("truncated", "repetition", "cites_nothing", "wrong_session"):
        assert tripped[check] < len(rows) / 100, check


def test_no_thesis_of_a_tiny_model_reaches_a_reader(shared_data, review):
    answers = json.loads(
        (shared_data / "recorded" / "llm" / "local-model-answers.json").read_bytes()
    )
    theses = []
    for answer in answers:
        content = answer["body"]["choices"][0]["message"]["content"]
        parts = content.split('"thesis": "')[1:]
        theses += [(text.split('"')[0], answer["language"]) for text in parts or [content]]
    assert len(theses) > 20
    passed = [
        text
        for text, language in theses
        if not review(
            text, role="thesis", language="en" if language == "en" else "zh-hant"
        ).rejected
    ]
    assert passed == []
