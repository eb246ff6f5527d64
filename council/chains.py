"""Putting one question to a chain of models, each taking what the ones before it cannot."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Generic

from council.line import Line, Ticket
from council.questions import Answered, Question, T, Unanswered
from council.quota.budgets import Wait
from council.switchboard import Busy, Switchboard, pause
from council.terms import Absence
from markets import clock

ATTEMPTS = 2
# How long a batch waits for a busy model before it tries the next, and at most this part of the
# time that is left.
PATIENCE = timedelta(seconds=20)
PATIENCE_SHARE = 0.2
# The part of the time left that `strongest_first` may spend on waiting for a model's minute.
RETRY_WAIT_SHARE = 0.75
# The local model joins in when the cloud's next turn is further off than this part of the time.
CLOUD_WAIT_SHARE = 0.1


def patience(deadline: datetime) -> timedelta:
    return min(PATIENCE, (deadline - clock.now()) * PATIENCE_SHARE)


class ChainRun(Generic[T]):
    def __init__(
        self,
        switchboard: Switchboard,
        lines: Sequence[Line],
        question: Question[T],
        *,
        deadline: datetime,
        strongest_first: bool,
    ) -> None:
        self.switchboard, self.lines, self.question = switchboard, lines, question
        self.deadline, self.strongest_first = deadline, strongest_first
        self.answers: dict[str, Answered[T]] = {}
        self.excuse = Unanswered(Absence.NO_KEY, "The chain has no model.")
        self._asked: set[str] = set()
        self._spoiled: Counter[tuple[Line, str]] = Counter()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as calls:
            while self._asked or self._waiting():
                change = self.switchboard.change
                async with self.switchboard.turn:
                    turn = await self._book()
                if isinstance(turn, tuple):
                    self._asked.update(turn[1].symbols)
                    calls.create_task(self._send(*turn))
                elif turn:
                    await pause(change, min(turn.until, self.deadline))
                elif self._asked or change.is_set():
                    await change.wait()
                else:
                    return

    def _waiting(self) -> list[str]:
        taken = self._asked | self.answers.keys()
        return [symbol for symbol in self.question.items if symbol not in taken]

    async def _book(self) -> tuple[Line, Ticket] | Wait | None:
        """Book the best model that can start now. None means that none is left to try."""
        waiting = self._waiting()
        waits: list[datetime] = []
        excuses: list[Unanswered] = []
        cloud_is_coming = has_sound_model = False
        for line in sorted(self.lines, key=self._may_hang):
            is_sound = not self._may_hang(line)
            if (line.vendor.local and cloud_is_coming) or (has_sound_model and not is_sound):
                continue
            turn = await self._try(line, waiting)
            if isinstance(turn, Ticket):
                return line, turn
            if isinstance(turn, Unanswered):
                excuses.append(turn)
                continue
            if until := self._worth_waiting(line, turn):
                return Wait(min([until, *waits]))
            cloud_is_coming |= self._is_coming(line, turn)
            has_sound_model |= is_sound and (isinstance(turn, Busy) or turn.until < self.deadline)
            waits.append(turn.until if isinstance(turn, Wait) else self.deadline)
        # A model without a key says least about why there is no answer.
        self.excuse = min(excuses, key=lambda e: e.absence == Absence.NO_KEY, default=self.excuse)
        return Wait(min(waits)) if waits else None

    async def _try(self, line: Line, waiting: Sequence[str]) -> Ticket | Wait | Busy | Unanswered:
        symbols = [symbol for symbol in waiting if self._spoiled[line, symbol] < ATTEMPTS]
        if not symbols:
            return Unanswered(Absence.BAD_ANSWER, "The answers were unusable.")
        return await self.switchboard.book(line, self.question, symbols, deadline=self.deadline)

    def _worth_waiting(self, line: Line, turn: Wait | Busy) -> datetime | None:
        """Return until when to wait for this model before any later one is tried."""
        now = clock.now()
        if isinstance(turn, Wait):
            has_time = turn.until < now + (self.deadline - now) * RETRY_WAIT_SHARE
            return turn.until if self.strongest_first and has_time else None
        if self.strongest_first and not self._is_doubtful(line):
            return self.deadline
        until = min(line.health.in_flight, default=now) + patience(self.deadline)
        return until if until > now and not line.vendor.local else None

    def _is_coming(self, line: Line, turn: Wait | Busy) -> bool:
        """Say whether a sound cloud model will be free soon enough to leave the local one out."""
        if isinstance(turn, Busy):
            return line.health.is_trusted and not line.vendor.local
        now = clock.now()
        is_soon = turn.until < now + (self.deadline - now) * CLOUD_WAIT_SHARE
        return is_soon and not self._is_doubtful(line)

    def _is_doubtful(self, line: Line) -> bool:
        return line.health.last_failure is not None or self._may_hang(line)

    def _may_hang(self, line: Line) -> bool:
        """A vendor that has hung, and answers on no model, is likely to hang on its others."""
        vendor = [neighbour.health for neighbour in self.switchboard.neighbours(line)]
        is_answering = any(health.is_trusted for health in vendor)
        return line.health.has_hung or (not is_answering and any(h.has_hung for h in vendor))

    async def _send(self, line: Line, ticket: Ticket) -> None:
        cutoff, role = self.deadline, self.question.role
        has_fallback = any(other is not line and not other.refusal(role) for other in self.lines)
        # An unproven model may hang, and must leave time for the next.
        if has_fallback and not (line.health.is_trusted or line.vendor.local):
            cutoff -= (self.deadline - clock.now()) / 2
        result = await self.switchboard.send(line, ticket, self.question, cutoff=cutoff)
        self.answers.update(result.answers)
        self._spoiled.update((line, symbol) for symbol in result.spoiled)
        self._asked.difference_update(ticket.symbols)
