import pytest

from tests.portfolios.accounts import sign_in_admin


@pytest.fixture
def admin(db, client):
    """The test client, signed in as an admin."""
    sign_in_admin(client)
    return client
