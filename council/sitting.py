"""All seats at work on one edition's instruments, each at its own pace."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from council.agenda import Agenda
from council.chains import ATTEMPTS
from council.faults import contained
from council.gateway import Gateway
from council.line import Line
from council.models import SeatAnswer
from council.opinions import Opinion, opinion_question
from council.questions import Answered, Unanswered
from council.terms import Absence, Role
from council.turns import Turns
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
        # A resumed edition keeps a seat that has since left the roster file.
        lines = self.switchboard.lines
        self.lines = {seat: lines[seat] for seat in seats if seat in lines}
        self.turns = Turns(
            self.switchboard, self.lines, self.question, self.agenda, deadline=deadline
        )

    def resume(self, stored: Iterable[SeatAnswer]) -> None:
        symbols = {sheet.pk: symbol for symbol, sheet in self.sheets.items()}
        for row in stored:
            self._note(symbols[row.sheet_id], row)

    def rows(self, symbol: str) -> list[SeatAnswer]:
        return [self._rows[symbol][seat] for seat in self.seats]

    async def run(self) -> None:
        """Leave every seat with a row for every instrument."""
        async with contained(Role.SEAT, self.gateway.edition):
            await self.turns.prepare()
        # Seats with large batches choose first, so that slow ones can keep to the order of rank.
        batches = {seat: line.model.batch for seat, line in self.lines.items()}
        async with asyncio.TaskGroup() as seats:
            for seat in sorted(self.seats, key=lambda seat: -batches.get(seat, 0)):
                seats.create_task(self._sit(seat))

    async def _sit(self, seat: str) -> None:
        absence = Absence.ERROR
        if line := self.lines.get(seat):
            async with contained(Role.SEAT, self.gateway.edition):
                with self.switchboard.seated(line):
                    absence = await self._work(seat, line)
        self.turns.leave(seat)
        await self._store(seat, dict.fromkeys(self.agenda.open_for(seat), Unanswered(absence)))

    async def _work(self, seat: str, line: Line) -> Absence:
        """Ask until nothing is left or nothing more can be asked, and return the reason."""
        began, total = clock.now(), len(self.agenda.open_for(seat))
        spoiled: Counter[str] = Counter()
        while self.agenda.open_for(seat):
            ticket = await self.turns.book(seat)
            if isinstance(ticket, Unanswered):
                return ticket.absence
            result = await self.switchboard.send(line, ticket, self.question, cutoff=self.deadline)
            spoiled.update(result.spoiled)
            given_up = (symbol for symbol in result.spoiled if spoiled[symbol] >= ATTEMPTS)
            bad = dict.fromkeys(given_up, Unanswered(Absence.BAD_ANSWER))
            await self._store(seat, {**result.answers, **bad})
            done, now = total - len(self.agenda.open_for(seat)), clock.now()
            in_time = int(done * ((self.deadline - now) / (now - began))) if now > began else None
            await self.turns.reckon(seat, in_time=in_time)
        return Absence.BAD_ANSWER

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
        self.agenda.close(row.seat, symbol, answered=not row.absence)
