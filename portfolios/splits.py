"""Keeping holdings in step with splits, reverse splits and stock dividends."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import prod
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from markets import clock
from markets.calendars import ZONES
from markets.models import CorporateAction
from markets.terms import Market
from portfolios.models import Holding, SplitNotice, Subscriber

SMALLEST = Decimal("1e-8")


class Position(NamedTuple):
    quantity: Decimal | None
    cost: Decimal | None

    def split(self, ratio: Decimal) -> "Position":
        """Return the same stake after each share has become `ratio` shares."""
        quantity = self.quantity and max(self.quantity * ratio, SMALLEST)
        cost = self.cost and self.cost / ratio
        return Position(to_stored_places(quantity), to_stored_places(cost))


def to_stored_places(amount: Decimal | None) -> Decimal | None:
    return amount and amount.quantize(SMALLEST)


def market_today(market: str) -> dt.date:
    """Return the exchange's own date: on Taipei's morning, New York's split is still ahead."""
    return clock.now().astimezone(ZONES[market]).date()


def share_ratio(splits: Sequence[CorporateAction], start: dt.date, end: dt.date) -> Decimal:
    """Return how many of `end`'s shares one of `start`'s is. Either day may be the earlier."""
    if end < start:
        return 1 / share_ratio(splits, end, start)
    return prod((split.value for split in splits if start < split.date <= end), start=Decimal(1))


def position_on(holding: Holding, day: dt.date, splits: Sequence[CorporateAction]) -> Position:
    """Return a holding in one day's shares, whether or not it has followed its splits yet."""
    stored = Position(holding.quantity, holding.cost)
    return stored.split(share_ratio(splits, holding.stated_on, day))


def splits_by_instrument(ids: Iterable[int]) -> defaultdict[int, list[CorporateAction]]:
    found = defaultdict(list)
    splits = CorporateAction.objects.filter(kind=CorporateAction.Type.SPLIT, instrument__in=ids)
    for split in splits.order_by("date"):
        found[split.instrument_id].append(split)
    return found


def follow_splits(until: dt.date) -> int:
    """Restate each holding that a split up to this day has passed, and return how many.

    Following a split moves `stated_on` to its date, so no run can apply it again.
    """
    return sum(_follow(market, min(until, market_today(market))) for market in Market)


@transaction.atomic
def _follow(market: Market, until: dt.date) -> int:
    passed = CorporateAction.objects.filter(
        kind=CorporateAction.Type.SPLIT,
        instrument=OuterRef("instrument"),
        date__gt=OuterRef("stated_on"),
        date__lte=until,
    )
    behind = Holding.objects.filter(Exists(passed), instrument__market=market).exclude(
        quantity=None, cost=None
    )
    owners = Subscriber.objects.lock(*behind.values_list("subscriber", flat=True))
    holdings = list(behind.filter(subscriber__in=owners))
    splits = splits_by_instrument({holding.instrument_id for holding in holdings})
    notices = []
    for holding in holdings:
        due = [s for s in splits[holding.instrument_id] if holding.stated_on < s.date <= until]
        holding.quantity, holding.cost = position_on(holding, until, due)
        holding.stated_on = due[-1].date
        notices += [SplitNotice(holding=holding, split=split) for split in due]
    Holding.objects.bulk_update(holdings, ["quantity", "cost", "stated_on"], batch_size=200)
    # An undone import can put a holding back before a split that it has been told of.
    SplitNotice.objects.bulk_create(notices, ignore_conflicts=True)
    return len(holdings)
