"""The demo's sample readers and admins."""

import datetime as dt
from decimal import Decimal
from random import Random
from typing import NamedTuple

from markets.models import Instrument
from markets.terms import Language, Market
from portfolios.holdings import Entry, save_holdings
from portfolios.models import Subscriber
from portfolios.subscribers import enrol, enrol_admin
from simulator.market import SimulatedMarket


class Reader(NamedTuple):
    email: str
    language: Language
    depth: Subscriber.Depth
    # Positions in the simulated market's two lists.
    tw: range
    us: range


Depth = Subscriber.Depth
READERS = [
    Reader("reader-en@example.com", Language.EN, Depth.STANDARD, range(1, 12, 3), range(6)),
    Reader("reader-zh@example.com", Language.ZH_HANT, Depth.STANDARD, range(6), range(1, 12, 3)),
    Reader("deep-zh@example.com", Language.ZH_HANT, Depth.DEEP, range(1, 12), range(1, 12)),
    Reader("simple-en@example.com", Language.EN, Depth.SIMPLE, range(0), range(1, 12, 2)),
]
ADMINS = {"admin@example.com": Language.EN, "admin-zh@example.com": Language.ZH_HANT}


def enrol_everyone(market: SimulatedMarket, since: dt.datetime) -> None:
    dice = Random(market.seed)
    for reader in READERS:
        subscriber = enrol(reader.email, language=reader.language)
        Subscriber.objects.filter(pk=subscriber.pk).update(depth=reader.depth)
        held = [*(market.tw[at] for at in reader.tw), *(market.us[at] for at in reader.us)]
        save_holdings(subscriber, [_position(instrument, dice) for instrument in held])
    for email, language in ADMINS.items():
        enrol(email, language=language)
        enrol_admin(email)
    Subscriber.objects.filter(is_staff=True).update(takes_tw=False, takes_us=False)
    Subscriber.objects.update(joined_at=since, confirmed_at=since)


def _position(instrument: Instrument, dice: Random) -> Entry:
    close = instrument.bars.latest("date").close
    lot, worth = (100, 300_000) if instrument.market == Market.TW else (1, 8_000)
    lots = max(1, round(worth * dice.uniform(0.4, 1.6) / float(close) / lot))
    return Entry(
        instrument, Decimal(lots * lot), Decimal(f"{float(close) * dice.uniform(0.75, 1.15):.2f}")
    )
