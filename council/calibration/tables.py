"""Storing what was learned."""

from council.calibration.learning import Knowledge
from council.calibration.record import TrackRecord
from council.models import CalibrationTable, Source, Summary
from markets import clock


def store_table(
    source: Source,
    knowledge: Knowledge,
    *,
    instruments: int,
    simulated: bool,
    prior: CalibrationTable | None = None,
) -> CalibrationTable | None:
    """Add a version, unless the newest of that date says the same. No outcomes, no table."""
    if knowledge.known_through is None:
        return None
    identity = {"source": source, "simulated": simulated, "known_through": knowledge.known_through}
    content = {
        "data": knowledge.rates.model_dump(mode="json"),
        "outcomes": knowledge.outcomes,
        "instruments": instruments,
        "prior": prior,
    }
    newest = CalibrationTable.objects.filter(**identity).order_by("pk").last()
    if newest and all(getattr(newest, field) == value for field, value in content.items()):
        return newest
    return CalibrationTable.objects.create(**identity, **content, created_at=clock.now())


def store_summary(source: Source, record: TrackRecord, *, simulated: bool) -> None:
    fields = {"data": record.model_dump(mode="json"), "simulated": simulated}
    Summary.objects.update_or_create(source=source, defaults=fields)
