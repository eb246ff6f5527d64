"""Each instrument's headlines: fetched before its market's edition, kept if they are about it."""

import datetime as dt
import re
from collections.abc import Iterable

from django.conf import settings
from django.db.models import F, Q

from markets import calendars, clock
from markets.context import NEWS_AGE
from markets.feeds import news, yahoo
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import Story
from markets.models import FeedState, Instrument, NewsItem
from markets.sync.runs import SECURITIES, Run
from markets.terms import Kind, Market

# The round begins this long before an edition's work does, which is enough for 1,800 instruments.
_HEAD_START = dt.timedelta(minutes=35)
_DAY = dt.timedelta(days=1)
# First words that do not name a company by themselves.
_COMMON_WORDS = """
    advanced american applied bank best capital china delta digital energy first general global
    home international intuitive national new southern super taiwan texas trade union united
    universal western
"""
_FILLER = ("the", "of", "and", "&", "inc", "corp", "corporation", "company", "co", "ltd", "plc")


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
        store_stories(state.instrument.pk, _about(state.instrument, recent), yahoo.SOURCE)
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


def _about(instrument: Instrument, stories: list[Story]) -> list[Story]:
    if not stories:
        return []
    is_fund = Kind(instrument.kind).is_fund
    english = instrument.name if is_fund else short_name(instrument.name)
    chinese = re.sub(r"\*|-KY|-創|-DR", "", instrument.name_zh)
    others = Instrument.objects.filter(market=instrument.market).exclude(
        name=instrument.name, name_zh=instrument.name_zh
    )
    longer: list[str] = []
    if chinese:
        longer += others.filter(name_zh__contains=chinese).values_list("name_zh", flat=True)
    if english and not is_fund:
        alike = others.filter(name__istartswith=f"{english} ").values_list("name", flat=True)
        own = _words(instrument.name)[: len(english.split()) + 1]
        starts = (_words(name)[: len(english.split()) + 1] for name in alike)
        longer += [" ".join(start) for start in starts if start != own]
    names = [name for name in (english, chinese) if name]
    rivals = [name for name in longer if name not in names]
    return [story for story in stories if mentions(story.title, instrument.symbol, names, rivals)]


def _words(name: str) -> list[str]:
    words = re.split(r"[\s,()]+", name.replace(".com", ""))
    return [word for word in words if word and word.lower().rstrip(".") not in _FILLER]


def short_name(name: str) -> str:
    """Return what a headline would call a company: Apple for Apple Inc., General Motors in full."""
    words = _words(name)
    if len(words) > 1 and words[0].lower() in _COMMON_WORDS.split():
        return name[name.index(words[0]) : name.index(words[1], len(words[0])) + len(words[1])]
    return words[0] if words else ""


def mentions(title: str, symbol: str, names: Iterable[str], rivals: Iterable[str]) -> bool:
    """Tell whether a title names the company, and not only a rival whose name holds its own."""
    for rival in rivals:
        title = re.sub(re.escape(rival), " ", title, flags=re.IGNORECASE)
    code = re.escape(symbol).replace(r"\.", "[.-]")
    # A short code is also a word, a year or a price, unless it stands in brackets.
    is_distinct = len(symbol) > 2 and not re.fullmatch(r"[1-9]\d{3}", symbol)
    patterns = [rf"(?<!\w){code}(?!\w)" if is_distinct else rf"[(（:]\s?{code}(\.TWO?|-TW)?[)）]"]
    for name in names:
        capital = "(?=[A-Z0-9])" if name[0].isupper() else ""
        word = rf"(?<!\w){capital}(?i:{re.escape(name)})(?!\w)"
        patterns.append(word if name.isascii() else re.escape(name))
    return any(re.search(pattern, title, re.ASCII) for pattern in patterns)
