"""Who may see which edition and which evidence.

An instrument has a fact sheet because somebody holds it, so even that there is one is private.
"""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from markets.models import Edition, Instrument, Sheet
from portfolios.models import Subscriber
from reports.composing.loading import PUBLISHED, WITH_CARDS
from reports.models import Report


def live_editions() -> QuerySet[Edition]:
    return Edition.objects.filter(mode=Edition.Mode.LIVE, state__in=PUBLISHED).order_by("-send_at")


def editions_for(user: Subscriber | AnonymousUser) -> QuerySet[Edition]:
    """Subscribers also see the replay of a day that has no live edition. Nobody sees previews."""
    if not user.is_authenticated:
        return live_editions() if settings.PUBLIC_SITE else Edition.objects.none()
    went_live = live_editions().filter(market=OuterRef("market"), date=OuterRef("date"))
    shown = Q(mode=Edition.Mode.LIVE) | Q(~Exists(went_live), mode=Edition.Mode.REPLAY)
    return Edition.objects.filter(shown, state__in=PUBLISHED).order_by("-date", "-market")


def reports_of(subscriber: Subscriber) -> QuerySet[Report]:
    return subscriber.reports.exclude(subject="")


def naming(symbol: str) -> Q:
    """Match the reports that have a card for this symbol."""
    return Q(symbols__contains=f" {symbol} ")


def may_see_evidence(user: Subscriber | AnonymousUser, sheet: Sheet) -> bool:
    edition, symbol = sheet.edition, sheet.instrument.symbol
    is_featured = symbol in settings.FEATURED_SYMBOLS[edition.market]
    if is_featured and editions_for(user).filter(pk=edition.pk).exists():
        return True
    if not isinstance(user, Subscriber):
        return False
    is_out = edition.is_live and edition.state in WITH_CARDS
    if is_out and (is_featured or user.holdings.filter(instrument=sheet.instrument).exists()):
        return True
    return reports_of(user).filter(naming(symbol), edition=edition).exists()


def editions_covering(instrument: Instrument, reports: Iterable[Report]) -> set[int]:
    """Return the ids of these reports' editions that have evidence on the instrument."""
    sheets = instrument.sheets.filter(edition__in=[report.edition_id for report in reports])
    return set(sheets.values_list("edition", flat=True))
