"""A report on request: the latest cards that exist, and the rules for holdings that have none."""

import datetime as dt
from dataclasses import replace

from django.utils.safestring import SafeString, mark_safe

from markets import clock
from markets.facts import FactSheet
from markets.languages import active_language
from markets.models import Edition, Instrument
from markets.regime import market_context
from markets.terms import Market
from portfolios.models import Subscriber
from reports.composing.assembly import Assembly
from reports.composing.forms import Forms
from reports.composing.loading import WITH_CARDS, Entries, load_readers
from reports.composing.occasion import Occasion
from reports.editions import timing

# The longest gap between two editions of a market: a weekend with a holiday.
RECENT = dt.timedelta(days=4)


class FreshEntries(Entries):
    """Works out the facts that the edition lacks, and stores nothing."""

    def stand_ins(self, instruments: list[Instrument]) -> list[FactSheet]:
        if not instruments:
            return []
        # Imported here, as it brings in pandas.
        from markets.sheets import build_sheets

        edition = self.edition
        sheets = build_sheets(
            instruments, market=Market(edition.market), date=edition.date, known_at=edition.known_at
        )
        return [sheets[instrument.symbol] for instrument in instruments]


def latest_edition(markets: list[Market]) -> Edition:
    """Return the newest live edition of these markets, or else the next one, unsaved."""
    now = clock.now()
    recent = Edition.objects.filter(
        mode=Edition.Mode.LIVE, state__in=WITH_CARDS, market__in=markets, send_at__gt=now - RECENT
    )
    return recent.order_by("send_at").last() or Edition(
        market=markets[0],
        date=timing.current_date(markets[0]),
        known_at=now,
        send_at=now,
        context=market_context(markets[0], now).model_dump(mode="json"),
    )


def report_html(subscriber: Subscriber, edition: Edition) -> SafeString:
    """Return the body of the subscriber's report for a page of the site, in the active language."""
    entries = FreshEntries(edition)
    reader = load_readers([subscriber.pk], entries)[subscriber.pk]
    reader = replace(reader, language=active_language())
    forms = Forms(Occasion.of(edition), reader.language, reader.colours, on_site=True)
    body = Assembly(forms, reader, entries.featured(), now=clock.now()).body()
    return mark_safe(body.html.decode())
