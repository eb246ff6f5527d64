import datetime as dt

import pytest

from markets import clock
from tests.factories import FRIDAY, make_edition, make_subscriber, taipei


@pytest.fixture(autouse=True)
def friday_morning():
    with clock.simulated(taipei(FRIDAY, 7)):
        yield


@pytest.fixture
def edition(db):
    return make_edition(state="done")


@pytest.fixture
def yesterday(db):
    return make_edition(date=FRIDAY - dt.timedelta(days=1), state="done")


@pytest.fixture
def reader(db):
    return make_subscriber(language="en")
