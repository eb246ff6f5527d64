"""One model as one edition uses it: booking a request, sending it, and learning from the reply."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Generic

import httpx
from asgiref.sync import sync_to_async

from council.health import ABSENCES, LONG_AGO, Health, Trip, adapt
from council.models import Breaker, ModelCall
from council.questions import Answered, Question, T, Unanswered
from council.quota.budgets import Spent, Use, Wait, priced
from council.quota.ledger import Ledger, Reservation
from council.roster import Model, Vendor
from council.sizing import Sizing
from council.terms import Absence, Outcome
from council.vendors.client import SIMULATED_HEADER, Exchange, complete
from council.vendors.failures import Failure
from council.vendors.replies import Completion, read_answers
from council.vendors.requests import base_tokens, item_tokens, request_body
from markets import clock
from markets.models import Edition

# Gemini refuses a schema that is too large as an "invalid argument", and gives no reason.
SMALLER_MAY_PASS = {
    Outcome.TOO_LARGE,
    Outcome.TIMEOUT,
    Outcome.BLOCKED,
    Outcome.UNUSABLE,
    Outcome.BAD_REQUEST,
}


@dataclass(frozen=True)
class Ticket:
    """Quota held for one request."""

    call: ModelCall
    symbols: list[str]
    use: Use


@dataclass(frozen=True)
class Result(Generic[T]):
    answers: dict[str, Answered[T]]
    # The symbols that the model had its chance at and got wrong, unlike those that an error hit.
    spoiled: list[str] = field(default_factory=list)


class Line:
    def __init__(self, client: httpx.AsyncClient, ledger: Ledger, model: Model) -> None:
        self.client, self.ledger, self.model = client, ledger, model
        self.vendor: Vendor = ledger.roster.vendors[model.vendor]
        self.health = Health(self.vendor)
        self.sizing = Sizing(model.batch)
        # What the ledger last said to each role, so that waiting callers do not keep asking it.
        self.full_until: dict[str, datetime] = {}
        self.spent: dict[str, Unanswered] = {}

    def refusal(self, role: str) -> Unanswered | None:
        """Return why this model cannot be asked at all just now."""
        if (trip := self.health.trip) and trip.holds(clock.now()):
            return Unanswered(trip.absence, trip.detail)
        return self.spent.get(role)

    def excuse(self, otherwise: Absence = Absence.OUT_OF_TIME) -> Unanswered:
        """Return why an answer is missing, once there is no time to ask again."""
        failure = self.health.last_failure
        if failure is None:
            return Unanswered(otherwise)
        return Unanswered(ABSENCES[failure.kind], failure.detail)

    async def book(
        self, question: Question[Any], symbols: Sequence[str], *, deadline: datetime
    ) -> Ticket | Wait | Unanswered:
        """Hold quota for as many of the first symbols as fit, or say when to try again."""
        now, role = clock.now(), question.role
        if refusal := self.refusal(role):
            return refusal
        if now >= deadline or self.health.rests_until >= deadline:
            return self.excuse()
        if (ready := max(self.health.rests_until, self.full_until.get(role, LONG_AGO))) > now:
            return Wait(ready)
        chosen, offers = self.sizing.offers(self.model, question, symbols)
        if not chosen:
            return Unanswered(Absence.TOO_LARGE, "One instrument overfills the model's context.")
        ends_by = min(deadline, now + self.health.timeout)
        match await sync_to_async(self._reserve)(role, offers, ends_by):
            case Reservation(call, size):
                self.health.in_flight.append(call.started_at)
                return Ticket(call, chosen[:size], offers[size - 1])
            case Wait() as wait:
                self.full_until[role] = wait.until
                return wait
            case Spent(limit):
                self.spent[role] = Unanswered(Absence.QUOTA, f"No room is left in {limit}.")
                return self.spent[role]
            case Trip() as trip:
                self.health.trip = trip
                return Unanswered(trip.absence, trip.detail)

    def use_for(self, question: Question[Any], symbols: Sequence[str]) -> Use:
        return self.sizing.totals(self.model, question, symbols)(len(symbols))

    async def quota_for(
        self,
        question: Question[Any],
        symbols: Sequence[str],
        *,
        sharers: int = 1,
        taken: Sequence[Use] = (),
    ) -> int:
        """Return how many of these symbols the day's quota covers.

        Of the account's limits, what is left after `taken` is divided among `sharers`.
        """
        rooms = await sync_to_async(self.ledger.daily_room)(self.model, question.role)
        if not rooms:
            return len(symbols)
        rooms = [
            (budget, (room - sum(map(budget.amount, taken))) / sharers)
            if budget.name in self.vendor.limits
            else (budget, room)
            for budget, room in rooms
        ]
        uses = self.sizing.totals(self.model, question, symbols)

        def is_too_much(count: int) -> bool:
            use = uses(count)
            return any(budget.amount(use) > room for budget, room in rooms)

        return bisect_left(range(1, len(symbols) + 1), True, key=is_too_much)

    async def send(self, ticket: Ticket, question: Question[T], *, cutoff: datetime) -> Result[T]:
        cap = ticket.use.output_tokens
        body = request_body(self.vendor, self.model, question, ticket.symbols, cap=cap)
        cutoff = min(cutoff, ticket.call.finished_at)
        exchange = await complete(self.client, self.vendor, body, cutoff=cutoff)
        answers, failure = self._read(exchange.result, ticket, question)
        trip = self._learn(failure, ticket)
        await sync_to_async(self._settle)(ticket, exchange, failure, trip)
        had_chance = failure is None or ABSENCES[failure.kind] == Absence.BAD_ANSWER
        return Result(answers, [s for s in ticket.symbols if had_chance and s not in answers])

    def open_breaker(self, trip: Trip) -> None:
        self.health.trip = trip
        if trip.until or self.ledger.edition:
            Breaker.objects.create(
                vendor=self.model.vendor,
                model=self.model.id,
                absence=trip.absence,
                detail=trip.detail,
                edition=None if trip.until else self.ledger.edition,
                opened_at=clock.now(),
                until=trip.until,
            )

    def stored_trip(self) -> Trip | None:
        """Return a breaker that another worker, or this edition before a restart, has opened."""
        breakers = Breaker.objects.filter(vendor=self.model.vendor, model=self.model.id)
        found = breakers.binding(self.ledger.edition).first()
        return Trip(Absence(found.absence), found.detail, found.until) if found else None

    def _reserve(
        self, role: str, offers: Sequence[Use], ends_by: datetime
    ) -> Reservation | Wait | Spent | Trip:
        return self.stored_trip() or self.ledger.reserve(self.model, role, offers, ends_by=ends_by)

    def _read(
        self, reply: Completion | Failure, ticket: Ticket, question: Question[T]
    ) -> tuple[dict[str, Answered[T]], Failure | None]:
        if isinstance(reply, Failure):
            return {}, reply
        if counted := reply.usage and reply.usage.prompt_tokens:
            items = sum(item_tokens(question, symbol) for symbol in ticket.symbols)
            self.sizing.calibrate(estimated=base_tokens(question) + items, counted=counted)
            if counted == self.model.context:
                # Ollama drops the start of a prompt that is too long, and answers all the same.
                return {}, Failure(kind=Outcome.TOO_LARGE, detail="The prompt was cut to fit.")
        values = read_answers(reply.text, ticket.symbols, question.answer_type)
        if not values:
            return {}, Failure(kind=Outcome.UNUSABLE, detail="The reply held no usable answer.")
        if reply.is_cut_off:
            self.sizing.widen()
        model = reply.model or self.model.id
        return {symbol: Answered(value, model) for symbol, value in values.items()}, None

    def _learn(self, failure: Failure | None, ticket: Ticket) -> Trip | None:
        if failure is None:
            self.health.succeed()
            return None
        if failure.kind == Outcome.BAD_REQUEST and (
            adapted := adapt(self.vendor, self.model, failure.detail)
        ):
            self.vendor, self.model = adapted
            return None
        if failure.kind in SMALLER_MAY_PASS:
            self.sizing.halve(len(ticket.symbols))
        if failure.kind == Outcome.UNUSABLE:
            self.sizing.widen()
        if failure.kind == Outcome.TOO_LARGE and len(ticket.symbols) > 1:
            return None
        return self.health.fail(failure, started_at=ticket.call.started_at, now=clock.now())

    def _settle(
        self, ticket: Ticket, exchange: Exchange, failure: Failure | None, trip: Trip | None
    ) -> None:
        self.ledger.settle(
            ticket.call,
            self.model,
            use=_used(self.model, ticket.use, exchange.result),
            outcome=failure.kind if failure else Outcome.OK,
            reply=exchange.raw or (failure.detail if failure else ""),
            headers=exchange.headers,
        )
        if trip and not (self.health.trip and self.health.trip.holds(clock.now())):
            self.open_breaker(trip)
        edition = self.ledger.edition
        if edition and SIMULATED_HEADER in exchange.headers and not edition.simulated:
            edition.simulated = True
            Edition.objects.filter(pk=edition.pk).update(simulated=True)


def _used(model: Model, reserved: Use, reply: Completion | Failure) -> Use:
    """Return what the reply says was used. Where the vendor may have worked unseen, the most."""
    if isinstance(reply, Failure):
        has_worked = reply.kind in (Outcome.TIMEOUT, Outcome.UNUSABLE, Outcome.BLOCKED)
        return reserved if has_worked else Use()
    if not (reply.usage and reply.usage.prompt_tokens):
        return reserved
    use = priced(model, reply.usage.prompt_tokens, reply.usage.tokens_out)
    return replace(use, neurons=reply.usage.neurons or use.neurons)
