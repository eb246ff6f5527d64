"""All seats at work on one edition's instruments, each at its own pace."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from council.agenda import Agenda
from council.chains import ATTEMPTS, patience
from council.faults import contained
from council.gateway import Gateway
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
        # The seats that have yet to show whether they can cover everything.
        self._untried = set(seats)

    def resume(self, stored: Iterable[SeatAnswer]) -> None:
        symbols = {sheet.pk: symbol for symbol, sheet in self.sheets.items()}
        for row in stored:
            self._note(symbols[row.sheet_id], row)

    def rows(self, symbol: str) -> list[SeatAnswer]:
        return [self._rows[symbol][seat] for seat in self.seats]

    async def run(self) -> None:
        """Leave every seat with a row for every instrument."""
        # Seats with large batches choose first, so that slow ones can keep to the order of rank.
        models = self.gateway.roster.models
        order = sorted(self.seats, key=lambda seat: -models[seat].batch if seat in models else 0)
        async with asyncio.TaskGroup() as seats:
            for seat in order:
                seats.create_task(self._sit(seat))

    async def _sit(self, seat: str) -> None:
        absence = Absence.ERROR
        # A resumed edition keeps a seat that has since left the roster file.
        if line := self.switchboard.lines.get(seat):
            async with contained(Role.SEAT, self.gateway.edition):
                with self.switchboard.seated(line):
                    absence = await self._work(seat, line)
        self._untried.discard(seat)
        await self._store(seat, dict.fromkeys(self.agenda.open_for(seat), Unanswered(absence)))

    async def _work(self, seat: str, line: Line) -> Absence:
        """Ask until nothing is left or nothing more can be asked, and return the reason."""
        has_quota = await self._has_quota(seat, line)
        if not has_quota:
            await self._let_others_start(seat)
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
            self.agenda.ask(seat, [])
            done, now = total - len(self.agenda.open_for(seat)), clock.now()
            is_on_pace = (now - began) * total <= (self.deadline - began) * done
            if has_quota and is_on_pace and line.health.is_trusted:
                self.agenda.reliable.add(seat)
            else:
                self.agenda.reliable.discard(seat)
            self._untried.discard(seat)
        return Absence.BAD_ANSWER

    async def _has_quota(self, seat: str, line: Line) -> bool:
        if line.refusal(Role.SEAT):
            return True
        neighbours = self.switchboard.neighbours(line)
        sharers = sum(self.switchboard.lines.get(other) in neighbours for other in self.seats)
        times = sharers if line.vendor.limits else 1
        return await line.covers(self.question, self.agenda.open_for(seat), times=times)

    async def _let_others_start(self, seat: str) -> None:
        """Hold a seat that is short of quota until it is known where its few answers are needed."""
        self._untried.discard(seat)
        self.switchboard.announce()
        until = clock.now() + patience(self.deadline)
        while self._untried and clock.now() < until:
            await pause(self.switchboard.change, until)

    async def _book(self, seat: str, line: Line) -> Ticket | Unanswered:
        while True:
            change = self.switchboard.change
            async with self.switchboard.turn:
                symbols = self.agenda.next_for(seat)
                turn = await self.switchboard.book(
                    line, self.question, symbols, deadline=self.deadline
                )
                if isinstance(turn, Ticket):
                    self.agenda.ask(seat, turn.symbols)
            match turn:
                case Busy():
                    await pause(change, self.deadline)
                case Wait(until) if until < self.deadline or self._may_free(line):
                    await pause(change, min(until, self.deadline))
                case Wait():
                    return Unanswered(Absence.QUOTA)
                case _:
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
        self.agenda.close(row.seat, symbol, answered=not row.absence)
