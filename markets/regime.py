"""Index moves, and the regime that New York's last session sets for both editions."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise

from markets import calendars
from markets.facts import IndexMove, MarketContext
from markets.indices import TAIEX, USD_TWD
from markets.models import Bar
from markets.rounding import PRICE_PLACES, RATIO_PLACES, rounded
from markets.terms import Kind, Market, Regime

US_INDICES = ("GSPC", "IXIC", "DJI", "SOX", "VIX")
TAIWAN_INDICES = (TAIEX, USD_TWD)
INDICES = US_INDICES + TAIWAN_INDICES
# Enough for five sessions across Lunar New Year.
_LOOKBACK = dt.timedelta(days=30)


def regime_of(changes_pct: Mapping[str, Decimal], vix: Decimal | None) -> Regime | None:
    """Score one session. An index that is missing scores nothing, and with none there is none."""
    if changes_pct.get("SOX", 0) <= -3:
        return Regime.FALLING
    broad = [changes_pct[symbol] for symbol in ("GSPC", "IXIC") if symbol in changes_pct]
    if not broad and vix is None:
        return None
    worse = float(min(broad, default=0))
    score = -2 if worse <= -1 else -1 if worse <= -0.5 else 1 if worse >= 0.8 else 0
    if vix is not None:
        score += -2 if vix >= 25 else -1 if vix >= 20 else 1 if vix < 16 else 0
    return Regime.FALLING if score <= -2 else Regime.RISING if score >= 2 else Regime.NEUTRAL


def regimes(start: dt.date, end: dt.date) -> dict[dt.date, Regime | None]:
    """Return the regime after each of New York's sessions, from that session's own bars."""
    closes: dict[dt.date, dict[str, Decimal]] = defaultdict(dict)
    bars = Bar.objects.filter(
        instrument__symbol__in=US_INDICES,
        instrument__kind=Kind.INDEX,
        date__range=(start - _LOOKBACK, end),
    )
    for date, symbol, close in bars.values_list("date", "instrument__symbol", "close"):
        closes[date][symbol] = close
    found = {}
    for before, day in pairwise(calendars.sessions(Market.US, start - _LOOKBACK, end)):
        both = closes[day].keys() & closes[before].keys()
        changes = {each: _percent(closes[day][each], closes[before][each]) for each in both}
        found[day] = regime_of(changes, closes[day].get("VIX"))
    return found


def market_context(market: str, known_at: dt.datetime) -> MarketContext:
    """Return each index's last known move, this market's first. Each move carries its date."""
    days = {each: calendars.closed_sessions(each, known_at) for each in Market.values}
    until = {each: sessions[-1] for each, sessions in days.items()}
    recent = Bar.objects.filter(
        instrument__symbol__in=INDICES,
        instrument__kind__in=[Kind.INDEX, Kind.FX],
        date__range=(min(until.values()) - _LOOKBACK, max(until.values())),
    )
    series: dict[str, list[Bar]] = defaultdict(list)
    for bar in recent.select_related("instrument").order_by("date"):
        if bar.date <= until[bar.instrument.market]:
            series[bar.instrument.symbol].append(bar)
    order = TAIWAN_INDICES + US_INDICES if market == Market.TW else INDICES
    session = until[Market.US]
    moves = (_move(series[symbol], days) for symbol in order if series[symbol])
    return MarketContext(
        moves=tuple(filter(None, moves)), regime=regimes(session, session)[session]
    )


def _move(bars: list[Bar], sessions: Mapping[str, list[dt.date]]) -> IndexMove | None:
    """A change needs the close of its own first session. A currency follows no calendar."""
    last = bars[-1]
    closes = {bar.date: bar.close for bar in bars}
    days = closes if last.instrument.kind == Kind.FX else sessions[last.instrument.market]
    earlier = [closes.get(day) for day in reversed(list(days)) if day < last.date]
    day_ago, *_, week_ago = [*earlier, *[None] * 5][:5]
    if day_ago is None:
        return None
    return IndexMove(
        symbol=last.instrument.symbol,
        name=last.instrument.name,
        name_zh=last.instrument.name_zh,
        as_of=last.date,
        close=rounded(last.close, PRICE_PLACES),
        change_1_pct=_percent(last.close, day_ago),
        change_5_pct=_percent(last.close, week_ago) if week_ago else None,
        source=last.source,
    )


def _percent(close: Decimal, before: Decimal) -> Decimal:
    return rounded((close / before - 1) * 100, RATIO_PLACES)
