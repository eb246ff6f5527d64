"""What a statement would change in a subscriber's holdings."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from markets.models import Instrument
from portfolios.importing.values import Note, Position, Statement
from portfolios.models import Holding, Subscriber


@dataclass(frozen=True)
class Change:
    instrument: Instrument
    before: Holding | None
    quantity: Decimal | None
    cost: Decimal | None
    notes: tuple[Note, ...]

    @property
    def is_real(self) -> bool:
        before = self.before
        return before is None or (before.quantity, before.cost) != (self.quantity, self.cost)


@dataclass(frozen=True)
class Plan:
    added: list[Change]
    changed: list[Change]
    unchanged: list[Change]
    # Held, but not in the file. People have one file a broker, so these stay unless chosen.
    missing: list[Holding]

    @property
    def count(self) -> int:
        return len(self.added + self.changed + self.unchanged) + len(self.missing)


def plan_import(statement: Statement, holdings: Iterable[Holding]) -> Plan:
    held = {holding.instrument_id: holding for holding in holdings}
    instruments = Instrument.objects.in_bulk([each.listing.id for each in statement.positions])
    changes = [
        _change(position, instruments[position.listing.id], held.pop(position.listing.id, None))
        for position in statement.positions
    ]
    return Plan(
        added=[change for change in changes if change.before is None],
        changed=[change for change in changes if change.before and change.is_real],
        unchanged=[change for change in changes if not change.is_real],
        missing=list(held.values()),
    )


def holdings_of(subscriber: Subscriber) -> list[Holding]:
    return list(subscriber.holdings.select_related("instrument").order_by("instrument__symbol"))


def _change(position: Position, instrument: Instrument, before: Holding | None) -> Change:
    """What a file leaves blank stays as it is: a watch list wipes no quantity."""
    quantity, cost = position.quantity, position.cost
    if before is not None:
        quantity = before.quantity if quantity is None else quantity
        cost = before.cost if cost is None else cost
    return Change(instrument, before, quantity, cost, position.notes)
