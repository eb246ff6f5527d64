"""Changing what a subscriber holds. Every page, import and command goes through here."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from markets.models import Instrument
from markets.tracking import track
from portfolios.models import MAX_HOLDINGS, Holding, Subscriber
from portfolios.splits import STAKE_FIELDS, market_today, to_stored_places


class TooManyHoldingsError(ValidationError):
    def __init__(self, count: int) -> None:
        message = _(
            "A portfolio holds up to %(limit)s stocks and funds, and this would make %(count)s. "
            "Nothing was changed."
        )
        super().__init__(message, "too_many", {"limit": MAX_HOLDINGS, "count": count})


@dataclass(frozen=True)
class Entry:
    """A holding as someone states it: in today's shares, unless `stated_on` names another day."""

    instrument: Instrument
    quantity: Decimal | None = None
    cost: Decimal | None = None
    stated_on: dt.date | None = None


def check_room(count: int) -> None:
    """Refuse a portfolio of this many holdings if it is past the limit."""
    if count > MAX_HOLDINGS:
        raise TooManyHoldingsError(count)


@transaction.atomic
def save_holdings(
    subscriber: Subscriber, entries: Iterable[Entry], *, remove: Iterable[Instrument] = ()
) -> list[Holding]:
    """Remove some holdings, then add or replace others: all of it, or none."""
    Subscriber.objects.lock(subscriber.pk)
    subscriber.holdings.filter(instrument__in=list(remove)).delete()
    held = {holding.instrument_id: holding for holding in subscriber.holdings.all()}
    stated = {entry.instrument.pk: entry for entry in entries}
    check_room(len(held.keys() | stated.keys()))

    holdings = [
        _restate(held.get(pk) or Holding(subscriber=subscriber), entry)
        for pk, entry in stated.items()
    ]
    Holding.objects.bulk_update([holding for holding in holdings if holding.pk], STAKE_FIELDS)
    Holding.objects.bulk_create([holding for holding in holdings if not holding.pk])
    track([entry.instrument for entry in stated.values()])
    return holdings


def save_holding(
    subscriber: Subscriber,
    instrument: Instrument,
    *,
    quantity: Decimal | None = None,
    cost: Decimal | None = None,
) -> Holding:
    return save_holdings(subscriber, [Entry(instrument, quantity, cost)])[0]


def _restate(holding: Holding, entry: Entry) -> Holding:
    quantity, cost = to_stored_places(entry.quantity), to_stored_places(entry.cost)
    # A quantity that was left alone says nothing new about which day's shares it counts, and a
    # split that is not known yet must still reach it.
    is_unchanged = quantity == holding.quantity and (quantity is not None or cost == holding.cost)
    if entry.stated_on or not holding.pk or not is_unchanged:
        holding.stated_on = entry.stated_on or market_today(entry.instrument.market)
        holding.entered_on, holding.followed_ratio = None, Decimal(1)
    holding.instrument, holding.quantity, holding.cost = entry.instrument, quantity, cost
    return holding
