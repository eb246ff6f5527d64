"""Which instruments an edition covers, and for how many readers of each language."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, QuerySet

from markets.models import Bar, Edition, Instrument
from portfolios.models import Holding, Subscriber


@dataclass(frozen=True)
class Coverage:
    # The most widely held first.
    instruments: list[Instrument]
    # Per instrument id, the languages in which it needs a card.
    languages: dict[int, list[str]]


def readers(edition: Edition) -> QuerySet[Subscriber]:
    if edition.mode == Edition.Mode.PREVIEW:
        return Subscriber.objects.filter(reports__edition=edition)
    return Subscriber.objects.receiving(edition.market)


def coverage(edition: Edition) -> Coverage:
    holders: Counter[int] = Counter()
    languages: defaultdict[int, set[str]] = defaultdict(set)
    held = Holding.objects.filter(subscriber__in=readers(edition))
    for pk, language, count in held.values_list("instrument", "subscriber__language").annotate(
        Count("pk")
    ):
        holders[pk] += count
        languages[pk].add(language)

    spoken = set(readers(edition).values_list("language", flat=True).distinct())
    for pk in featured(edition.market).values_list("pk", flat=True):
        languages[pk] |= spoken or {settings.COUNCIL_LANGUAGE}

    instruments = Instrument.objects.in_bulk(languages).values()
    return Coverage(
        instruments=sorted(instruments, key=lambda each: (-holders[each.pk], each.symbol)),
        languages={pk: sorted(wanted) for pk, wanted in languages.items()},
    )


def featured(market: str) -> QuerySet[Instrument]:
    has_bars = Exists(Bar.objects.filter(instrument=OuterRef("pk")))
    return Instrument.objects.filter(has_bars, symbol__in=settings.FEATURED_SYMBOLS[market])
