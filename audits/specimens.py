"""A fictional card and mail, of which each check's examples are variations."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from django.template.loader import render_to_string

from audits.companies import Company, Directory
from audits.registry import Check, Example, Scope
from audits.review import Auditor
from audits.values import CardDraft, Fault, Reason, ReportDraft, Role
from markets.facts import FactSheet
from markets.terms import Language

SHEET: dict[str, Any] = {
    **{"symbol": "9901", "market": "tw", "name": "Lantern Works", "name_zh": "燈籠工業"},
    **{"kind": "stock", "edition_date": dt.date(2026, 8, 21), "as_of": dt.date(2026, 8, 20)},
    **{"close": "105", "previous_close": "104", "change_1": "1", "change_1_pct": "0.96"},
    **{"change_5": "3.5", "change_5_pct": "3.45", "ma20": "101.8", "ma50": "97.35"},
    **{"rsi14": "61.2", "atr14": "2.4", "volume_ratio": "1.08", "structure": "up"},
    **{"high_20": "107.5", "low_20": "96.2", "high_52w": "118", "low_52w": "71.4"},
    "levels": {"buy": {"entry": "103", "target": "110", "stop": "99"}},
}
_CARD: dict[str, Any] = {
    **{"language": "en", "action": "buy", "basis": "full", "answered": 9, "roster_size": 9},
    **{"dissent": 0, "confidence": 0.55, "label": "9 of 9 seats answered", "caution": ""},
    "texts": {},
}
_REPORT: dict[str, Any] = {
    "subject": "Lantern Works rose 0.96%",
    "symbols": ["9901"],
    "disclaimer": "This is not investment advice.",
    "text": "9901 closed at NT$105. https://example.com/leave",
    "unsubscribe_url": "https://example.com/leave",
}
_NEIGHBOUR = Company("9902", "Lantern Airways", "燈籠航空")


def faults_of(check: Check, example: Example) -> tuple[Fault, ...]:
    """Return what the whole audit finds in one of a check's examples."""
    changes: dict[str, Any] = {"text": example} if isinstance(example, str) else dict(example)
    facts = FactSheet(**SHEET | changes.pop("facts", {}))
    auditor = Auditor(Directory([_NEIGHBOUR]), shadow=())
    match check.scope:
        case Scope.TEXT:
            return _of_text(auditor, facts, changes)
        case Scope.CARD:
            return auditor.review_card(CardDraft(facts=facts, **_CARD | changes)).faults
        case Scope.EDITION:
            sheets = (facts, FactSheet(**SHEET | {"symbol": _NEIGHBOUR.symbol}))
            reasons = [
                Reason(facts=f, text=t) for f, t in zip(sheets, changes["reasons"], strict=True)
            ]
            return auditor.review_reasons(reasons).get(_NEIGHBOUR.symbol, ())
        case Scope.REPORT:
            html = render_to_string("audits/specimen_mail.html", _REPORT | changes)
            return auditor.review_report(ReportDraft(html=html, **_REPORT | changes)).faults


def _of_text(auditor: Auditor, facts: FactSheet, changes: Mapping[str, Any]) -> tuple[Fault, ...]:
    text = changes["text"] * changes.get("times", 1)
    language = changes.get("language", Language.EN if text.isascii() else Language.ZH_HANT)
    return auditor.review_text(
        text, role=Role.REASON, facts=facts, language=language, action=changes.get("action")
    ).faults
