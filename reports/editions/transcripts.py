"""Auditing the seats' and the judge's texts, before a reader or the writer sees them."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction

from audits import findings
from audits.models import Finding
from audits.review import Auditor
from audits.values import Role
from council.models import Verdict
from markets.models import Edition
from reports.models import Transcript

JUDGE_FIELDS = ("agreement", "disagreement", "wait_reason")


def transcripts_for(
    edition: Edition, verdicts: Sequence[Verdict], auditor: Auditor
) -> dict[int, Transcript]:
    """Return each verdict's transcript by sheet id, making those that are not stored yet."""
    stored = Transcript.objects.filter(sheet__in=[verdict.sheet_id for verdict in verdicts])
    transcripts = {transcript.sheet_id: transcript for transcript in stored}
    clerk = _Clerk(edition, auditor)
    new = [clerk.transcribe(v) for v in verdicts if v.sheet_id not in transcripts]
    with transaction.atomic():
        Transcript.objects.bulk_create(new, ignore_conflicts=True)
        Finding.objects.bulk_create(clerk.findings)
    return transcripts | {transcript.sheet_id: transcript for transcript in new}


class _Clerk:
    def __init__(self, edition: Edition, auditor: Auditor) -> None:
        self.edition = edition
        self.auditor = auditor
        self.language: str = settings.COUNCIL_LANGUAGE
        self.findings: list[Finding] = []

    def transcribe(self, verdict: Verdict) -> Transcript:
        seats = {}
        for voice in verdict.attendance.voices:
            drafts = {Role.THESIS: voice.thesis, Role.KEY_RISK: voice.key_risk}
            seats[voice.seat] = {
                role.value: text
                for role, draft in drafts.items()
                if (text := self._clear(verdict, draft, role, voice.lean, voice.seat))
            }
        judge = {
            field: text
            for field in JUDGE_FIELDS
            if (draft := getattr(verdict, field))
            and (
                text := self._clear(verdict, draft, Role.JUDGE, verdict.action, verdict.judge_model)
            )
        }
        return Transcript(sheet=verdict.sheet, language=self.language, seats=seats, judge=judge)

    def _clear(self, verdict: Verdict, draft: str, role: Role, action: str, author: str) -> str:
        review = self.auditor.review_text(
            draft, role=role, facts=verdict.sheet.facts, language=self.language, action=action
        )
        self.findings += findings.build(
            self.edition,
            review.faults,
            repairs=review.repairs,
            draft=draft,
            sheet=verdict.sheet,
            language=self.language,
            model=author,
        )
        return "" if review.rejected else review.text
