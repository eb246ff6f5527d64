"""When a seat asks next, and about what, given how the other seats are getting on."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from council.agenda import Agenda
from council.chains import patience
from council.line import Line, Ticket
from council.opinions import Opinion
from council.questions import Question, Unanswered
from council.quota.budgets import Wait
from council.switchboard import Busy, Switchboard, pause
from council.terms import Absence, Role
from markets import clock

# A batch is overdue after this many times the slowest answer so far, and no sooner than this
# part of a seat's patience, so that a seat that has waited it out never counts on a silent one.
OVERDUE, OF_PATIENCE = 1.5, 0.75


class Turns:
    def __init__(
        self,
        switchboard: Switchboard,
        lines: Mapping[str, Line],
        question: Question[Opinion],
        agenda: Agenda,
        *,
        deadline: datetime,
    ) -> None:
        self.switchboard, self.lines, self.question = switchboard, lines, question
        self.agenda, self.deadline = agenda, deadline
        # The seats that have neither finished nor stopped to see what the others answer.
        self._working = set(lines)
        self._sent_at: dict[str, datetime] = {}
        self._slowest = timedelta()
        # On an account too small for all its seats, how many instruments lie beyond a seat's part.
        # The ledger knows nothing of parts, and would let the faster seat spend the other's.
        self._beyond: dict[str, int] = {}

    async def prepare(self) -> None:
        """Divide the shared accounts, and find what each seat can do, before any of them asks."""
        for seat in self.lines:
            await self._find_part(seat, self._sharers(seat), whole=[])
        # A seat that needs less than an equal part leaves the rest to the others.
        for seat in [seat for seat, beyond in self._beyond.items() if beyond]:
            short = [other for other in self._sharers(seat) if self._beyond.get(other)]
            whole = [other for other in self._sharers(seat) if other not in short]
            await self._find_part(seat, short, whole=whole)
        for seat in self.lines:
            await self.reckon(seat)

    async def _find_part(self, seat: str, equals: list[str], *, whole: list[str]) -> None:
        if equals or whole:
            symbols = self.agenda.open_for(seat)
            taken = [self.lines[s].use_for(self.question, self.agenda.open_for(s)) for s in whole]
            part = await self.lines[seat].quota_for(
                self.question, symbols, sharers=len(equals) + 1, taken=taken
            )
            self._beyond[seat] = len(symbols) - part

    async def reckon(self, seat: str, *, in_time: int | None = None) -> None:
        """Tell the agenda how much more a seat can do. Its pace is unknown until it answers."""
        line, symbols = self.lines[seat], self.agenda.open_for(seat)
        sent_at, health = self._sent_at.pop(seat, None), line.health
        if sent_at and health.is_trusted:
            self._slowest = max(self._slowest, clock.now() - sent_at)
        in_quota = await line.quota_for(self.question, symbols) if symbols else 0
        self.agenda.expect(
            seat,
            in_quota=min(in_quota, self._allowance(seat)),
            in_time=len(symbols) if in_time is None else in_time,
            is_doubted=bool(health.last_failure or line.refusal(Role.SEAT)),
        )
        self.switchboard.announce()

    def leave(self, seat: str) -> None:
        self._working.discard(seat)
        self.agenda.doubt(seat)

    async def book(self, seat: str) -> Ticket | Unanswered:
        patient_until = clock.now() + patience(self.deadline)
        while True:
            change = self.switchboard.change
            async with self.switchboard.turn:
                symbols = self._next_for(seat)
                if clock.now() < patient_until and self._had_better_wait(seat, symbols):
                    self._working.discard(seat)
                    turn: Ticket | Wait | Busy | Unanswered = Wait(patient_until)
                else:
                    self._working.add(seat)
                    turn = await self._ask(seat, symbols)
            match turn:
                case Busy():
                    await pause(change, self.deadline)
                case Wait(until) if until < self.deadline or self._may_free(seat):
                    await pause(change, min(until, self.deadline))
                case Wait():
                    return Unanswered(Absence.QUOTA)
                case _:
                    return turn

    def _next_for(self, seat: str) -> list[str]:
        longest = max(self._slowest * OVERDUE, patience(self.deadline) * OF_PATIENCE)
        for other, sent_at in self._sent_at.items():
            if clock.now() - sent_at > longest:
                self.agenda.doubt(other)
        return self.agenda.next_for(seat)[: self._allowance(seat)]

    def _had_better_wait(self, seat: str, symbols: list[str]) -> bool:
        line = self.lines[seat]
        may_learn = self._working - {seat} and not line.refusal(Role.SEAT)
        return bool(may_learn) and self.agenda.is_premature(seat, symbols[: line.sizing.batch])

    async def _ask(self, seat: str, symbols: list[str]) -> Ticket | Wait | Busy | Unanswered:
        if not symbols and clock.now() >= self.deadline:
            return Unanswered(Absence.QUOTA)
        if not symbols:
            # Its part is spent. It looks again in a while, in case its neighbour has hung.
            return Wait(clock.now() + max(patience(self.deadline), timedelta(seconds=1)))
        line = self.lines[seat]
        turn = await self.switchboard.book(line, self.question, symbols, deadline=self.deadline)
        if isinstance(turn, Ticket):
            self.agenda.ask(seat, turn.symbols)
            self._sent_at[seat] = clock.now()
        return turn

    def _allowance(self, seat: str) -> int:
        """Return the most that a seat may ask about: its part, while the others have theirs."""
        others = (other for other in self._sharers(seat) if not self.agenda.is_doubted(other))
        is_shared = any(self._part_left(other) for other in others)
        return self._part_left(seat) if is_shared else len(self.agenda.open_for(seat))

    def _part_left(self, seat: str) -> int:
        return max(0, len(self.agenda.open_for(seat)) - self._beyond.get(seat, 0))

    def _sharers(self, seat: str) -> list[str]:
        """Return the other seats that still draw on this one's account, if that has limits."""
        line = self.lines[seat]
        neighbours = self.switchboard.neighbours(line) if line.vendor.limits else set()
        others = (other for other, each in self.lines.items() if each in neighbours)
        return [other for other in others if other != seat and self.agenda.open_for(other)]

    def _may_free(self, seat: str) -> bool:
        neighbours = self.switchboard.neighbours(self.lines[seat])
        return any(other.health.in_flight for other in neighbours)
