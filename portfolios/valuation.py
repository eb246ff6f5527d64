"""What a subscriber's holdings are worth at the last close, in today's shares."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

from markets import clock
from markets.calendars import last_closed_session
from markets.models import CorporateAction, Instrument
from markets.terms import Market
from portfolios.models import Holding, SplitNotice, Subscriber
from portfolios.splits import market_today, position_on, share_ratio, splits_by_instrument

if TYPE_CHECKING:
    from markets.charts import Series

CHART_SESSIONS = 40


@dataclass(frozen=True)
class Quote:
    close: Decimal
    date: dt.date
    change_pct: Decimal | None = None
    is_old: bool = False


@dataclass(frozen=True)
class Line:
    instrument: Instrument
    quantity: Decimal | None
    cost: Decimal | None
    quote: Quote | None = None
    series: "Series | None" = None
    # The last split since the subscriber stated the holding.
    split: CorporateAction | None = None
    # The price has jumped as in a split that no feed has reported, so the shares are in doubt.
    in_doubt: bool = False

    @property
    def value(self) -> Decimal | None:
        if self.quantity is None or self.quote is None or self.in_doubt:
            return None
        return self.quantity * self.quote.close

    @property
    def gain(self) -> Decimal | None:
        if self.value is None or self.quantity is None or self.cost is None:
            return None
        return self.value - self.quantity * self.cost

    @property
    def gain_pct(self) -> Decimal | None:
        if not self.cost or self.quote is None or self.in_doubt:
            return None
        return (self.quote.close / self.cost - 1) * 100


@dataclass(frozen=True)
class Account:
    """One market's lines, the most valuable first. Currencies are never added together."""

    market: Market
    lines: Sequence[Line]

    @property
    def value(self) -> Decimal | None:
        return _sum([line.value for line in self.lines])

    @property
    def gain(self) -> Decimal | None:
        return _sum([line.gain for line in self.lines])

    @property
    def gain_pct(self) -> Decimal | None:
        worth = _sum([line.value for line in self.lines if line.gain is not None])
        if worth is None or (gain := self.gain) is None or worth == gain:
            return None
        return gain / (worth - gain) * 100

    @property
    def unpriced(self) -> int:
        return sum(line.quantity is not None and line.value is None for line in self.lines)

    @property
    def gain_is_partial(self) -> bool:
        return any(line.value is not None and line.gain is None for line in self.lines)


def value_holdings(subscriber: Subscriber) -> list[Account]:
    holdings = list(subscriber.holdings.select_related("instrument"))
    if not holdings:
        return []
    from markets.charts import chart_series  # Brings in pandas, which start-up does without.

    now, instruments = clock.now(), [holding.instrument for holding in holdings]
    series = chart_series(instruments, known_at=now, sessions=CHART_SESSIONS)
    splits = splits_by_instrument([instrument.pk for instrument in instruments])
    notices = SplitNotice.objects.filter(holding__subscriber=subscriber)
    followed = set(notices.values_list("split", flat=True))

    accounts = []
    for market in Market:
        days = _Days(market_today(market), last_closed_session(market, now))
        lines = [
            _line(
                held, series.get(held.instrument.symbol), splits[held.instrument_id], followed, days
            )
            for held in holdings
            if held.instrument.market == market
        ]
        lines.sort(key=lambda line: (-(line.value or 0), line.instrument.symbol))
        accounts.append(Account(market, lines))
    return [account for account in accounts if account.lines]


@dataclass(frozen=True)
class _Days:
    today: dt.date
    last_session: dt.date


def _line(
    holding: Holding,
    series: "Series | None",
    splits: Sequence[CorporateAction],
    followed: set[int],
    days: _Days,
) -> Line:
    quantity, cost = position_on(holding, days.today, splits)
    if series is None:
        return Line(holding.instrument, quantity, cost)
    # Between a split's morning and its first close, the series is still in the old shares.
    ratio = share_ratio(splits, days.last_session, days.today)
    *earlier, close = (Decimal(str(value)) / ratio for value in series.closes[-2:])
    change_pct = (close / earlier[0] - 1) * 100 if earlier and earlier[0] else None
    quote = Quote(close, series.dates[-1], change_pct, series.dates[-1] < days.last_session)
    applied = [
        split
        for split in splits
        if holding.stated_on < split.date <= days.today
        or (split.date == holding.stated_on and split.pk in followed)
    ]
    is_stated = quantity is not None or cost is not None
    split = applied[-1] if applied and is_stated else None
    in_doubt = is_stated and series.break_on is not None and series.break_on > holding.stated_on
    return Line(holding.instrument, quantity, cost, quote, series, split, in_doubt)


def _sum(amounts: Sequence[Decimal | None]) -> Decimal | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known, Decimal(0)) if known else None
