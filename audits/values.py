"""What the audit is given, and what it answers."""

from enum import StrEnum

from markets.facts import FactSheet, Frozen
from markets.terms import Action, Basis, Language


class Role(StrEnum):
    """Where a text stands: the first four on the card, the rest on its evidence page."""

    REASON = "reason"
    RISK = "risk"
    CASE_TO_BUY = "case_to_buy"
    CASE_TO_SELL = "case_to_sell"
    THESIS = "thesis"
    KEY_RISK = "key_risk"
    JUDGE = "judge"


class Severity(StrEnum):
    HIGH = "high"
    LOW = "low"


class Fault(Frozen):
    check: str
    severity: Severity
    # One English sentence, for the admin and for the writer's next try.
    detail: str
    role: str = ""
    shadow: bool = False
    crashed: bool = False

    @property
    def blocks(self) -> bool:
        return self.severity == Severity.HIGH and not self.shadow


class Repair(Frozen):
    name: str
    role: str = ""


class Review(Frozen):
    faults: tuple[Fault, ...] = ()

    @property
    def blocking(self) -> tuple[Fault, ...]:
        return tuple(fault for fault in self.faults if fault.blocks)

    @property
    def rejected(self) -> bool:
        return bool(self.blocking)


class TextReview(Review):
    # Safe HTML, in the vocabulary of `audits.markup`.
    text: str
    repairs: tuple[Repair, ...] = ()


class CardReview(Review):
    texts: dict[Role, str]
    repairs: tuple[Repair, ...] = ()


class CardDraft(Frozen):
    facts: FactSheet
    language: Language
    action: Action | None
    basis: Basis
    answered: int
    roster_size: int
    dissent: int | None
    # A fraction.
    confidence: float | None
    label: str
    caution: str
    texts: dict[Role, str]


class Reason(Frozen):
    facts: FactSheet
    text: str


class ReportDraft(Frozen):
    html: str
    text: str
    subject: str
    # Every instrument that must have a card, and no other may.
    symbols: frozenset[str]
    unsubscribe_url: str
    # Gmail clips a mail at about 100 KB.
    max_bytes: int = 90_000
