"""Handing a delivered edition's cards to the graders."""

from audits.graders.grading import grade_edition
from audits.graders.samples import Sample
from markets.models import Edition
from reports.editions import stages
from reports.models import Card


def grade(edition: Edition) -> None:
    if edition.state != Edition.State.DONE or edition.mode == Edition.Mode.PREVIEW:
        return
    cards = Card.objects.filter(sheet__edition=edition).exclude(reason="")
    cards = cards.select_related("sheet__verdict").prefetch_related("sheet__answers")
    with stages.dispensable(edition, "grading"):
        grade_edition(edition, [_sample(card) for card in cards.order_by("pk")])


def _sample(card: Card) -> Sample:
    return Sample(
        facts=card.sheet.facts,
        language=card.language,
        basis=card.basis,
        action=card.action,
        leans=tuple(answer.lean for answer in card.sheet.answers.all() if answer.lean),
        roster_size=card.sheet.verdict.roster_size,
        reason=card.reason,
        risk=card.risk,
    )
