"""Flags for an edition whose council was short, or not the usual one."""

from django.db.models import Count, Exists, OuterRef

from council.attendance import QUORUM
from council.models import SeatAnswer, Verdict
from council.terms import Absence
from markets.flags import raise_flag
from markets.models import Edition


def flag_attendance(edition: Edition) -> None:
    verdicts = Verdict.objects.filter(sheet__edition=edition)
    if short := verdicts.filter(answered__lt=QUORUM).count():
        message = f"{short} of {verdicts.count()} instruments had fewer than two seats."
        if reasons := _absences(edition):
            message += f" Absent: {', '.join(f'{seat} ({why})' for seat, why in reasons.items())}."
        raise_flag("council_short", message, edition=edition)
    if previous := _previous(edition):
        _flag_change(edition, _present(previous), _present(edition))


def _flag_change(edition: Edition, before: set[str], now: set[str]) -> None:
    reasons = _absences(edition)
    changes = [
        *(
            f"{seat} stopped ({reasons.get(seat, 'off the roster')})"
            for seat in sorted(before - now)
        ),
        *(f"{seat} started" for seat in sorted(now - before)),
    ]
    if changes:
        message = f"The seats that answer differ from the last edition's: {', '.join(changes)}."
        raise_flag("seats_changed", message, edition=edition)


def _previous(edition: Edition) -> Edition | None:
    if edition.mode == Edition.Mode.PREVIEW:
        return None
    had_council = Exists(Verdict.objects.filter(sheet__edition=OuterRef("pk")))
    earlier = Edition.objects.filter(had_council, mode=edition.mode, pk__lt=edition.pk)
    return earlier.order_by("pk").last()


def _present(edition: Edition) -> set[str]:
    answers = SeatAnswer.objects.filter(sheet__edition=edition, absence="")
    return set(answers.values_list("seat", flat=True).distinct())


def _absences(edition: Edition) -> dict[str, str]:
    """Return each seat's most common reason for absence."""
    rows = SeatAnswer.objects.filter(sheet__edition=edition).exclude(absence="")
    counted = rows.values_list("seat", "absence").annotate(count=Count("pk")).order_by("count")
    reasons = {seat: Absence(absence).name for seat, absence, _ in counted}
    return {seat: reasons[seat].lower().replace("_", " ") for seat in sorted(reasons)}
