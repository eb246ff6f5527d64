"""Keeping a draft, applying it, and undoing the last import."""

import datetime as dt
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction

from markets.models import Instrument
from portfolios.holdings import Entry, save_holdings
from portfolios.importing.plans import Plan, holdings_of, plan_import
from portfolios.importing.values import Reading, Statement, Value
from portfolios.models import Holding, Import, Subscriber


class Stake(Value):
    quantity: Decimal | None
    cost: Decimal | None
    stated_on: dt.date


class Step(Value):
    """One holding before and after an import. None: not held."""

    instrument_id: int
    before: Stake | None
    after: Stake | None


class Undone(NamedTuple):
    restored: list[Instrument]
    # Edited since the import, and so left as they are.
    kept: list[Instrument]


@transaction.atomic
def keep_draft(subscriber: Subscriber, reading: Reading) -> Import:
    """Replace the draft with a new row, so that an older preview cannot confirm this file."""
    Subscriber.objects.lock(subscriber.pk)
    subscriber.imports.filter(state=Import.State.DRAFT).delete()
    return subscriber.imports.create(
        state=Import.State.DRAFT, reading=reading.model_dump(mode="json", exclude_defaults=True)
    )


@transaction.atomic
def apply(subscriber: Subscriber, statement: Statement, *, remove: Collection[str] = ()) -> Plan:
    """Add and update, and remove those of the named symbols that the statement lacks."""
    Subscriber.objects.lock(subscriber.pk)
    holdings = holdings_of(subscriber)
    before = {holding.instrument_id: _stake(holding) for holding in holdings}
    plan = plan_import(statement, holdings)
    gone = [each.instrument for each in plan.missing if each.instrument.symbol in remove]
    entries = [Entry(c.instrument, c.quantity, c.cost) for c in plan.added + plan.changed]
    saved = save_holdings(subscriber, entries, remove=gone)
    after = {each.pk: None for each in gone} | {h.instrument_id: _stake(h) for h in saved}
    # An import that changes nothing leaves the one before it to be undone.
    if after:
        steps = [Step(instrument_id=pk, before=before.get(pk), after=after[pk]) for pk in after]
        subscriber.imports.filter(state=Import.State.APPLIED).delete()
        subscriber.imports.create(
            state=Import.State.APPLIED, changes=[step.model_dump(mode="json") for step in steps]
        )
    return plan


@transaction.atomic
def undo(subscriber: Subscriber, import_id: int) -> Undone | None:
    """Put back what an import changed. Return None if it is not the last one, or is undone."""
    Subscriber.objects.lock(subscriber.pk)
    applied = subscriber.imports.filter(pk=import_id, state=Import.State.APPLIED).first()
    if applied is None:
        return None
    steps = [Step.model_validate(change) for change in applied.changes]
    instruments = Instrument.objects.in_bulk([step.instrument_id for step in steps])
    now = {holding.instrument_id: _stake(holding) for holding in subscriber.holdings.all()}
    due = {
        instruments[s.instrument_id]: s.before for s in steps if now.get(s.instrument_id) == s.after
    }
    save_holdings(
        subscriber,
        [Entry(each, was.quantity, was.cost, was.stated_on) for each, was in due.items() if was],
        remove=[each for each, was in due.items() if was is None],
    )
    applied.delete()
    return Undone(list(due), [each for each in instruments.values() if each not in due])


def _stake(holding: Holding) -> Stake:
    return Stake(quantity=holding.quantity, cost=holding.cost, stated_on=holding.stated_on)
