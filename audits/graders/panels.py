"""A panel's row: opening it, closing it, and checking it against its grades."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import translation

from audits.graders.roster import Grader
from audits.graders.samples import Sample
from audits.graders.scores import Absence, FullPanel, PartialPanel, convene
from audits.models import Grade, Panel
from markets import clock
from markets.flags import raise_flag
from markets.models import Edition

# The time to store the replies, after the last of them.
CLAIM_MARGIN = dt.timedelta(minutes=1)


@transaction.atomic
def claim(
    edition: Edition, graders: Sequence[Grader], samples: Sequence[Sample], *, until: dt.datetime
) -> Panel | None:
    """Return the panel, new or abandoned, to the one caller that may ask its graders."""
    now, held_until = clock.now(), until + CLAIM_MARGIN
    opening = {
        "roster": [grader.name for grader in graders],
        "size": len(graders),
        "sample": [sample.key for sample in samples],
        "claimed_until": held_until,
    }
    panel, is_new = Panel.objects.get_or_create(edition=edition, defaults=opening)
    if is_new:
        Grade.objects.bulk_create(
            Grade(
                panel=panel, grader=each.name, model=each.model, at=now, absence=Absence.UNFINISHED
            )
            for each in graders
        )
        return panel
    abandoned = Panel.objects.filter(pk=panel.pk, claimed_until__lt=now)
    return panel if abandoned.update(claimed_until=held_until) else None


@transaction.atomic
def close(panel: Panel) -> None:
    """Store what the grades amount to, and flag the run unless that is a full panel."""
    result = panel.result
    panel.answered, panel.consensus = len(result.grades), _consensus(result)
    panel.claimed_until = None
    panel.save(update_fields=["answered", "consensus", "claimed_until"])
    if isinstance(result, PartialPanel):
        with translation.override("en"):
            message = (
                f"Only {panel.answered} of {result.size} graders scored the run ({result.why})."
            )
            if not result.missing:
                message = f"The graders gave no consensus. {result.why}"
        missing = ",".join(each.grader for each in result.missing)
        raise_flag(f"grader_missing:{missing}"[:120], message, edition=panel.edition)


def close_abandoned(*, but: Edition) -> None:
    """Close, and so flag, the panels whose worker died: nothing comes back to an ended edition."""
    for panel in Panel.objects.filter(claimed_until__lt=clock.now()).exclude(edition=but):
        close(panel)


def settled() -> QuerySet[Panel]:
    """Return the panels that nobody is working on."""
    idle = Q(claimed_until=None) | Q(claimed_until__lt=clock.now())
    return Panel.objects.filter(idle).select_related("edition").prefetch_related("grades")


def results_of(editions: QuerySet[Edition]) -> dict[int, FullPanel | PartialPanel]:
    """Return each closed panel's result by its edition's id, worked out from the grades."""
    closed = Panel.objects.filter(edition__in=editions, claimed_until=None)
    found = defaultdict(list)
    for grade in Grade.objects.filter(panel__in=closed).iterator(100):
        found[grade.panel_id].append(grade.result)
    rosters = closed.values_list("pk", "edition", "roster")
    return {edition: convene(roster, found[pk]) for pk, edition, roster in rosters}


def discrepancies(panel: Panel) -> list[str]:
    """Return, a sentence each, where the stored summary is not what the stored grades give."""
    result = panel.result
    rows = sorted(grade.grader for grade in panel.grades.all())
    compared = {
        "graders": (rows, sorted(panel.roster)),
        "size": (panel.size, len(panel.roster)),
        "answered": (panel.answered, len(result.grades)),
        "consensus": (panel.consensus, _consensus(result)),
    }
    found = [
        f"Stored {name} is {stored}, and should be {right}."
        for name, (stored, right) in compared.items()
        if stored != right
    ]
    return [*found, "Its grading was interrupted."] if panel.claimed_until else found


def _consensus(result: FullPanel | PartialPanel) -> Decimal | None:
    return result.consensus if isinstance(result, FullPanel) else None
