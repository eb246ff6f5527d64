"""Keeping holdings in step with splits, reverse splits and stock dividends."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import prod
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from markets import clock
from markets.calendars import ZONES
from markets.models import CorporateAction
from markets.terms import Market
from portfolios.models import Holding, SplitNotice, Subscriber

SMALLEST = Decimal("1e-8")
STAKE_FIELDS = ["quantity", "cost", "stated_on", "entered_on", "followed_ratio"]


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
    return stored.split(_correction(holding, splits) * share_ratio(splits, holding.stated_on, day))


def _correction(holding: Holding, splits: Sequence[CorporateAction]) -> Decimal:
    """Return 1, unless a split was added, changed or deleted after the holding passed its day."""
    entered_on = holding.entered_on or holding.stated_on
    return _stored_ratio(splits, entered_on, holding.stated_on) / holding.followed_ratio


def _stored_ratio(splits: Sequence[CorporateAction], start: dt.date, end: dt.date) -> Decimal:
    return round(share_ratio(splits, start, end), 10)


def splits_by_instrument(ids: Iterable[int]) -> defaultdict[int, list[CorporateAction]]:
    found = defaultdict(list)
    splits = CorporateAction.objects.filter(kind=CorporateAction.Type.SPLIT, instrument__in=ids)
    for split in splits.order_by("date"):
        found[split.instrument_id].append(split)
    return found


def follow_splits(until: dt.date) -> int:
    """Bring each holding in line with the splits stored up to this day. Return how many changed."""
    return sum(_follow(market, min(until, market_today(market))) for market in Market)


@transaction.atomic
def _follow(market: Market, until: dt.date) -> int:
    passed = CorporateAction.objects.filter(
        kind=CorporateAction.Type.SPLIT,
        instrument=OuterRef("instrument"),
        date__gt=OuterRef("stated_on"),
        date__lte=until,
    )
    concerned = Holding.objects.filter(
        Exists(passed) | Q(entered_on__isnull=False), instrument__market=market
    ).exclude(quantity=None, cost=None)
    splits = splits_by_instrument(concerned.values_list("instrument", flat=True))

    def behind(holdings: Iterable[Holding]) -> list[Holding]:
        return [each for each in holdings if _is_behind(each, splits[each.instrument_id], until)]

    owners = Subscriber.objects.lock(*{each.subscriber_id for each in behind(concerned)})
    holdings = behind(concerned.filter(subscriber__in=owners).prefetch_related("split_notices"))
    notices = [
        notice for each in holdings for notice in _catch_up(each, splits[each.instrument_id], until)
    ]
    Holding.objects.bulk_update(holdings, STAKE_FIELDS, batch_size=200)
    SplitNotice.objects.bulk_create(
        notices, update_conflicts=True, unique_fields=["holding", "split"], update_fields=["told"]
    )
    return len(holdings)


def _is_behind(holding: Holding, splits: Sequence[CorporateAction], until: dt.date) -> bool:
    has_new = any(holding.stated_on < split.date <= until for split in splits)
    return has_new or _correction(holding, splits) != 1


def _catch_up(
    holding: Holding, splits: Sequence[CorporateAction], until: dt.date
) -> list[SplitNotice]:
    """Restate a holding, and return what its owner has yet to be told."""
    entered_on = holding.entered_on or holding.stated_on
    day = max([holding.stated_on, *(split.date for split in splits if split.date <= until)])
    noticed = {notice.split_id for notice in holding.split_notices.all()}
    due = [split for split in splits if entered_on < split.date <= day]
    earlier = [split for split in due if split.pk in noticed]
    is_corrected = _stored_ratio(earlier, entered_on, day) != holding.followed_ratio

    holding.quantity, holding.cost = position_on(holding, day, splits)
    holding.entered_on, holding.stated_on = entered_on, day
    holding.followed_ratio = _stored_ratio(splits, entered_on, day)
    news = due if is_corrected else [split for split in due if split not in earlier]
    return [SplitNotice(holding=holding, split=split) for split in news]
