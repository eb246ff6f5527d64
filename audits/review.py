"""Repair, then check: the audit's one entrance.

The lexicons take a fifth of a second to compile, so they are imported only on first use.
"""

import logging
from collections.abc import Collection, Iterator, Sequence
from typing import Self

from django.conf import settings

from audits.checks.editions import siblings
from audits.checks.reports import Mail
from audits.companies import Directory, load_directory
from audits.markup import plain_text
from audits.registry import Scope, all_checks
from audits.repair import repair
from audits.values import (
    CardDraft,
    CardReview,
    Fault,
    Reason,
    Repair,
    ReportDraft,
    Review,
    Role,
    Severity,
    TextReview,
)
from markets.facts import FactSheet
from markets.terms import Action, Language

logger = logging.getLogger(__name__)

# No more than this is read of a draft, reasoning included; `too_long` stops what was cut.
MAX_DRAFT = 20_000


def unknown_checks(names: Collection[str]) -> list[str]:
    return sorted(set(names) - all_checks().keys())


class Auditor:
    """Holds no state that changes, so threads may share one."""

    def __init__(
        self, directory: Directory | None = None, *, shadow: Collection[str] | None = None
    ) -> None:
        self.directory = directory or Directory(())
        self.shadow = frozenset(settings.AUDIT_SHADOW_CHECKS if shadow is None else shadow)

    @classmethod
    def load(cls, *, shadow: Collection[str] | None = None) -> Self:
        """Return an auditor that knows every listed company's name."""
        return cls(load_directory(), shadow=shadow)

    def review_text(
        self, text: str, *, role: str, facts: FactSheet, language: str, action: str | None = None
    ) -> TextReview:
        from audits.reading.passage import Passage

        try:
            safe, made = repair(text[:MAX_DRAFT], language, names=[facts.name_zh])
        except Exception as error:
            logger.exception("The repair layer raised")
            detail = f"The repair layer raised {type(error).__name__}."
            fault = Fault(
                check="repair", severity=Severity.HIGH, detail=detail, role=role, crashed=True
            )
            return TextReview(text="", faults=(fault,))
        passage = Passage(
            plain_text(safe),
            draft=text[:MAX_DRAFT],
            was_cut=len(text) > MAX_DRAFT,
            role=Role(role),
            facts=facts,
            language=Language(language),
            action=Action(action) if action else None,
            directory=self.directory,
        )
        return TextReview(
            text=safe,
            repairs=tuple(Repair(name=name, role=role) for name in made),
            faults=tuple(self._run(Scope.TEXT, passage, role)),
        )

    def review_card(self, card: CardDraft) -> CardReview:
        reviews = {
            role: self.review_text(
                text, role=role, facts=card.facts, language=card.language, action=card.action
            )
            for role, text in card.texts.items()
        }
        in_texts = [fault for review in reviews.values() for fault in review.faults]
        return CardReview(
            texts={role: review.text for role, review in reviews.items()},
            repairs=tuple(made for review in reviews.values() for made in review.repairs),
            faults=(*in_texts, *self._run(Scope.CARD, card)),
        )

    def review_reasons(self, reasons: Sequence[Reason]) -> dict[str, tuple[Fault, ...]]:
        """Hold one language's reasons against each other; return the faults by symbol."""
        found = {
            sibling.symbol: tuple(self._run(Scope.EDITION, sibling, Role.REASON))
            for sibling in siblings(reasons)
        }
        return {symbol: faults for symbol, faults in found.items() if faults}

    def review_report(self, report: ReportDraft) -> Review:
        return Review(faults=tuple(self._run(Scope.REPORT, Mail(report))))

    def _run(self, scope: Scope, subject: object, role: str = "") -> Iterator[Fault]:
        for check in all_checks().values():
            if check.scope != scope or (role and role not in check.roles):
                continue
            try:
                detail, crashed = check.rule(subject), False
            except Exception as error:
                logger.exception("The check %s raised", check.name)
                detail, crashed = f"The check raised {type(error).__name__}.", True
            if detail:
                yield Fault(
                    check=check.name,
                    severity=check.severity,
                    detail=detail,
                    role=role,
                    shadow=check.name in self.shadow,
                    crashed=crashed,
                )
