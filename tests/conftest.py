import sys
from pathlib import Path

import pytest
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from tests.isolation import refuse_outside_addresses

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

sys.addaudithook(refuse_outside_addresses)
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the third-party test data is not beside the checkout")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    """Give each test its own home folder, and so its own outbox and roster."""
    settings.MARKETDAILY_HOME = tmp_path / "home"
    settings.MARKETDAILY_HOME.mkdir()
    return settings.MARKETDAILY_HOME


@pytest.fixture(autouse=True)
def default_language():
    """A request leaves its language active in the thread, where the next test would inherit it."""
    translation.deactivate()
