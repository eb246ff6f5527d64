"""When an edition is due, late and out of date, and how its time is shared out."""

import datetime as dt
from dataclasses import dataclass

from django.conf import settings

from markets import calendars, clock
from markets.terms import Market

# A mail that leaves within this time of its hour is on time.
GRACE = dt.timedelta(minutes=10)
# Without an open to beat, a report is of use for this long.
CLOSED_DAY_LIFE = dt.timedelta(hours=5)
# An edition that starts after its hour gets this much time for the models.
LATE_START_BUDGET = dt.timedelta(minutes=4)
LONGEST_FEED_WAIT = dt.timedelta(minutes=3)
FEED_SHARE = 0.15
COUNCIL_SHARE = 0.7
# What is left to do when the models stop: auditing their last texts, and sending.
PER_INSTRUMENT = dt.timedelta(milliseconds=50)
PER_READER = dt.timedelta(milliseconds=15)


def taipei_today() -> dt.date:
    return clock.now().astimezone(calendars.ZONES[Market.TW]).date()


def starts_at(market: Market, date: dt.date) -> dt.datetime:
    lead: dt.timedelta = settings.EDITION_LEAD
    return calendars.delivery_time(market, date) - lead


def expires_at(market: Market, date: dt.date) -> dt.datetime:
    """A report speaks of the session to come, so the open ends it."""
    if calendars.is_session(market, date):
        return calendars.opens_at(market, date)
    return calendars.delivery_time(market, date) + CLOSED_DAY_LIFE


def current_date(market: Market) -> dt.date:
    """Return the date of the edition that is due now, or else of the next one."""
    date = taipei_today()
    while not calendars.has_edition(market, date) or expires_at(market, date) <= clock.now():
        date += dt.timedelta(days=1)
    return date


@dataclass(frozen=True)
class Deadlines:
    feeds: dt.datetime
    council: dt.datetime
    cards: dt.datetime


def share_out(*, now: dt.datetime, cards_by: dt.datetime) -> Deadlines:
    budget = max(cards_by - now, dt.timedelta())
    return Deadlines(
        feeds=now + min(budget * FEED_SHARE, LONGEST_FEED_WAIT),
        council=now + budget * COUNCIL_SHARE,
        cards=now + budget,
    )


def cards_due(*, started_at: dt.datetime, send_at: dt.datetime) -> dt.datetime:
    """Return when a scheduled edition's cards must be ready."""
    return max(send_at - dt.timedelta(seconds=30), started_at + LATE_START_BUDGET)


def cards_due_in_a_hurry(
    *, now: dt.datetime, finish_by: dt.datetime, readers: int, instruments: int
) -> dt.datetime:
    """Return when the models must stop for the last mail to leave by `finish_by`."""
    budget = finish_by - now
    own_work = dt.timedelta(seconds=1.5) + readers * PER_READER + instruments * PER_INSTRUMENT
    return finish_by - min(max(own_work, budget * 0.03), budget * 0.7)
