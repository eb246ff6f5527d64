"""What a card rests on: each seat's answer, the judge, and how earlier calls turned out."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from council.models import Call, Verdict
from markets.models import Sheet
from markets.terms import Action
from reports.composing.loading import editions_before
from reports.models import Transcript

MOST_CALLS = 20


@dataclass(frozen=True)
class Opinion:
    """Its texts are the audited copies, in safe markup; one that the audit stopped is empty."""

    seat: str
    model: str = ""
    at: dt.datetime | None = None
    lean: Action | None = None
    conviction: int | None = None
    absence: str = ""
    thesis: str = ""
    key_risk: str = ""
    is_stand_in: bool = False


def opinions(sheet: Sheet, verdict: Verdict | None, transcript: Transcript | None) -> list[Opinion]:
    texts = transcript.seats if transcript else {}
    found = [
        Opinion(
            seat=answer.seat,
            model=answer.model,
            at=answer.at,
            lean=Action(answer.lean) if answer.lean else None,
            conviction=answer.conviction,
            absence=answer.get_absence_display(),
            **texts.get(answer.seat, {}),
        )
        for answer in sheet.answers.order_by("absence", "seat")
    ]
    if verdict and (voice := verdict.stand_in):
        stand_in = Opinion(
            seat=voice["seat"],
            lean=Action(voice["lean"]),
            conviction=voice["conviction"],
            is_stand_in=True,
            **texts.get(voice["seat"], {}),
        )
        found.insert(0, stand_in)
    return found


def calls_up_to(sheet: Sheet, *, with_own: bool) -> QuerySet[Call]:
    """Return the calls before this sheet's, and its own if its card shows it, the latest first."""
    given = Q(sheet__edition__in=editions_before(sheet.edition))
    calls = Call.objects.filter(
        given | Q(sheet=sheet) if with_own else given, sheet__instrument=sheet.instrument_id
    )
    rows = calls.select_related("outcome", "sheet__edition", "sheet__verdict")
    rows = rows.defer("sheet__data", "sheet__edition__context")
    return rows.order_by("-sheet__edition__date")[:MOST_CALLS]
