"""Storing what a source says of one instrument, beside what other sources have said."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from zoneinfo import ZoneInfo

from django.db import transaction

from markets import calendars, clock
from markets.feeds import nasdaq
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import History, Payout, Quote
from markets.flags import raise_flag
from markets.models import FeedState, Instrument
from markets.prices import BarRow, store_bars
from markets.sync import reconciling
from markets.sync.actions import SPLIT, store_payouts, twin_of
from markets.sync.findings import record
from markets.sync.reconciling import Close, Outcome, Splits, shares_between
from markets.sync.runs import SETTLING
from markets.terms import Kind, Market

_DAY = dt.timedelta(days=1)


def last_currency_day(moment: dt.datetime) -> dt.date:
    """Currencies trade around the clock, and their day ends at midnight in London."""
    day = moment.astimezone(ZoneInfo("Europe/London")).date() - _DAY
    return day - _DAY * max(day.weekday() - 4, 0)


def store_history(instrument: Instrument, history: History) -> set[dt.date]:
    """Store a source's closed sessions and actions, and return the days that it had bars for."""
    quotes = _final(instrument, history)
    if not quotes:
        return set()
    with transaction.atomic():
        outcome = _store(instrument, history, quotes)
    if outcome.rejected:
        raise FeedError(Problem.WRONG_REPLY, f"{history.source} quotes other shares")
    return {quote.date for quote in quotes}


def _final(instrument: Instrument, history: History) -> list[Quote]:
    """Drop a session that is still open, and the filler that vendors put on days without trade."""
    if not history.quotes:
        return []
    settled = clock.now() - SETTLING
    if instrument.kind == Kind.FX:
        last = last_currency_day(settled)
        return [each for each in history.quotes if each.date <= last and each.date.weekday() < 5]
    market = instrument.market
    last = calendars.last_closed_session(market, settled)
    sessions = set(calendars.sessions(market, history.quotes[0].date, last))
    needs_volume = history.adjusted and market == Market.TW and instrument.kind != Kind.INDEX
    return [q for q in history.quotes if q.date in sessions and (q.volume or not needs_volume)]


def _store(instrument: Instrument, history: History, quotes: list[Quote]) -> Outcome:
    payouts = _trusted(instrument, history.payouts)
    splits = _splits(instrument, payouts)
    through = None
    if history.adjusted:
        declared = {each.date for each in history.payouts if each.shares}
        through = max([history.quotes[-1].date, *declared])
        missed = reconciling.missed_splits(quotes, splits, declared=declared)
        quotes = reconciling.adjust(quotes, missed)
        restated = {day: ratio for day, ratio in splits.items() if day not in missed}
        payouts = [_as_paid(each, restated, through) for each in payouts]
    old = _stored_bars(instrument, quotes)
    new = [BarRow(instrument.pk, *each, history.source, through) for each in quotes]
    new = [_in_the_same_shares(bar, old.get(bar.date)) for bar in new]
    stored, offered = _as_traded(old.values(), splits), _as_traded(new, splits)
    if _infer_split(instrument, history, stored, offered):
        return _store(instrument, history, quotes)
    outcome = reconciling.reconcile(stored, offered)
    store_bars(bar for bar in new if bar.date in outcome.accepted and bar.close)
    if not outcome.rejected:
        store_payouts(instrument, payouts, history.source)
    # A currency has no one close: each source fixes it at its own hour.
    if outcome.rejected or instrument.kind != Kind.FX:
        record(instrument, outcome)
    return outcome


def _splits(instrument: Instrument, payouts: Iterable[Payout]) -> Splits:
    """Return the stored splits, and those of these that are not the same events."""
    known = list(instrument.actions.filter(kind=SPLIT))
    new = {p.date: p.shares for p in payouts if p.shares and not twin_of(known, SPLIT, p.date)}
    return {action.date: action.value for action in known} | new


def _infer_split(
    instrument: Instrument,
    history: History,
    stored: Mapping[dt.date, Close],
    offered: Mapping[dt.date, Close],
) -> bool:
    """Nasdaq lists no splits, so its restated prices are its only word of one."""
    if history.source != nasdaq.SOURCE:
        return False
    for day, ratio in reconciling.implied_split(stored, offered).items():
        if not twin_of(instrument.actions.all(), SPLIT, day):
            store_payouts(instrument, [Payout(instrument.symbol, day, ratio)], history.source)
            raise_flag(
                f"split_inferred:{instrument.symbol}",
                f"Nasdaq restated {instrument.symbol} as by a split into {float(ratio):g} shares "
                f"on {day}, which is now stored: check it under corporate actions.",
            )
            return True
    return False


def _trusted(instrument: Instrument, payouts: Sequence[Payout]) -> list[Payout]:
    """Where the exchange has spoken, a vendor adds nothing: it counts a rights issue as a split."""
    if not payouts:
        return []
    covered = FeedState.objects.filter(instrument=instrument).values_list("actions_through").first()
    through = covered[0] if covered else None
    return [each for each in payouts if through is None or each.date > through]


def _as_paid(payout: Payout, splits: Splits, through: dt.date) -> Payout:
    if payout.cash is None:
        return payout
    cash = payout.cash * shares_between(splits, payout.date - _DAY, through)
    return payout._replace(cash=round(cash, 6))


def _stored_bars(instrument: Instrument, quotes: Sequence[Quote]) -> dict[dt.date, BarRow]:
    bars = instrument.bars.filter(date__range=(quotes[0].date, quotes[-1].date))
    return {bar.date: bar for bar in map(BarRow._make, bars.values_list(*BarRow._fields))}


def _in_the_same_shares(bar: BarRow, old: BarRow | None) -> BarRow:
    """A close that comes again unchanged allows for no split since, though one be reported late."""
    if old and bar.adjusted_through and reconciling.is_unchanged(old.close, bar.close):
        return bar._replace(adjusted_through=old.adjusted_through)
    return bar


def _as_traded(bars: Iterable[BarRow], splits: Splits) -> dict[dt.date, Close]:
    return {
        bar.date: Close(
            bar.close * shares_between(splits, bar.date, bar.adjusted_through), bar.source
        )
        for bar in bars
    }
