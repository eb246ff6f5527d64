"""Building a verdict from the seats' rows."""

from collections.abc import Sequence

from council import rules
from council.attendance import Council, Voice
from council.models import SeatAnswer, Verdict
from council.models.verdicts import attendance_of
from markets.models import Sheet


def count_vote(
    sheet: Sheet, answers: Sequence[SeatAnswer], stand_in: Voice | None = None
) -> Verdict:
    """Return the unsaved verdict of one row per rostered seat, before any judge has seen it."""
    attendance = attendance_of(answers, stand_in)
    leans = [voice.lean for voice in attendance.voices]
    verdict = Verdict(
        sheet=sheet,
        basis=attendance.basis,
        roster_size=len(answers),
        answered=sum(not answer.absence for answer in answers),
        stand_in=stand_in.model_dump(mode="json") if stand_in else None,
        rule_action=sheet.facts.rule_action or "",
        dissent=rules.dissent(leans) if isinstance(attendance, Council) else None,
    )
    verdict.attendance = attendance
    if leans:
        decision = rules.decide(leans, sheet.facts)
        verdict.action, verdict.gate = decision.action, decision.gate or ""
        verdict.backers = sum(answer.lean == decision.action for answer in answers)
    return verdict
