"""Storing splits and dividends, each once however many sources tell of it."""

import datetime as dt
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from markets.feeds.exchanges import EXCHANGES
from markets.feeds.replies import Payout
from markets.models import CorporateAction, FeedState, Instrument, ScheduledEvent
from markets.prices import store_actions

SPLIT = CorporateAction.Type.SPLIT
# Sources can date one event differently, such as by the start or the end of the halt before it.
_SAME_EVENT = {SPLIT: dt.timedelta(days=14), CorporateAction.Type.DIVIDEND: dt.timedelta(days=3)}
ANNOUNCED = "announced"
_PROVISIONAL = ("yahoo", "tiingo", ANNOUNCED)


@transaction.atomic
def store_payouts(instrument: Instrument, payouts: Iterable[Payout], source: str) -> None:
    """Store each event once. An exchange corrects a vendor's row, and nobody the admin's."""
    offered = [
        (each.date, kind, value) for each in payouts for kind, value in each.actions().items()
    ]
    known = list(instrument.actions.all()) if offered else []
    others = [each for each in known if each.source != source]
    own = [each for each in known if each.source == source]
    new = []
    for date, kind, value in offered:
        # A vendor may date a split anew. Two dividends in a row from one source are two.
        moved = twin_of(own, kind, date) if kind == SPLIT and source in _PROVISIONAL else None
        twin = twin_of(others, kind, date) or moved
        if twin is None:
            new.append(
                CorporateAction(
                    instrument=instrument, date=date, kind=kind, value=value, source=source
                )
            )
        elif twin is moved or (twin.source in _PROVISIONAL and source.upper() in EXCHANGES):
            twin.date, twin.value, twin.source = date, value, source
            twin.save()
    store_actions(new)


def twin_of(known: Iterable[CorporateAction], kind: str, date: dt.date) -> CorporateAction | None:
    near = (
        each
        for each in known
        if each.kind == kind and abs(each.date - date) <= _SAME_EVENT[CorporateAction.Type(kind)]
    )
    return min(near, key=lambda each: abs(each.date - date), default=None)


def pay_announced(states: QuerySet[FeedState], session: dt.date) -> None:
    """Store each announced dividend whose day has come, where no source has reported it paid."""
    dividend = CorporateAction.Type.DIVIDEND
    paid = CorporateAction.objects.filter(
        instrument=OuterRef("instrument"), date=OuterRef("date"), kind=dividend
    )
    due = ScheduledEvent.objects.filter(
        ~Exists(paid),
        instrument__feed_state__in=states.exclude(actions_through__gte=session),
        kind=ScheduledEvent.Type.EX_DIVIDEND,
        date__range=(session - _SAME_EVENT[dividend], session),
        withdrawn_at=None,
        amount__gt=0,
    )
    for event in due.select_related("instrument"):
        payout = Payout(event.instrument.symbol, event.date, cash=event.amount)
        store_payouts(event.instrument, [payout], ANNOUNCED)
