"""Which instruments have their prices kept. Asking is a write; `markets.sync` does the fetching."""

from collections.abc import Iterable

from markets.models import Instrument


def track(instruments: Iterable[Instrument]) -> None:
    """Ask for the history of those that have none. One query, and harmless to repeat."""
    new = [each for each in instruments if each.history == Instrument.History.UNWANTED]
    Instrument.objects.filter(
        pk__in=[each.pk for each in new], history=Instrument.History.UNWANTED
    ).update(history=Instrument.History.LOADING)
    for instrument in new:
        instrument.history = Instrument.History.LOADING
