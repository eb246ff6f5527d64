import datetime as dt
from contextlib import ExitStack

import pytest

from markets import clock
from markets.feeds.client import FeedClient
from markets.sync import context, lanes
from simulator.server import Response, serve
from tests.markets.feeds.world import World


@pytest.fixture(autouse=True)
def no_pauses(settings):
    settings.FEEDS_PACE = 0


@pytest.fixture
def make_world(transactional_db, settings, monkeypatch, request):
    monkeypatch.setattr(context, "US_DAYS_AHEAD", dict.fromkeys(context.US_DAYS_AHEAD, 5))
    if "with_context" not in request.fixturenames:
        monkeypatch.setattr(lanes, "CONTEXT", {})
    with ExitStack() as stack:
        yield lambda **options: World(stack, settings, **options)


@pytest.fixture
def with_context():
    """Keep the lanes of context, closures and second opinions, which most tests do without."""


@pytest.fixture
def world(make_world):
    return make_world()


@pytest.fixture
def feed_client(db):
    with FeedClient(clock.now() + dt.timedelta(minutes=1)) as client:
        yield client


@pytest.fixture
def reply(settings):
    """Have every service give these replies in turn, the last for ever. Returns the requests."""
    with ExitStack() as stack:

        def start(*replies):
            requests = []

            def answer(request):
                requests.append(request)
                found = replies[min(len(requests), len(replies)) - 1]
                return Response(found) if isinstance(found, bytes) else found

            settings.FEEDS_BASE_URL = stack.enter_context(serve(answer))
            return requests

        yield start
