"""Auditing the seats' and the judge's texts, before a reader or the writer sees them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction

from audits import findings
from audits.models import Finding
from audits.review import Auditor
from audits.values import Fault, Role, Severity, TextReview
from council.models import SeatAnswer, Verdict
from markets.models import Edition
from reports.models import Transcript

JUDGE_FIELDS = ("agreement", "disagreement", "wait_reason")
# Fewer stopped texts than this say nothing about a model.
STOPPED_TO_DISCREDIT = 4


@dataclass(frozen=True)
class _Text:
    verdict: Verdict
    # None for the judge.
    seat: str | None
    field: str
    role: Role
    model: str
    draft: str
    review: TextReview


def transcripts_for(
    edition: Edition, verdicts: Sequence[Verdict], auditor: Auditor
) -> dict[int, Transcript]:
    """Return each verdict's transcript by sheet id, making those that are not stored yet."""
    stored = Transcript.objects.filter(sheet__in=[verdict.sheet_id for verdict in verdicts])
    transcripts = {transcript.sheet_id: transcript for transcript in stored}
    verdicts = [verdict for verdict in verdicts if verdict.sheet_id not in transcripts]
    language = settings.COUNCIL_LANGUAGE
    new = {v.sheet_id: Transcript(sheet=v.sheet, language=language) for v in verdicts}
    answers = SeatAnswer.objects.filter(sheet__in=new).exclude(model="")
    models = dict(answers.values_list("seat", "model"))
    texts = [text for verdict in verdicts for text in _audited(verdict, models, auditor)]

    discredited, found = _discredited(texts), []
    for text in texts:
        faults = text.review.faults
        if text.model in discredited and not text.review.rejected:
            faults = (*faults, _by_association(text.role))
        elif not text.review.rejected:
            transcript = new[text.verdict.sheet_id]
            part = transcript.seats.setdefault(text.seat, {}) if text.seat else transcript.judge
            part[text.field] = text.review.text
        found += findings.build(
            edition,
            faults,
            repairs=text.review.repairs,
            draft=text.draft,
            sheet=text.verdict.sheet,
            language=language,
            model=text.seat or text.model,
        )
    with transaction.atomic():
        Transcript.objects.bulk_create(new.values(), ignore_conflicts=True)
        Finding.objects.bulk_create(found)
    return transcripts | new


def _audited(verdict: Verdict, models: Mapping[str, str], auditor: Auditor) -> Iterator[_Text]:
    def audit(seat: str | None, field: str, role: Role, draft: str, action: str) -> _Text:
        facts, language = verdict.sheet.facts, settings.COUNCIL_LANGUAGE
        review = auditor.review_text(
            draft, role=role, facts=facts, language=language, action=action
        )
        model = models.get(seat, seat) if seat else verdict.judge_model
        return _Text(verdict, seat, field, role, model, draft, review)

    for voice in verdict.attendance.voices:
        for role, draft in ((Role.THESIS, voice.thesis), (Role.KEY_RISK, voice.key_risk)):
            yield audit(voice.seat, role.value, role, draft, voice.lean)
    for field in JUDGE_FIELDS:
        if draft := getattr(verdict, field):
            yield audit(None, field, Role.JUDGE, draft, verdict.action)


def _discredited(texts: Sequence[_Text]) -> set[str]:
    """Return the models that are mostly wrong: what they say vaguely enough to pass is too."""
    written = Counter(text.model for text in texts)
    stopped = Counter(text.model for text in texts if text.review.rejected)
    return {
        model
        for model, count in stopped.items()
        if count >= STOPPED_TO_DISCREDIT and count * 2 > written[model]
    }


def _by_association(role: Role) -> Fault:
    detail = "It passed, but the audit stopped most of this model's texts in the batch."
    return Fault(check="discredited_model", severity=Severity.HIGH, detail=detail, role=role)
