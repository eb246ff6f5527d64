"""The directory of listed stocks and funds: loading it, and following what changes."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from functools import partial

from django.db import transaction

from markets import calendars, clock
from markets.feeds import cells, isin, nasdaqtrader, opendata, sec
from markets.feeds.exchanges import EXCHANGES
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import Security
from markets.flags import raise_flag
from markets.kinds import classify, link_home_shares
from markets.models import Bar, FeedJob, Instrument
from markets.symbols import name_key
from markets.sync.names import CHINESE_NAMES
from markets.sync.runs import Run
from markets.terms import Kind, Market

REFRESH = dt.timedelta(hours=12)
# More of a market than this does not leave at once: a list that lacks so many is not whole.
_MOST_DELISTED, _MOST_DELISTED_SHARE = 3, 0.05
_SYMBOL = re.compile(r"[A-Z0-9]{1,8}(\.[A-Z]{1,2})?")
# A board also quotes warrants and notes, which only their codes tell apart.
_TAIWAN_SHARE = re.compile(r"00\d{2,4}[A-Z]?|[1-9]\d{3}[A-Z]?|91\d{4}")
_SAME_NAME = 0.7
_FIELDS = ("exchange", "name", "name_zh", "kind", "sector", "delisted_on")


def refresh_taiwan(run: Run) -> None:
    lists = [partial(isin.securities, run.client, exchange) for exchange in EXCHANGES]
    seconds = [partial(_from_board, run, exchange) for exchange in EXCHANGES]
    work = partial(_refresh, Market.TW, lists, seconds)
    run.job("directory:tw", "Taiwan's listings", work, every=REFRESH)
    if Instrument.objects.filter(exchange__in=EXCHANGES).exists():
        for exchange in EXCHANGES:
            names = partial(_name_in_english, run, exchange)
            run.job(f"names:{exchange}", f"{exchange}'s English names", names, every=REFRESH)


def refresh_us(run: Run) -> None:
    lists = [partial(nasdaqtrader.securities, run.client, file) for file in nasdaqtrader.FILES]
    work = partial(_refresh, Market.US, lists, [partial(sec.securities, run.client)])
    run.job("directory:us", "the US listings", work, every=REFRESH)


Fetch = Callable[[], list[Security]]


def _refresh(
    market: Market, lists: Sequence[Fetch], seconds: Sequence[Fetch], job: FeedJob
) -> None:
    """Only all of the first source's lists, whole, can delist. Anything less only adds."""
    securities, failure = _gather(lists)
    store_listings(market, securities)
    if failure is None:
        delist_missing(market, {security.symbol for security in securities})
        return
    store_listings(market, _gather(seconds)[0], only_new=True)
    raise failure


def _gather(lists: Sequence[Fetch]) -> tuple[list[Security], FeedError | None]:
    securities, failure = [], None
    for fetch in lists:
        try:
            if not (found := fetch()):
                raise FeedError(Problem.MALFORMED, "an empty list")
            securities += found
        except FeedError as error:
            failure = error
    return securities, failure


def _from_board(run: Run, exchange: str) -> list[Security]:
    day = run.session(Market.TW, settled_for=dt.timedelta(hours=2))
    return [
        Security(code, exchange, name_zh=cells.plain(name), is_fund=code.startswith("00"))
        for code, name in EXCHANGES[exchange].board(run.client, day).names.items()
        if _TAIWAN_SHARE.fullmatch(code)
    ]


def _name_in_english(run: Run, exchange: str, job: FeedJob) -> None:
    names = {each.symbol: each.name for each in opendata.companies(run.client, exchange)}
    unnamed = Instrument.objects.filter(exchange=exchange, name="", simulated=False)
    named = [each for each in unnamed if names.get(each.symbol)]
    for instrument in named:
        instrument.name = names[instrument.symbol]
    Instrument.objects.bulk_update(named, ["name"], batch_size=200)


@transaction.atomic
def store_listings(
    market: Market, securities: Iterable[Security], *, only_new: bool = False
) -> None:
    stored = Instrument.objects.in_bulk(field_name="symbol")
    listed = {each.symbol: each for each in securities if _SYMBOL.fullmatch(each.symbol)}
    new = []
    for symbol, security in listed.items():
        instrument = stored.get(symbol)
        if instrument and (only_new or not _is_listing(instrument, market)):
            continue
        if instrument is None or _retire_if_other(instrument, security):
            new.append(_describe(Instrument(symbol=symbol, market=market), security))
            continue
        before = [getattr(instrument, name) for name in _FIELDS]
        _describe(instrument, security)
        if before != [getattr(instrument, name) for name in _FIELDS]:
            instrument.save(update_fields=_FIELDS)
    Instrument.objects.bulk_create(new, ignore_conflicts=True)
    # After the commit, as the other market's list is stored at the same time.
    transaction.on_commit(link_home_shares)


def _is_listing(instrument: Instrument, market: Market) -> bool:
    """An index keeps its symbol from a stock of the same ticker."""
    is_index = instrument.kind in (Kind.INDEX, Kind.FX)
    return instrument.market == market and not (is_index or instrument.simulated)


def _describe(instrument: Instrument, security: Security) -> Instrument:
    # A company that is renamed in Chinese gets its new English name from the next list of those.
    renamed = instrument.name_zh and security.name_zh not in ("", instrument.name_zh)
    instrument.name = security.name or ("" if renamed else instrument.name)
    instrument.name_zh = (
        security.name_zh or instrument.name_zh or CHINESE_NAMES.get(security.symbol, "")
    )
    instrument.exchange, instrument.delisted_on = security.exchange, None
    instrument.sector = instrument.sector or security.sector[:64]
    names = f"{security.description or security.name} {security.name_zh}"
    instrument.kind = classify(security.symbol, instrument.market, names, is_fund=security.is_fund)
    return instrument


def _retire_if_other(instrument: Instrument, security: Security) -> bool:
    """Move a delisted company off its symbol when another takes it, with its prices and holders."""
    if instrument.delisted_on is None:
        return False
    old, new = (
        (instrument.name_zh, security.name_zh)
        if security.name_zh
        else (instrument.name, security.name)
    )
    if SequenceMatcher(None, name_key(old), name_key(new)).ratio() > _SAME_NAME:
        return False
    instrument.symbol = f"{instrument.symbol[:9]}.{instrument.delisted_on:%y%m%d}"
    instrument.save(update_fields=["symbol"])
    return True


def delist_missing(market: Market, symbols: set[str]) -> None:
    listed = Instrument.objects.holdable().filter(market=market, delisted_on=None, simulated=False)
    ids = dict(listed.values_list("symbol", "pk"))
    missing = {pk for symbol, pk in ids.items() if symbol not in symbols}
    if len(missing) > max(_MOST_DELISTED, len(ids) * _MOST_DELISTED_SHARE):
        raise_flag(
            f"directory_incomplete:{market}",
            f"The {market} list of securities lacks {len(missing)} of the {len(ids)} known, "
            "so it is taken for incomplete and none is marked as delisted.",
        )
        return
    # Whatever a list says, what traded in the last two sessions is not gone yet.
    session = calendars.last_closed_session(market, clock.now())
    since = calendars.previous_session(market, session)
    trading = Bar.objects.filter(instrument__in=missing, date__gte=since, volume__gt=0)
    today = clock.now().astimezone(calendars.ZONES[market]).date()
    listed.filter(pk__in=missing).exclude(pk__in=trading.values("instrument")).update(
        delisted_on=today
    )
