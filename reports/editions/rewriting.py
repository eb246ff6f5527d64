"""One language's cards through the audit: which stand, and which get their one rewrite."""

from collections.abc import Sequence

from audits import baseline, depth, findings
from audits.markup import plain_text
from audits.values import Reason, Role
from reports.editions.briefs import Brief
from reports.editions.cards import Desk
from reports.editions.writer import Draft
from reports.models import Card

TOO_THIN = "The reason was too short: explain the call fully, with more of the given figures."


class Proofs:
    def __init__(self, desk: Desk, language: str) -> None:
        self.desk = desk
        self.language = language
        self.briefs: dict[str, Brief] = {}
        # By symbol, what the rewrite must mend.
        self.fixes: dict[str, list[str]] = {}

    def take_first_drafts(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            symbol = draft.brief.facts.symbol
            self.briefs[symbol] = draft.brief
            review = self.desk.review(draft, attempt=1)
            if review.rejected:
                self.fixes[symbol] = [f"{f.role or 'card'}: {f.detail}" for f in review.blocking]
            else:
                self.desk.store(draft.brief, review.texts, Card.Author.WRITER, draft.model)

    def to_rewrite(self) -> list[Brief]:
        """Judge the cards together, and return all that need writing again."""
        self._withdraw_copies(attempt=1)
        cards = self._written()
        if (reading := self._assess(cards)) and reading.is_shallow:
            for card in cards:
                is_short = len(plain_text(card.reason)) <= reading.median_length
                if is_short or depth.is_thin(card.reason, self.language):
                    self.fixes[card.sheet.facts.symbol] = [TOO_THIN]
        return [self.briefs[symbol] for symbol in self.fixes if symbol in self.briefs]

    def take_rewrites(self, drafts: Sequence[Draft]) -> None:
        """A thin card that passed is replaced only by a longer one that passes."""
        standing = {card.sheet_id: card.reason for card in self._written()}
        for draft in drafts:
            review = self.desk.review(draft, attempt=2)
            before = plain_text(standing.get(draft.brief.sheet.pk, ""))
            if not review.rejected and len(plain_text(review.texts[Role.REASON])) > len(before):
                self.desk.store(draft.brief, review.texts, Card.Author.WRITER, draft.model)
        self._withdraw_copies(attempt=2)
        self._assess(self._written())

    def _written(self) -> list[Card]:
        cards = self.desk.cards.filter(language=self.language, author=Card.Author.WRITER)
        return list(cards.select_related("sheet").order_by("pk"))

    def _assess(self, cards: Sequence[Card]) -> depth.Depth | None:
        reasons = [card.reason for card in cards]
        return baseline.assess(self.desk.edition, self.language, reasons) if reasons else None

    def _withdraw_copies(self, *, attempt: int) -> None:
        cards = {card.sheet.facts.symbol: card for card in self._written()}
        reasons = [Reason(facts=card.sheet.facts, text=card.reason) for card in cards.values()]
        for symbol, faults in self.desk.auditor.review_reasons(reasons).items():
            card = cards[symbol]
            findings.record(
                self.desk.edition,
                faults,
                draft=card.reason,
                sheet=card.sheet,
                language=self.language,
                model=card.model,
                attempt=attempt,
            )
            if blocking := [fault.detail for fault in faults if fault.blocks]:
                self.fixes[symbol] = blocking
                card.delete()
