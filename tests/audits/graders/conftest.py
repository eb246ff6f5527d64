import pytest

from simulator.graders import simulated_graders


@pytest.fixture
def service():
    with simulated_graders() as graders:
        yield graders
