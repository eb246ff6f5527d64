import pytest

from simulator.vendors import simulated_vendors
from tests.factories import make_subscriber
from tests.reports.driving import small_installation


@pytest.fixture
def market(db, settings):
    return small_installation(settings)


@pytest.fixture
def vendors():
    with simulated_vendors(limits=False) as vendors:
        yield vendors


@pytest.fixture
def admin(db):
    return make_subscriber("admin@example.com", is_staff=True, paused=True, language="en")
