"""Taking up the instruments that have been asked for since the last run."""

from django.conf import settings
from django.db import transaction
from django.db.models import Max, Q

from markets import clock
from markets.indices import index_instruments
from markets.models import FeedJob, FeedState, Instrument
from markets.tracking import track

History = Instrument.History


@transaction.atomic
def enrol() -> bool:
    """Track what every edition needs, and give each tracked instrument a state.

    Return whether any was new.
    """
    indices = index_instruments()
    known = Instrument.objects.filter(symbol__in=[index.symbol for index in indices])
    if known.count() < len(indices):
        Instrument.objects.bulk_create(indices, ignore_conflicts=True)
    featured = [symbol for symbols in settings.FEATURED_SYMBOLS.values() for symbol in symbols]
    real = Instrument.objects.filter(simulated=False)
    track(real.filter(Q(symbol__in=featured) | Q(pk__in=known)))
    real.filter(history=History.LOADING, delisted_on__isnull=False).update(history=History.READY)

    tracked = real.exclude(history=History.UNWANTED)
    new = list(tracked.filter(feed_state=None).annotate(last_bar=Max("bars__date")))
    FeedState.objects.bulk_create(
        (
            FeedState(
                instrument=each,
                bars_through=each.last_bar if each.history == History.READY else None,
                due_at=clock.now(),
            )
            for each in new
        ),
        ignore_conflicts=True,
    )
    # An exchange's reports are stored for tracked instruments alone, so they are needed again.
    for exchange in {each.exchange for each in new}:
        FeedJob.objects.filter(key__startswith=f"{exchange}:").delete()
    return bool(new)
