"""Having an edition graded: once, within each grader's cap, and by a deadline."""

import datetime as dt
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from pydantic import ValidationError

from audits.graders import anthropic, panels, roster, rubric
from audits.graders.anthropic import VENDOR, Reply
from audits.graders.roster import Grader
from audits.graders.samples import Sample, pick
from audits.graders.scores import Absence
from audits.models import Grade
from audits.repair.characters import strip_invisible
from council.health import ABSENCES
from council.models import ModelCall
from council.terms import Outcome, Role
from markets import clock
from markets.flags import raise_flag
from markets.models import Edition


@dataclass(frozen=True)
class _Request:
    grader: Grader
    grade: Grade
    call: ModelCall
    body: dict[str, Any]


def grade_edition(edition: Edition, samples: Sequence[Sample]) -> None:
    """Grade a draw of these cards. A grader that fails is stored as missing, and flags the run."""
    panels.close_abandoned(but=edition)
    if not roster.are_on() or not samples:
        return
    graders = roster.graders()
    drawn = pick(samples, size=settings.GRADER_SAMPLE, date=edition.date)
    deadline = clock.now() + dt.timedelta(seconds=settings.GRADER_SECONDS)
    panel = panels.claim(edition, graders, drawn, until=deadline)
    if panel is None:
        return
    try:
        body = rubric.question(drawn)
        waiting = {grade.grader: grade for grade in panel.grades.filter(absence=Absence.UNFINISHED)}
        reserved = [
            _reserve(grader, waiting[grader.name], body, deadline)
            for grader in graders
            if grader.name in waiting
        ]
        requests = [request for request in reserved if request]
        bodies = [request.body for request in requests]
        replies = async_to_sync(anthropic.ask_all)(bodies, deadline=deadline)
        for request, reply in zip(requests, replies, strict=True):
            _record(request, reply)
    finally:
        panels.close(panel)


@transaction.atomic
def _reserve(
    grader: Grader, grade: Grade, body: dict[str, Any], deadline: dt.datetime
) -> _Request | None:
    """Enter the most that the call can cost in the ledger, or store why it cannot be afforded."""
    # No text has more tokens than bytes, so this bound needs no tokenizer.
    tokens_in = len(json.dumps(body, ensure_ascii=False).encode())
    tokens_out = grader.allowance(tokens_in)
    cost = grader.cost(tokens_in, tokens_out or 0)
    if tokens_out is None or _spent_today() + float(cost) > settings.GRADER_DAILY_CAP:
        grade.absence = Absence.SPENDING_CAP if tokens_out else Absence.BUDGET_CAP
        grade.save()
        return None
    call = ModelCall.objects.create(
        edition=grade.panel.edition,
        role=Role.GRADER,
        vendor=VENDOR,
        model=grader.model,
        started_at=clock.now(),
        finished_at=deadline,
        tokens_in=tokens_in,
        tokens_out=tokens_out,
        cost=cost,
    )
    return _Request(grader, grade, call, body | {"model": grader.model, "max_tokens": tokens_out})


def _spent_today() -> float:
    since = clock.now() - dt.timedelta(days=1)
    calls = ModelCall.objects.filter(vendor=VENDOR, role=Role.GRADER, finished_at__gt=since)
    return float(calls.aggregate(cost=Sum("cost", default=0))["cost"])


@transaction.atomic
def _record(request: _Request, reply: Reply) -> None:
    grader, grade, call = request.grader, request.grade, request.call
    call.outcome, call.reply = reply.outcome, strip_invisible(reply.text)
    if usage := reply.usage:
        call.tokens_in, call.tokens_out = usage.input_tokens, usage.output_tokens
        call.cost = grader.cost(call.tokens_in, call.tokens_out)
    if answer := _answer(reply):
        grade.absence, grade.model = "", reply.model
        grade.scores, grade.remark = answer.scores.model_dump(), strip_invisible(answer.remark)
    elif reply.cut_off and request.body["max_tokens"] < roster.MOST_TOKENS_OUT:
        grade.absence = Absence.BUDGET_CAP
    else:
        grade.absence = Absence(ABSENCES.get(reply.outcome, Absence.BAD_ANSWER))
        grade.remark = strip_invisible(reply.complaint)
    if reply.outcome == Outcome.OK and not answer:
        call.outcome = Outcome.UNUSABLE
    call.finished_at = grade.at = clock.now()
    grade.cost = call.cost
    call.save()
    grade.save()
    if answer and call.cost >= grader.cap * roster.WARN_AT:
        message = (
            f"Grader {grader.name} spent ${call.cost:.2f} on one call, "
            f"{call.cost / grader.cap:.0%} of its cap of ${grader.cap:.2f}."
        )
        raise_flag(f"grader_near_cap:{grader.name}", message, edition=grade.panel.edition)


def _answer(reply: Reply) -> rubric.Answer | None:
    try:
        return (
            rubric.Answer.model_validate_json(reply.text) if reply.outcome == Outcome.OK else None
        )
    except ValidationError:
        return None
