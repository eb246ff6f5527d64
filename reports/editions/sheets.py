"""An edition's stored fact sheets."""

from collections.abc import Sequence

from markets.flags import raise_flag
from markets.models import Edition, Instrument, Sheet
from markets.terms import Gap, Market


def store_sheets(edition: Edition, instruments: Sequence[Instrument]) -> list[Sheet]:
    """Return these instruments' sheets, in their order. A stored sheet is never rebuilt."""
    # Imported here because pandas is slow to load and most commands never need it.
    from markets.sheets import build_sheets

    stored = set(edition.sheets.values_list("instrument", flat=True))
    if missing := [instrument for instrument in instruments if instrument.pk not in stored]:
        built = build_sheets(
            missing,
            market=Market(edition.market),
            date=edition.date,
            known_at=edition.known_at,
            edition=edition,
        )
        rows = [
            Sheet(edition=edition, instrument=each, data=built[each.symbol].model_dump(mode="json"))
            for each in missing
        ]
        Sheet.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)
    sheets = {sheet.instrument_id: sheet for sheet in edition.sheets.all()}
    return [sheets[instrument.pk] for instrument in instruments]


def flag_old_prices(edition: Edition, market: Market, sheets: Sequence[Sheet]) -> None:
    """One halted stock waits for the digest; most of a market is an alert."""
    old = sorted(s.facts.symbol for s in sheets if s.facts.gap in (Gap.STALE, Gap.NO_BARS))
    # A history that is loading is no news by itself, but feeds that never worked look like that.
    without = len(old) + sum(sheet.facts.gap == Gap.LOADING for sheet in sheets)
    if without > max(1, len(sheets) / 2):
        message = (
            f"Prices are old or missing for {without} of {len(sheets)} instruments of the "
            f"{market.upper()} market, so their cards make no call."
        )
        raise_flag(f"stale_market:{market}", message, edition=edition, urgent=True)
    elif old:
        message = f"Prices are old or missing for {', '.join(old[:10])}{'…' * (len(old) > 10)}."
        raise_flag(f"stale_instruments:{market}", message, edition=edition)
