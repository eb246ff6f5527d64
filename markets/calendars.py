"""Trading sessions and delivery times: the published calendars, less the admin's closures."""

import datetime as dt
from calendar import SUNDAY
from functools import cache
from zoneinfo import ZoneInfo

from markets.models import Closure
from markets.terms import Market

ZONES: dict[str, ZoneInfo] = {
    Market.TW: ZoneInfo("Asia/Taipei"),
    Market.US: ZoneInfo("America/New_York"),
}
_EXCHANGES: dict[str, str] = {Market.TW: "XTAI", Market.US: "XNYS"}
_OPENS: dict[str, dt.time] = {Market.TW: dt.time(9), Market.US: dt.time(9, 30)}
_CLOSES: dict[str, dt.time] = {Market.TW: dt.time(13, 30), Market.US: dt.time(16)}
_DELIVERIES: dict[str, dt.time] = {Market.TW: dt.time(7), Market.US: dt.time(20)}
_DAY = dt.timedelta(days=1)
# Longer than any closure, Lunar New Year included.
_SEARCH = dt.timedelta(days=45)


@cache
def _decade(market: str, first_year: int) -> dict[dt.date, dt.datetime]:
    """Return each published session's close. The library's default range ends a year ahead."""
    import exchange_calendars  # Slow to import, and most commands need no calendar.

    published = exchange_calendars.get_calendar(
        _EXCHANGES[market], start=f"{first_year}-01-01", end=f"{first_year + 9}-12-31"
    )
    closes = published.closes.dt.tz_convert(ZONES[market]).dt.to_pydatetime()
    return {close.date(): close for close in closes}


def _published(market: str, date: dt.date) -> dict[dt.date, dt.datetime]:
    return _decade(market, date.year // 10 * 10)


def is_scheduled(market: str, date: dt.date) -> bool:
    """Tell whether the published calendar has this session, whatever closed it since."""
    return date in _published(market, date)


def sessions(market: str, start: dt.date, end: dt.date) -> list[dt.date]:
    """Return the sessions from `start` to `end`, both included."""
    closures = Closure.objects.filter(market=market, date__range=(start, end))
    closed = set(closures.values_list("date", flat=True))
    days = (start + offset * _DAY for offset in range((end - start).days + 1))
    return [day for day in days if is_scheduled(market, day) and day not in closed]


def is_session(market: str, date: dt.date) -> bool:
    return bool(sessions(market, date, date))


def next_session(market: str, date: dt.date) -> dt.date:
    return sessions(market, date + _DAY, date + _SEARCH)[0]


def previous_session(market: str, date: dt.date) -> dt.date:
    return sessions(market, date - _SEARCH, date - _DAY)[-1]


def closed_sessions(market: str, moment: dt.datetime) -> list[dt.date]:
    """Return the last weeks' sessions that had closed by this moment."""
    today = moment.astimezone(ZONES[market]).date()
    last = today if closes_at(market, today) <= moment else today - _DAY
    return sessions(market, last - _SEARCH, last)


def last_closed_session(market: str, moment: dt.datetime) -> dt.date:
    return closed_sessions(market, moment)[-1]


def opens_at(market: str, date: dt.date) -> dt.datetime:
    return dt.datetime.combine(date, _OPENS[market], ZONES[market])


def closes_at(market: str, date: dt.date) -> dt.datetime:
    """Return the close, which is early on a half day. A closed day has the usual hour."""
    usual = dt.datetime.combine(date, _CLOSES[market], ZONES[market])
    return _published(market, date).get(date, usual)


def delivery_time(market: str, date: dt.date) -> dt.datetime:
    return dt.datetime.combine(date, _DELIVERIES[market], ZONES[Market.TW])


def has_edition(market: str, date: dt.date) -> bool:
    """Taiwan's edition goes out Monday to Saturday, open or not; New York's when it trades."""
    return date.weekday() != SUNDAY if market == Market.TW else is_session(market, date)
