"""The fact sheets of many past editions at once, for auditing loose texts."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection

from markets import calendars
from markets.facts import FactSheet
from markets.models import Instrument
from markets.sheets import build_sheets_for_each, outlook

Key = tuple[Instrument, dt.date]


def past_sheets(wanted: Collection[Key]) -> dict[Key, FactSheet]:
    """Return each instrument's sheet in its own market's edition of the date beside it."""
    editions: dict[tuple[str, dt.date], list[Instrument]] = defaultdict(list)
    for instrument, date in wanted:
        editions[instrument.market, date].append(instrument)
    outlooks = [
        outlook(group, market=market, date=date, known_at=calendars.delivery_time(market, date))
        for (market, date), group in editions.items()
    ]
    return {
        (instrument, view.date): sheets[instrument.symbol]
        for view, sheets in zip(outlooks, build_sheets_for_each(outlooks), strict=True)
        for instrument in view.instruments
    }
