"""The lines of one edition, and the turns that its callers take on them."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

import httpx

from council.line import Line, Result, Ticket
from council.questions import Question, T, Unanswered
from council.quota.budgets import Wait
from council.quota.ledger import Ledger
from council.terms import Role
from markets import clock


class Busy:
    """A line has as many calls in flight as it may."""


class Switchboard:
    def __init__(self, client: httpx.AsyncClient, ledger: Ledger) -> None:
        self.roster = ledger.roster
        by_key: dict[tuple[str, str], Line] = {}
        self.lines = {
            name: by_key.setdefault(model.key, Line(client, ledger, model))
            for name in self.roster.names
            if (model := self.roster.models[name])
        }
        # Held from choosing a batch until it is booked, so that two callers never take one turn.
        self.turn = asyncio.Lock()
        # Set, and replaced, whenever a call ends. Take it before looking, or a change is missed.
        self.change = asyncio.Event()
        self._seated: Counter[str] = Counter()

    def neighbours(self, line: Line) -> set[Line]:
        """Return the lines of the same vendor, this one included."""
        return {other for other in self.lines.values() if other.model.vendor == line.model.vendor}

    async def book(
        self, line: Line, question: Question[Any], symbols: Sequence[str], *, deadline: datetime
    ) -> Ticket | Wait | Busy | Unanswered:
        is_open = line.refusal(question.role) is None and clock.now() < deadline
        if is_open and self._is_busy(line, question.role):
            return Busy()
        return await line.book(question, symbols, deadline=deadline)

    async def send(
        self, line: Line, ticket: Ticket, question: Question[T], *, cutoff: datetime
    ) -> Result[T]:
        try:
            return await line.send(ticket, question, cutoff=cutoff)
        finally:
            line.health.in_flight.remove(ticket.call.started_at)
            for neighbour in self.neighbours(line):
                neighbour.full_until.clear()
            self.announce()

    def announce(self) -> None:
        self.change.set()
        self.change = asyncio.Event()

    @contextmanager
    def seated(self, line: Line) -> Iterator[None]:
        """Keep a local model for its seat, whose time runs out before the judge's and writer's."""
        self._seated[line.model.vendor] += 1
        try:
            yield
        finally:
            self._seated[line.model.vendor] -= 1
            self.announce()

    def _is_busy(self, line: Line, role: str) -> bool:
        if not line.vendor.local:
            return line.health.is_busy
        kept_for_seat = role != Role.SEAT and self._seated[line.model.vendor] > 0
        return kept_for_seat or any(other.health.in_flight for other in self.neighbours(line))


async def pause(change: asyncio.Event, until: datetime) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(change.wait(), clock.real_seconds_until(until))
