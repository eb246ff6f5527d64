"""From the seats' rows to stored verdicts: the vote, then the judge or the writer's stand-in."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime, timedelta

from council.attendance import Council, NoModel, Voice
from council.gateway import Gateway
from council.models import SeatAnswer, Verdict
from council.opinions import Judgement, Ruling, judgement_question, opinion_question
from council.questions import Answered, Unanswered
from council.terms import Role
from council.verdicts import count_vote
from markets import clock
from markets.models import Sheet
from markets.terms import Action

# A verdict stands without a judge, and the writer is waiting for it.
SHORTEST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(minutes=2)

# Given a sheet, the judge's reason to wait and its model, says whether the reason is sound.
ReasonCheck = Callable[[Sheet, str, str], Awaitable[bool]]


async def conclude(
    gateway: Gateway,
    rows: Mapping[Sheet, Sequence[SeatAnswer]],
    *,
    deadline: datetime,
    is_sound: ReasonCheck,
) -> list[Verdict]:
    verdicts = {sheet: count_vote(sheet, answers) for sheet, answers in rows.items()}
    if councils := [item for item in verdicts.values() if isinstance(item.attendance, Council)]:
        now = clock.now()
        until = min(deadline, now + min(max((deadline - now) / 3, SHORTEST_WAIT), LONGEST_WAIT))
        judgements = await gateway.ask_chain(judgement_question(councils), deadline=until)
        for verdict in councils:
            await _apply(judgements[verdict.sheet.facts.symbol], verdict, is_sound)
    if unheard := [sheet for sheet in rows if isinstance(verdicts[sheet].attendance, NoModel)]:
        views = await gateway.ask_chain(opinion_question(unheard, Role.WRITER), deadline=deadline)
        for sheet in unheard:
            if isinstance(view := views[sheet.facts.symbol], Answered):
                stand_in = Voice(seat=view.model, **view.value.model_dump())
                verdicts[sheet] = count_vote(sheet, rows[sheet], stand_in)
    return await Verdict.objects.abulk_create(verdicts.values())


async def _apply(
    result: Answered[Judgement] | Unanswered, verdict: Verdict, is_sound: ReasonCheck
) -> None:
    """The judge can move the action to `wait`, with a sound reason, and nowhere else."""
    if isinstance(result, Unanswered):
        verdict.judge_absence = result.absence
        return
    judgement = result.value
    verdict.judge_model = result.model
    verdict.agreement, verdict.disagreement = judgement.agreement, judgement.disagreement
    moves = judgement.ruling == Ruling.WAIT and verdict.action != Action.WAIT
    reason = judgement.wait_reason
    if moves and reason and await is_sound(verdict.sheet, reason, result.model):
        verdict.action, verdict.wait_reason = Action.WAIT, reason
        verdict.backers = sum(voice.lean == Action.WAIT for voice in verdict.attendance.voices)
