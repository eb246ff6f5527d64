"""Auditing loose texts as if each were the reason on a card."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pydantic import Field, ValidationError

from audits.review import Auditor
from audits.values import Role
from markets.facts import FactSheet, Frozen
from markets.past_sheets import past_sheets
from markets.symbols import Found, resolve_all
from markets.terms import Language


class CaseError(ValueError):
    """The file cannot be audited; the message says where and why."""


class Case(Frozen):
    id: str | int
    symbol: str
    date: dt.date = Field(ge=dt.date(2000, 1, 1), lt=dt.date(2100, 1, 1))
    language: Language
    text: str


class Result(Frozen):
    id: str | int
    result: Literal["pass", "repaired", "rejected"]
    checks: list[str]
    text: str


def read_cases(lines: Iterable[str]) -> list[Case]:
    cases = []
    for number, line in enumerate(lines, start=1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join([*map(str, first["loc"]), first["msg"]])
            raise CaseError(f"Line {number}: {cause}") from error
    return cases


def sheets_for(cases: Sequence[Case]) -> dict[tuple[str, dt.date], FactSheet]:
    """Return each case's sheet as its edition would have built it, by symbol and date."""
    found = resolve_all({case.symbol for case in cases})
    wanted = {}
    for case in cases:
        if not isinstance(resolved := found[case.symbol], Found):
            raise CaseError(f"Case {case.id}: no listing is {case.symbol!r}. Are prices loaded?")
        wanted[case.symbol, case.date] = (resolved.instrument, case.date)
    built = past_sheets(set(wanted.values()))
    return {asked: built[key] for asked, key in wanted.items()}


def audit_cases(cases: Sequence[Case]) -> Iterator[Result]:
    sheets, auditor = sheets_for(cases), Auditor.load()
    for case in cases:
        facts = sheets[case.symbol, case.date]
        review = auditor.review_text(
            case.text, role=Role.REASON, facts=facts, language=case.language
        )
        yield Result(
            id=case.id,
            result="rejected" if review.rejected else "repaired" if review.repairs else "pass",
            checks=[*(fault.check for fault in review.faults), *(r.name for r in review.repairs)],
            text=review.text,
        )
