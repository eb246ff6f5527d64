"""What a card is written from: a verdict, and those of its texts that have passed the audit."""

from dataclasses import dataclass

from django.utils import translation

from audits.values import CardDraft, Role
from council.attendance import Voice
from council.models import Call, Verdict
from council.rules import by_conviction
from markets.facts import FactSheet
from markets.models import Sheet
from markets.terms import Action, Basis, Language
from reports import labels
from reports.models import Transcript


@dataclass(frozen=True)
class Brief:
    verdict: Verdict
    transcript: Transcript
    call: Call
    language: str

    @property
    def sheet(self) -> Sheet:
        return self.verdict.sheet

    @property
    def facts(self) -> FactSheet:
        return self.sheet.facts

    @property
    def is_split(self) -> bool:
        return self.verdict.dissent == labels.SPLIT

    def strongest(self, lean: str) -> dict[str, str]:
        """Return the cleared texts of the most convinced seat with this lean, if there is one."""
        voices: list[Voice] = by_conviction(self.verdict.attendance.voices, None)
        cleared = (self.transcript.seats.get(v.seat, {}) for v in voices if v.lean == lean)
        return next((texts for texts in cleared if Role.THESIS in texts), {})

    def for_audit(self, texts: dict[Role, str]) -> CardDraft:
        verdict = self.verdict
        attendance = {"answered": verdict.answered, "roster_size": verdict.roster_size}
        with translation.override(self.language):
            label = labels.basis_label(verdict.basis, **attendance)
            caution = labels.caution(verdict.dissent)
        return CardDraft(
            facts=self.facts,
            language=Language(self.language),
            action=Action(verdict.action),
            basis=Basis(verdict.basis),
            answered=verdict.answered,
            roster_size=verdict.roster_size,
            dissent=verdict.dissent,
            confidence=None if self.call.confidence is None else float(self.call.confidence),
            label=label,
            caution=caution,
            texts=texts,
        )
