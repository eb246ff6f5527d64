"""All seats at work on one edition's instruments, each at its own pace."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from council.agenda import Agenda
from council.chains import ATTEMPTS, patience
from council.faults import contained
from council.gateway import Gateway
from council.health import LONG_AGO
from council.line import Line, Ticket
from council.models import SeatAnswer
from council.opinions import Opinion, opinion_question
from council.questions import Answered, Unanswered
from council.quota.budgets import Wait
from council.switchboard import Busy, pause
from council.terms import Absence, Role
from markets import clock
from markets.models import Sheet


class Sitting:
    def __init__(
        self, gateway: Gateway, seats: Sequence[str], sheets: Sequence[Sheet], *, deadline: datetime
    ) -> None:
        self.gateway, self.switchboard = gateway, gateway.switchboard
        self.seats, self.deadline = seats, deadline
        self.sheets = {sheet.facts.symbol: sheet for sheet in sheets}
        self.question = opinion_question(sheets)
        self.agenda = Agenda(seats, list(self.sheets))
        self._rows: dict[str, dict[str, SeatAnswer]] = defaultdict(dict)
        # The seats that are at work, and not waiting to see what the others answer.
        self._working = set(seats)
        self._heard: dict[str, datetime] = {}

    def resume(self, stored: Iterable[SeatAnswer]) -> None:
        symbols = {sheet.pk: symbol for symbol, sheet in self.sheets.items()}
        for row in stored:
            self._note(symbols[row.sheet_id], row)

    def rows(self, symbol: str) -> list[SeatAnswer]:
        return [self._rows[symbol][seat] for seat in self.seats]

    async def run(self) -> None:
        """Leave every seat with a row for every instrument."""
        # A resumed edition keeps a seat that has since left the roster file.
        lines = {seat: line for seat in self.seats if (line := self.switchboard.lines.get(seat))}
        for seat, line in lines.items():
            async with contained(Role.SEAT, self.gateway.edition):
                await self._reckon(seat, line)
        # Seats with large batches choose first, so that slow ones can keep to the order of rank.
        order = sorted(self.seats, key=lambda s: -lines[s].model.batch if s in lines else 0)
        async with asyncio.TaskGroup() as seats:
            for seat in order:
                seats.create_task(self._sit(seat, lines.get(seat)))

    async def _sit(self, seat: str, line: Line | None) -> None:
        absence = Absence.ERROR
        if line:
            async with contained(Role.SEAT, self.gateway.edition):
                with self.switchboard.seated(line):
                    absence = await self._work(seat, line)
        self._working.discard(seat)
        self.agenda.doubt(seat)
        await self._store(seat, dict.fromkeys(self.agenda.open_for(seat), Unanswered(absence)))

    async def _work(self, seat: str, line: Line) -> Absence:
        """Ask until nothing is left or nothing more can be asked, and return the reason."""
        began, total = clock.now(), len(self.agenda.open_for(seat))
        spoiled: Counter[str] = Counter()
        while self.agenda.open_for(seat):
            ticket = await self._book(seat, line)
            if isinstance(ticket, Unanswered):
                return ticket.absence
            result = await self.switchboard.send(line, ticket, self.question, cutoff=self.deadline)
            spoiled.update(result.spoiled)
            given_up = (symbol for symbol in result.spoiled if spoiled[symbol] >= ATTEMPTS)
            bad = dict.fromkeys(given_up, Unanswered(Absence.BAD_ANSWER))
            await self._store(seat, {**result.answers, **bad})
            done, now = total - len(self.agenda.open_for(seat)), clock.now()
            time = int(done * ((self.deadline - now) / (now - began))) if now > began else None
            await self._reckon(seat, line, time=time)
        return Absence.BAD_ANSWER

    async def _reckon(self, seat: str, line: Line, *, time: int | None = None) -> None:
        """Tell the agenda how much more the seat can do. Its pace is unknown until it answers."""
        symbols = self.agenda.open_for(seat)
        neighbours = self.switchboard.neighbours(line)
        sharers = sum(
            self.switchboard.lines.get(other) in neighbours and bool(self.agenda.open_for(other))
            for other in self.seats
        )
        quota = await line.quota_for(self.question, symbols, sharers=sharers) if symbols else 0
        is_doubted = bool(line.refusal(Role.SEAT) or line.health.last_failure)
        time = len(symbols) if time is None else time
        self.agenda.expect(seat, quota=quota, time=time, is_doubted=is_doubted)
        self.switchboard.announce()

    async def _book(self, seat: str, line: Line) -> Ticket | Unanswered:
        since = clock.now()
        patient_until = since + patience(self.deadline)
        while True:
            change = self.switchboard.change
            async with self.switchboard.turn:
                turn = await self._take_turn(seat, line, since, patient_until)
            match turn:
                case Busy():
                    await pause(change, self.deadline)
                case Wait(until) if until < self.deadline or self._may_free(line):
                    await pause(change, min(until, self.deadline))
                case Wait():
                    return Unanswered(Absence.QUOTA)
                case _:
                    return turn

    async def _take_turn(
        self, seat: str, line: Line, since: datetime, patient_until: datetime
    ) -> Ticket | Wait | Busy | Unanswered:
        symbols, others = self.agenda.next_for(seat), self._working - {seat}
        is_premature = self.agenda.is_premature(seat, symbols[: line.sizing.batch])
        if is_premature and others and not line.refusal(Role.SEAT):
            if clock.now() < patient_until:
                self._working.discard(seat)
                return Wait(patient_until)
            for other in others:
                if self._heard.get(other, LONG_AGO) < since:
                    self.agenda.doubt(other)
            symbols = self.agenda.next_for(seat)
        self._working.add(seat)
        turn = await self.switchboard.book(line, self.question, symbols, deadline=self.deadline)
        if isinstance(turn, Ticket):
            self.agenda.ask(seat, turn.symbols)
        return turn

    def _may_free(self, line: Line) -> bool:
        return any(other.health.in_flight for other in self.switchboard.neighbours(line))

    async def _store(
        self, seat: str, results: Mapping[str, Answered[Opinion] | Unanswered]
    ) -> None:
        rows = {symbol: self._row(seat, symbol, result) for symbol, result in results.items()}
        await SeatAnswer.objects.abulk_create(rows.values())
        for symbol, row in rows.items():
            self._note(symbol, row)
        self.switchboard.announce()

    def _row(self, seat: str, symbol: str, result: Answered[Opinion] | Unanswered) -> SeatAnswer:
        if isinstance(result, Answered):
            fields = {"model": result.model, **result.value.model_dump()}
        else:
            fields = {"absence": result.absence}
        return SeatAnswer(sheet=self.sheets[symbol], seat=seat, at=clock.now(), **fields)

    def _note(self, symbol: str, row: SeatAnswer) -> None:
        self._rows[symbol][row.seat] = row
        self._heard[row.seat] = row.at
        self.agenda.close(row.seat, symbol, answered=not row.absence)
