"""Turning drafts into cards, and giving every instrument an honest card when there is no draft."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from django.db import transaction

from audits import findings
from audits.models import Finding
from audits.review import Auditor
from audits.values import CardReview, Role
from council.calibration.calls import record_calls
from council.models import Call, Verdict
from markets.models import Edition, Sheet
from markets.terms import Action, Basis
from reports.editions import stages
from reports.editions.briefs import Brief
from reports.editions.transcripts import transcripts_for
from reports.editions.writer import Draft
from reports.models import Card

Languages = Mapping[int, Sequence[str]]
COUNCIL_ROLES = [Role.THESIS, Role.KEY_RISK, Role.JUDGE]


class Desk:
    """The database's side of writing one edition's cards."""

    def __init__(self, edition: Edition, languages: Languages) -> None:
        self.edition = edition
        self.languages = languages
        self.cards = Card.objects.filter(sheet__edition=edition)

    @cached_property
    def auditor(self) -> Auditor:
        return Auditor.load()

    def lacking(self, sheets: Sequence[Sheet]) -> list[tuple[Sheet, str]]:
        have = set(self.cards.values_list("sheet", "language"))
        return [
            (sheet, language)
            for sheet in sheets
            for language in self.languages[sheet.instrument_id]
            if (sheet.pk, language) not in have
        ]

    def briefs(self, verdicts: Sequence[Verdict]) -> list[Brief]:
        """Return a brief for each card that these verdicts can carry and that is not stored yet."""
        by_sheet = {verdict.sheet_id: verdict for verdict in verdicts if verdict.action}
        transcripts = transcripts_for(self.edition, list(by_sheet.values()), self.auditor)
        calls = record_calls(self.edition, {v.sheet: Action(v.action) for v in by_sheet.values()})
        return [
            Brief(by_sheet[sheet.pk], transcripts[sheet.pk], calls[sheet.pk], language)
            for sheet, language in self.lacking([verdict.sheet for verdict in by_sheet.values()])
        ]

    def review(self, draft: Draft, *, attempt: int) -> CardReview:
        """Audit a draft, and keep it for the admin beside whatever was found."""
        brief = draft.brief
        review = self.auditor.review_card(brief.for_audit(draft.texts))
        findings.record(
            self.edition,
            review.faults,
            repairs=review.repairs,
            draft="\n".join(f"{role}: {text}" for role, text in draft.texts.items()),
            sheet=brief.sheet,
            language=brief.language,
            model=draft.model,
            attempt=attempt,
        )
        return review

    def store(self, brief: Brief, texts: Mapping[Role, str], author: str, model: str = "") -> None:
        fields = {role.value: text for role, text in texts.items()}
        verdict = brief.verdict
        Card.objects.update_or_create(
            sheet=brief.sheet,
            language=brief.language,
            defaults={"basis": verdict.basis, "action": verdict.action, **fields}
            | {"author": author, "model": model},
        )

    def stopped(self) -> set[tuple[int, str]]:
        """Return the sheets and languages in which the audit has stopped a card."""
        faults = Finding.objects.blocking().filter(edition=self.edition, sheet__isnull=False)
        return set(faults.exclude(role__in=COUNCIL_ROLES).values_list("sheet", "language"))

    def store_without_writer(self, brief: Brief) -> None:
        """Use a seat's thesis for readers of its language, and the vote for the others."""
        if not any(Role.THESIS in texts for texts in brief.transcript.seats.values()):
            return
        review = self.review(Draft(brief, {}, model=""), attempt=1)
        if review.rejected:
            return
        backing = brief.strongest(brief.verdict.action)
        if not backing or brief.language != brief.transcript.language:
            self.store(brief, {}, Card.Author.VOTE)
            return
        texts = {Role.REASON: backing[Role.THESIS], Role.RISK: backing.get(Role.KEY_RISK, "")}
        if brief.is_split:
            texts[Role.CASE_TO_BUY] = brief.strongest(Action.BUY).get(Role.THESIS, "")
            texts[Role.CASE_TO_SELL] = brief.strongest(Action.SELL).get(Role.THESIS, "")
        self.store(brief, texts, Card.Author.SEAT)


def complete(edition: Edition, sheets: Sequence[Sheet], languages: Languages) -> None:
    """Give every sheet a card in each of its languages, whatever has failed before."""
    desk = Desk(edition, languages)
    lacking = {sheet.pk for sheet, _ in desk.lacking(sheets)}
    verdicts = Verdict.objects.filter(sheet__in=lacking).exclude(action="")
    verdicts = verdicts.select_related("sheet").prefetch_related("sheet__answers")
    with stages.dispensable(edition, "fallback card"):
        stopped = desk.stopped()
        for brief in desk.briefs(list(verdicts)) if verdicts else []:
            if (brief.sheet.pk, brief.language) not in stopped:
                desk.store_without_writer(brief)

    had_a_view = {verdict.sheet_id for verdict in verdicts}
    by_code = [
        Card(
            sheet=sheet,
            language=language,
            basis=Basis.NO_DATA if sheet.facts.gap else Basis.RULES_ONLY,
            author=Card.Author.RULES,
            withheld=sheet.pk in had_a_view,
        )
        for sheet, language in desk.lacking(sheets)
    ]
    with transaction.atomic():
        Card.objects.bulk_create(by_code, batch_size=500, ignore_conflicts=True)
        # A call that no reader is shown is not ours to be scored on.
        shown = desk.cards.exclude(action="").values("sheet")
        Call.objects.filter(sheet__edition=edition).exclude(sheet__in=shown).delete()
