"""Each instrument's context as it was known at a moment, from the database alone."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from zoneinfo import ZoneInfo

from markets.facts import DatedEvent, Flows, Headline, InstrumentContext, Revenue
from markets.models import InstitutionalFlow, Instrument, MonthlyRevenue, NewsItem, ScheduledEvent

# Long enough for Friday's news to reach Monday's readers.
NEWS_AGE = dt.timedelta(days=4)
MAX_HEADLINES = 3
# Flows older than this say nothing about the last session; revenue, about the last month.
FLOWS_AGE = dt.timedelta(days=5)
REVENUE_AGE = dt.timedelta(days=80)
_SAME_STORY = 0.85


def known_context(
    instruments: Iterable[Instrument], known_at: dt.datetime
) -> dict[int, InstrumentContext]:
    """Return a context for every instrument's id, in four queries."""
    ids = [instrument.pk for instrument in instruments]
    # Both editions go out on the Taipei date of the session that they precede.
    today = known_at.astimezone(ZoneInfo("Asia/Taipei")).date()
    headlines = _headlines(ids, known_at)
    events = _next_events(ids, known_at, today)
    flows = _latest_flows(ids, known_at, today)
    revenues = _latest_revenues(ids, known_at, today)
    return {
        pk: InstrumentContext(
            headlines=distinct_stories(headlines[pk]),
            earnings=events.get((pk, ScheduledEvent.Type.EARNINGS)),
            ex_dividend=events.get((pk, ScheduledEvent.Type.EX_DIVIDEND)),
            flows=flows.get(pk),
            revenue=revenues.get(pk),
        )
        for pk in ids
    }


def distinct_stories(newest_first: Sequence[Headline]) -> tuple[Headline, ...]:
    """Return the first few, without those that repeat a link or nearly repeat a title."""
    kept: list[Headline] = []
    for headline in newest_first:
        if len(kept) < MAX_HEADLINES and not any(_same_story(headline, each) for each in kept):
            kept.append(headline)
    return tuple(kept)


def _same_story(one: Headline, other: Headline) -> bool:
    if one.url and one.url == other.url:
        return True
    titles = SequenceMatcher(None, one.title.casefold(), other.title.casefold(), autojunk=False)
    return titles.quick_ratio() >= _SAME_STORY and titles.ratio() >= _SAME_STORY


def _headlines(ids: list[int], known_at: dt.datetime) -> defaultdict[int, list[Headline]]:
    rows = NewsItem.objects.filter(
        instrument__in=ids, published_at__range=(known_at - NEWS_AGE, known_at)
    ).order_by("-published_at", "title")
    headlines = defaultdict(list)
    for row in rows.values("instrument", *Headline.model_fields):
        headlines[row["instrument"]].append(Headline.model_validate(row))
    return headlines


def _next_events(
    ids: list[int], known_at: dt.datetime, today: dt.date
) -> dict[tuple[int, str], DatedEvent]:
    rows = ScheduledEvent.objects.filter(
        instrument__in=ids, date__gte=today, known_at__lte=known_at
    ).exclude(withdrawn_at__lte=known_at)
    return {
        (row.instrument_id, row.kind): DatedEvent(
            date=row.date, source=row.source, amount=row.plain_amount
        )
        for row in rows.order_by("-date")
    }


def _latest_flows(ids: list[int], known_at: dt.datetime, today: dt.date) -> dict[int, Flows]:
    rows = InstitutionalFlow.objects.filter(
        instrument__in=ids, date__gte=today - FLOWS_AGE, known_at__lte=known_at
    ).order_by("date")
    return {
        row["instrument"]: Flows.model_validate(row)
        for row in rows.values("instrument", *Flows.model_fields)
    }


def _latest_revenues(ids: list[int], known_at: dt.datetime, today: dt.date) -> dict[int, Revenue]:
    rows = MonthlyRevenue.objects.filter(
        instrument__in=ids, month__gte=today - REVENUE_AGE, known_at__lte=known_at
    ).order_by("month")
    return {
        row["instrument"]: Revenue.model_validate(row)
        for row in rows.values("instrument", *Revenue.model_fields)
    }
