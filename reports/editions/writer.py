"""Asking the writer for cards' prose, in one language."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from audits.markup import SKELETON, plain_text
from audits.values import Role
from council.gateway import Gateway
from council.prompts import describe, describe_market, one_line, render_prompt
from council.questions import Answered, Question
from council.rules import by_conviction
from markets.terms import Action
from reports.editions.briefs import Brief

CARD_TOKENS = 220


class Prose(BaseModel):
    reason: str
    risk: str


class ProseWithSides(Prose):
    case_to_buy: str = ""
    case_to_sell: str = ""


@dataclass(frozen=True)
class Draft:
    brief: Brief
    texts: dict[Role, str]
    model: str


async def write(
    gateway: Gateway,
    briefs: Sequence[Brief],
    *,
    deadline: dt.datetime,
    fixes: Mapping[str, Sequence[str]] | None = None,
) -> list[Draft]:
    """Return a draft for each brief that a model answered. `fixes`, by symbol, make it a retry."""
    if not briefs:
        return []
    language = briefs[0].language
    has_split = any(brief.is_split for brief in briefs)
    question = Question(
        role="writer",
        answer_type=ProseWithSides if has_split else Prose,
        instructions=render_prompt(
            "writer",
            language=language,
            has_split=has_split,
            is_retry=fixes is not None,
            skeleton=SKELETON,
            market=describe_market(briefs[0].facts, language),
        ),
        items={b.facts.symbol: _item(b, (fixes or {}).get(b.facts.symbol, ())) for b in briefs},
        answer_tokens=CARD_TOKENS,
    )
    answers = await gateway.ask_chain(question, deadline=deadline, strongest_first=bool(fixes))
    return [
        Draft(brief, _texts(brief, answer.value), answer.model)
        for brief in briefs
        if isinstance(answer := answers[brief.facts.symbol], Answered)
    ]


def _item(brief: Brief, fixes: Sequence[str]) -> str:
    verdict = brief.verdict
    notes = dict(brief.transcript.judge) or _in_place_of_judge(brief)
    if brief.is_split:
        sides = {side: brief.strongest(side).get(Role.THESIS) for side in (Action.BUY, Action.SELL)}
        notes = notes | {f"for {side}": thesis for side, thesis in sides.items() if thesis}
    lines = [
        describe(brief.facts, brief.language),
        f"call: {verdict.action}",
        *([f"dissent: {verdict.dissent}"] if brief.is_split else []),
        *(f"{name}: {one_line(plain_text(text))}" for name, text in notes.items()),
        *(f"fix: {one_line(fix)}" for fix in fixes),
    ]
    return "\n".join(lines)


def _in_place_of_judge(brief: Brief) -> dict[str, str]:
    """Return the strongest thesis for the call. After a gate or a tie, any inside the frame."""
    fitting = by_conviction(brief.verdict.attendance.voices, brief.facts.structure)
    leans = [brief.verdict.action, *(voice.lean for voice in fitting)]
    return next(filter(None, map(brief.strongest, leans)), {})


def _texts(brief: Brief, prose: Prose) -> dict[Role, str]:
    roles = [Role.REASON, Role.RISK]
    if brief.is_split:
        roles += [Role.CASE_TO_BUY, Role.CASE_TO_SELL]
    return {role: getattr(prose, role) for role in roles}
