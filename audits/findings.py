"""Storing what the audit found."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from audits.models import Finding
from audits.repair.characters import strip_invisible
from audits.values import Fault, Repair
from markets import clock
from markets.models import Edition, Sheet

MAX_STORED_DRAFT = 8_000


class Origin(TypedDict, total=False):
    sheet: Sheet | None
    subscriber_id: int | None
    language: str
    model: str
    attempt: int


def build(
    edition: Edition,
    faults: Iterable[Fault],
    *,
    repairs: Iterable[Repair] = (),
    draft: str = "",
    **origin: Unpack[Origin],
) -> list[Finding]:
    """Return unsaved rows, so that a caller can store a batch with one query."""
    # Postgres refuses NUL, and no database takes half a surrogate pair.
    kept = strip_invisible(draft[:MAX_STORED_DRAFT])
    shared = {"edition": edition, "draft": kept, "created_at": clock.now(), **origin}
    return [
        *(Finding(name=f.check, **f.model_dump(exclude={"check"}), **shared) for f in faults),
        *(Finding(severity=Finding.Severity.REPAIR, **r.model_dump(), **shared) for r in repairs),
    ]


def record(
    edition: Edition,
    faults: Iterable[Fault],
    *,
    repairs: Iterable[Repair] = (),
    draft: str = "",
    **origin: Unpack[Origin],
) -> list[Finding]:
    rows = build(edition, faults, repairs=repairs, draft=draft, **origin)
    return Finding.objects.bulk_create(rows)
