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
        now, waiting = clock.now(), self._waiting()
        left = self.deadline - now
        waits: list[datetime] = []
        excuses: list[Unanswered] = []
        cloud_is_coming = False
        for line in self._ranked():
            symbols = [symbol for symbol in waiting if self._spoiled[line, symbol] < ATTEMPTS]
            if not symbols:
                excuses.append(Unanswered(Absence.BAD_ANSWER, "The answers were unusable."))
                continue
            if line.vendor.local and cloud_is_coming:
                continue
            turn = await self.switchboard.book(line, self.question, symbols, deadline=self.deadline)
            match turn:
                case Ticket():
                    return line, turn
                case Unanswered():
                    excuses.append(turn)
                case Busy():
                    since = min(line.health.in_flight, default=now)
                    patient_until = since + min(PATIENCE, left * PATIENCE_SHARE)
                    if self.strongest_first and not self._is_doubtful(line):
                        return Wait(self.deadline)
                    if now < patient_until and not line.vendor.local:
                        return Wait(min([patient_until, *waits]))
                    cloud_is_coming |= line.health.is_trusted and not line.vendor.local
                    waits.append(self.deadline)
                case Wait(until):
                    is_soon = until < now + left * 0.75
                    if self.strongest_first and is_soon:
                        return turn
                    cloud_is_coming |= is_soon and not self._is_doubtful(line)
                    waits.append(until)
        # A model without a key says least about why there is no answer.
        self.excuse = min(excuses, key=lambda e: e.absence == Absence.NO_KEY, default=self.excuse)
        return Wait(min(waits)) if waits else None

    def _is_doubtful(self, line: Line) -> bool:
        return line.health.last_failure is not None or self._may_hang(line)

    def _may_hang(self, line: Line) -> bool:
        """A vendor that hung on one model is likely to hang on its untried others."""
        suspects = {line} if line.health.has_answered else self.switchboard.neighbours(line)
        return any(suspect.health.has_hung for suspect in suspects)

    def _ranked(self) -> list[Line]:
        return sorted(self.lines, key=self._may_hang)

    async def _send(self, line: Line, ticket: Ticket) -> None:
        cutoff, role = self.deadline, self.question.role
        has_fallback = any(other is not line and not other.refusal(role) for other in self.lines)
        if has_fallback and not (line.health.is_trusted or line.vendor.local):
            cutoff -= (self.deadline - clock.now()) / 2
        result = await self.switchboard.send(line, ticket, self.question, cutoff=cutoff)
        self.answers.update(result.answers)
        self._spoiled.update((line, symbol) for symbol in result.spoiled)
        self._asked.difference_update(ticket.symbols)
