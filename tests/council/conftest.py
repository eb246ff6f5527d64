import pytest

from markets import clock
from simulator.vendors import simulated_vendors
from simulator.workload import load_calendars
from tests.council.sittings import MORNING


@pytest.fixture
def fast_clock(db):
    """A minute of a Friday morning passes in two seconds."""
    load_calendars()
    with clock.simulated(MORNING, speed=30):
        yield


@pytest.fixture
def vendors(fast_clock):
    with simulated_vendors() as served:
        yield served
