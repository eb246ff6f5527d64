import datetime as dt

import pytest

from markets.charts import chart_series
from tests.factories import FRIDAY, taipei
from tests.markets.bars import THURSDAY, make_action, make_bars

pytestmark = pytest.mark.django_db


def chart_of(instrument, day=FRIDAY, sessions=3):
    return chart_series([instrument], known_at=taipei(day, 7), sessions=sessions)[instrument.symbol]


@pytest.mark.parametrize(
    ("quoted", "adjusted_through"), [([100, 104, 27], None), ([25, 26, 27], FRIDAY)]
)
def test_a_chart_is_in_the_shares_of_its_last_session(quoted, adjusted_through):
    instrument = make_bars("9901", quoted, adjusted_through=adjusted_through)
    make_action(instrument, THURSDAY, "split", 4)

    assert chart_of(instrument).closes == (25, 26, 27)
    assert chart_of(instrument, THURSDAY).closes == (100, 104)


def test_a_halted_stock_keeps_its_chart_and_averages():
    chart = chart_of(make_bars("9901", range(101, 161)), FRIDAY + dt.timedelta(days=200), 2)

    assert (chart.dates[-1], chart.closes) == (THURSDAY, (159, 160))
    assert (chart.ma20, chart.ma50) == ((149.5, 150.5), (134.5, 135.5))


def test_a_large_dividend_is_no_break():
    instrument = make_bars("9901", [100] * 10 + [70])
    make_action(instrument, THURSDAY, "dividend", 30)

    chart = chart_of(instrument)

    assert (chart.closes, chart.break_on) == ((100, 100, 70), None)
