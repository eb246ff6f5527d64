from datetime import UTC, date, datetime

import pytest

from markets import calendars
from markets.models import Closure
from tests.factories import FRIDAY, taipei

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("market", "moment", "session"),
    [
        ("tw", taipei(FRIDAY, 7), date(2026, 8, 20)),
        ("tw", taipei(FRIDAY, 13, 29), date(2026, 8, 20)),
        ("tw", taipei(FRIDAY, 13, 30), FRIDAY),
        ("us", taipei(FRIDAY, 20), date(2026, 8, 20)),
        ("us", taipei(date(2026, 8, 24), 7), FRIDAY),
        # New York closes at 04:00 Taipei in summer, and at 05:00 in winter.
        ("us", taipei(date(2026, 10, 30), 4, 30), date(2026, 10, 29)),
        ("us", taipei(date(2026, 11, 4), 4, 30), date(2026, 11, 2)),
        # The half day after Thanksgiving.
        ("us", datetime(2026, 11, 27, 18, tzinfo=UTC), date(2026, 11, 27)),
        ("us", datetime(2026, 11, 27, 17, 59, tzinfo=UTC), date(2026, 11, 25)),
        # Lunar New Year, and a decade's turn.
        ("tw", taipei(date(2026, 2, 23), 7), date(2026, 2, 11)),
        ("us", taipei(date(2030, 1, 2), 20), date(2029, 12, 31)),
    ],
)
def test_last_closed_session(market, moment, session):
    assert calendars.last_closed_session(market, moment) == session


def test_new_yorks_open_follows_daylight_saving():
    assert calendars.opens_at("us", date(2027, 3, 12)) == taipei(date(2027, 3, 12), 22, 30)
    assert calendars.opens_at("us", date(2027, 3, 15)) == taipei(date(2027, 3, 15), 21, 30)


def test_a_typhoon_day_closes_one_market_and_keeps_its_mail():
    Closure.objects.create(market="tw", date=FRIDAY, reason="Typhoon")

    assert not calendars.is_session("tw", FRIDAY)
    assert calendars.is_session("us", FRIDAY)
    assert calendars.next_session("tw", date(2026, 8, 20)) == date(2026, 8, 24)
    assert calendars.last_closed_session("tw", taipei(FRIDAY, 20)) == date(2026, 8, 20)
    assert calendars.has_edition("tw", FRIDAY)


def test_taiwan_mails_from_monday_to_saturday_and_new_york_when_it_trades():
    week_of_labor_day = [date(2026, 9, day) for day in range(7, 14)]

    assert [day.day for day in week_of_labor_day if calendars.has_edition("tw", day)] == [
        7,
        8,
        9,
        10,
        11,
        12,
    ]
    assert [day.day for day in week_of_labor_day if calendars.has_edition("us", day)] == [
        8,
        9,
        10,
        11,
    ]


def test_holidays_are_known_years_ahead():
    assert calendars.next_session("us", date(2036, 7, 3)) == date(2036, 7, 7)
    assert not calendars.is_session("tw", date(2036, 1, 28))
