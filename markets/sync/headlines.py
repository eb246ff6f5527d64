"""Each instrument's headlines: fetched before its market's edition, kept if they are about it."""

import datetime as dt
from collections.abc import Iterable

from django.conf import settings
from django.db.models import F, Q

from markets import calendars, clock
from markets.context import NEWS_AGE
from markets.feeds import news, yahoo
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import Story
from markets.models import FeedState, NewsItem
from markets.sync.relevance import about
from markets.sync.runs import SECURITIES, Run
from markets.terms import Market

# The round begins this long before an edition's work does, which is enough for 1,800 instruments.
_HEAD_START = dt.timedelta(minutes=35)
_DAY = dt.timedelta(days=1)


def fetch_headlines(run: Run, market: Market) -> None:
    stale = Q(news_at=None) | Q(news_at__lt=_round_began(market))
    states = run.states(market=market, kind__in=SECURITIES).filter(stale)
    if due := list(states.order_by(F("news_at").asc(nulls_first=True), "pk")):
        run.job(f"headlines:{market}", f"headlines ({market})", lambda _: _fetch(run, due))


def _round_began(market: Market) -> dt.datetime:
    now = clock.now()
    today = now.astimezone(calendars.ZONES[Market.TW]).date()
    began: dt.datetime = (
        calendars.delivery_time(market, today) - settings.EDITION_LEAD - _HEAD_START
    )
    return began if began <= now else began - _DAY


def _fetch(run: Run, states: list[FeedState]) -> None:
    """One symbol's broken feed does not hold up the others, and is reported after them."""
    failure = None
    for state in states:
        run.check_time()
        try:
            stories = news.stories(run.client, state.instrument)
        except FeedError as error:
            if error.problem.is_outage or error.problem == Problem.OUT_OF_TIME:
                raise
            failure, stories = (failure if error.problem == Problem.UNKNOWN_SYMBOL else error), []
        oldest = run.moment() - NEWS_AGE
        recent = [story for story in stories if oldest <= story.published_at <= clock.now()]
        store_stories(state.instrument.pk, about(state.instrument, recent), yahoo.SOURCE)
        FeedState.objects.filter(pk=state.pk).update(news_at=clock.now())
    if failure:
        raise failure


def store_stories(instrument_id: int, stories: Iterable[Story], source: str) -> None:
    """A story that comes again under a later date keeps its first, or it would never grow old."""
    earliest = {story.title: story for story in sorted(stories, key=_published, reverse=True)}
    stored = NewsItem.objects.filter(instrument=instrument_id, title__in=earliest)
    # An announcement's title is a formula, and a month later it is about something else.
    known = set(
        stored.filter(published_at__gte=clock.now() - 25 * _DAY).values_list("title", flat=True)
    )
    NewsItem.objects.bulk_create(
        [
            NewsItem(instrument_id=instrument_id, source=source, **story._asdict())
            for title, story in earliest.items()
            if title and title not in known
        ],
        ignore_conflicts=True,
    )


def _published(story: Story) -> dt.datetime:
    return story.published_at
