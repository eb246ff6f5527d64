"""An edition's way to every model: one HTTP client, one ledger and one set of breakers."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime

import httpx
from asgiref.sync import sync_to_async

from council.chains import ChainRun
from council.faults import contained
from council.health import Trip
from council.questions import Answered, Question, T, Unanswered
from council.quota.ledger import open_ledger
from council.roster import Roster, RosterError, load_roster
from council.switchboard import Switchboard
from council.terms import Absence, Role
from council.vendors.client import open_client
from markets.flags import raise_flag
from markets.models import Edition


@dataclass(frozen=True)
class Gateway:
    edition: Edition | None
    roster: Roster
    switchboard: Switchboard

    async def ask_chain(
        self, question: Question[T], *, deadline: datetime, strongest_first: bool = False
    ) -> dict[str, Answered[T] | Unanswered]:
        """Ask the judges or the writers, and return a result for every symbol by the deadline.

        A batch goes to the first model that can take it now. With `strongest_first`, it waits
        for the first model's minute to pass instead.
        """
        names = self.roster.judges if question.role == Role.JUDGE else self.roster.writers
        return await self.ask(names, question, deadline=deadline, strongest_first=strongest_first)

    async def ask(
        self,
        names: Sequence[str],
        question: Question[T],
        *,
        deadline: datetime,
        strongest_first: bool = False,
    ) -> dict[str, Answered[T] | Unanswered]:
        lines = [self.switchboard.lines[name] for name in names]
        run = ChainRun(
            self.switchboard, lines, question, deadline=deadline, strongest_first=strongest_first
        )
        excuse = Unanswered(Absence.ERROR)
        async with contained(question.role, self.edition):
            await run.run()
            excuse = run.excuse
        return {symbol: run.answers.get(symbol, excuse) for symbol in question.items}


@asynccontextmanager
async def open_gateway(
    edition: Edition | None, roster: Roster | None = None
) -> AsyncIterator[Gateway]:
    async with open_client() as client:
        yield await sync_to_async(_connect)(client, edition, roster)


def _connect(client: httpx.AsyncClient, edition: Edition | None, roster: Roster | None) -> Gateway:
    roster = roster or _usable_roster(edition)
    if edition and not edition.roster:
        edition.roster = list(roster.seats)
        edition.save(update_fields=["roster"])
    switchboard = Switchboard(client, open_ledger(roster, edition))
    for line in dict.fromkeys(switchboard.lines.values()):
        if setting := roster.missing_setting(line.model):
            line.health.trip = line.stored_trip()
            if not line.health.trip:
                line.open_breaker(Trip(Absence.NO_KEY, f"{setting} is not set."))
    return Gateway(edition, roster, switchboard)


def _usable_roster(edition: Edition | None) -> Roster:
    """Ask no model if the file broke while the service ran: the defaults are not its choice."""
    try:
        return load_roster()
    except RosterError as exc:
        raise_flag("roster_invalid", str(exc), edition=edition, urgent=True)
        return Roster()
