"""Storing what a source says of one instrument, beside what other sources have said."""

import datetime as dt
from collections.abc import Iterable, Sequence
from zoneinfo import ZoneInfo

from django.db import transaction

from markets import calendars, clock
from markets.feeds.exchanges import EXCHANGES
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import History, Payout, Quote
from markets.flags import raise_flag
from markets.models import CorporateAction, Disagreement, FeedState, Instrument
from markets.prices import BarRow, store_actions, store_bars
from markets.sync import reconciling
from markets.sync.reconciling import Close, Outcome, Splits, shares_between
from markets.sync.runs import SETTLING
from markets.terms import Kind, Market

SPLIT = CorporateAction.Type.SPLIT
# Sources can date one event differently, such as by the start or the end of the halt before it.
_SAME_EVENT = {SPLIT: dt.timedelta(days=14), CorporateAction.Type.DIVIDEND: dt.timedelta(days=3)}
_VENDORS = ("yahoo", "tiingo")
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
    known = list(instrument.actions.all())
    splits = {action.date: action.value for action in known if action.kind == SPLIT}
    payouts = _trusted(instrument, history.payouts)
    declared = {each.date: each.shares for each in history.payouts if each.shares}
    splits |= {p.date: p.shares for p in payouts if p.shares and not _twin(known, SPLIT, p.date)}
    through = None
    if history.adjusted:
        through = max([history.quotes[-1].date, *declared])
        missed = reconciling.missed_splits(quotes, splits, declared=declared)
        quotes = reconciling.adjust(quotes, missed)
        restated = {day: ratio for day, ratio in splits.items() if day not in missed}
        payouts = [_as_paid(each, restated, through) for each in payouts]
    offered = {
        each.date: Close(each.close * shares_between(splits, each.date, through), history.source)
        for each in quotes
    }
    outcome = reconciling.reconcile(_stored_closes(instrument, quotes, splits), offered)
    store_bars(
        BarRow(instrument.pk, *each, history.source, through)
        for each in quotes
        if each.date in outcome.accepted and each.close
    )
    if not outcome.rejected:
        store_payouts(instrument, payouts, history.source)
    _record(instrument, outcome)
    return outcome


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


def _stored_closes(
    instrument: Instrument, quotes: Sequence[Quote], splits: Splits
) -> dict[dt.date, Close]:
    bars = instrument.bars.filter(date__range=(quotes[0].date, quotes[-1].date))
    return {
        day: Close(close * shares_between(splits, day, through), source)
        for day, close, source, through in bars.values_list(
            "date", "close", "source", "adjusted_through"
        )
    }


def _record(instrument: Instrument, outcome: Outcome) -> None:
    if not outcome.disputes:
        return
    seen = set(instrument.disagreements.values_list("date", flat=True))
    new = [
        Disagreement(
            instrument=instrument,
            date=day,
            kept_close=round(kept.price, 4),
            kept_source=kept.source,
            other_close=round(other.price, 4),
            other_source=other.source,
        )
        for day, (kept, other) in sorted(outcome.disputes.items())
        if day not in seen
    ]
    if not new:
        return
    Disagreement.objects.bulk_create(new, ignore_conflicts=True)
    last = new[-1]
    message = (
        f"{instrument.symbol} closed at {last.kept_close:.2f} on {last.date} by "
        f"{last.kept_source}, which stands, and at {last.other_close:.2f} by {last.other_source}"
    )
    if outcome.rejected:
        advice = "its newer prices are refused until a split that explains this is known or entered"
        raise_flag(f"prices_refused:{instrument.symbol}", f"{message}: {advice}.")
    else:
        raise_flag(f"price_disagreement:{instrument.market}", f"{message}.")


@transaction.atomic
def store_payouts(instrument: Instrument, payouts: Iterable[Payout], source: str) -> None:
    """Store each event once. An exchange corrects a vendor's row, and nobody the admin's."""
    offered = [
        (each.date, kind, value) for each in payouts for kind, value in each.actions().items()
    ]
    known = list(instrument.actions.exclude(source=source)) if offered else []
    new = []
    for date, kind, value in offered:
        twin = _twin(known, kind, date)
        if twin is None:
            new.append(
                CorporateAction(
                    instrument=instrument, date=date, kind=kind, value=value, source=source
                )
            )
        elif twin.source in _VENDORS and source.upper() in EXCHANGES:
            twin.date, twin.value, twin.source = date, value, source
            twin.save()
    store_actions(new)


def _twin(known: Iterable[CorporateAction], kind: str, date: dt.date) -> CorporateAction | None:
    near = (
        each
        for each in known
        if each.kind == kind and abs(each.date - date) <= _SAME_EVENT[CorporateAction.Type(kind)]
    )
    return min(near, key=lambda each: abs(each.date - date), default=None)
