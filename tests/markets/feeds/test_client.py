import datetime as dt
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import time_machine
from django.db import connection

from markets import clock
from markets.feeds import client, pacing, tiingo
from markets.feeds.client import FeedClient
from markets.feeds.failures import FeedError, Problem
from markets.feeds.probes import probe_feeds
from markets.feeds.services import TIINGO, TWSE
from markets.models import Flag, Instrument
from simulator.feeds import Fault
from simulator.server import Response
from tests.factories import FRIDAY, taipei

MINUTE = dt.timedelta(minutes=1)


def ask():
    """Ask as a new run, or another worker, would."""
    with FeedClient(clock.now() + MINUTE) as fresh:
        try:
            return fresh.get(TWSE, "/", json.loads)
        except FeedError as error:
            return error.problem


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("first", "outcome", "requests"),
    [
        (Response(status=503), [1], 2),
        (None, [1], 2),
        (Response(b"Too Many Requests", 429), Problem.RATE_LIMITED, 1),
        (Response(status=403), Problem.REFUSED, 1),
        (Response(status=307, headers={"Location": "/blocked"}), Problem.REFUSED, 1),
        (b"\n<!DOCTYPE html><p>No.", Problem.REFUSED, 1),
        (Response(status=404), Problem.UNKNOWN_SYMBOL, 1),
        (b"[1", Problem.MALFORMED, 1),
    ],
)
def test_only_what_is_transient_is_retried(reply, first, outcome, requests):
    seen = reply(first, b"[1]")
    assert (ask(), len(seen)) == (outcome, requests)


@pytest.mark.django_db
def test_every_worker_honours_a_request_to_wait(reply):
    seen = reply(Response(status=429, headers={"Retry-After": "600"}), b"[1]")
    outcomes = []
    for minute in (0, 9, 11):
        with clock.simulated(taipei(FRIDAY, 6, minute)):
            outcomes.append(ask())
    assert (outcomes, len(seen)) == ([Problem.RATE_LIMITED, Problem.RATE_LIMITED, [1]], 2)


@pytest.mark.django_db
def test_an_oversized_reply_is_refused(reply, monkeypatch):
    monkeypatch.setattr(client, "MAX_REPLY_BYTES", 100)
    reply(json.dumps([0] * 100).encode())
    assert ask() == Problem.MALFORMED


def test_workers_take_turns_at_a_service(transactional_db, settings, monkeypatch):
    settings.FEEDS_PACE = 1
    waits = []
    monkeypatch.setattr(clock, "sleep", waits.append)

    def turn(_):
        pacing.take_turn(TWSE, before=clock.now() + MINUTE)
        connection.close()

    with time_machine.travel(taipei(FRIDAY, 6), tick=False), ThreadPoolExecutor(4) as pool:
        list(pool.map(turn, range(12)))
        with pytest.raises(FeedError, match="time left"):
            pacing.take_turn(TWSE, before=clock.now() + MINUTE / 2)
    assert [later - sooner for sooner, later in pairwise(sorted(waits))] == [3] * 11


@pytest.mark.django_db
def test_a_small_allowance_is_spent_at_once_and_then_not_waited_for(settings):
    settings.FEEDS_PACE = 1
    with time_machine.travel(taipei(FRIDAY, 6), tick=False):
        for _ in range(20):
            pacing.take_turn(TIINGO, before=clock.now() + 9 * MINUTE)
        with pytest.raises(FeedError, match="time left"):
            pacing.take_turn(TIINGO, before=clock.now() + 9 * MINUTE)


@pytest.mark.django_db
def test_a_lasting_outage_is_one_quiet_flag(reply):
    reply(Response(status=503))
    ask()
    assert not Flag.objects.exists()
    for _ in range(5):
        ask()
    assert list(Flag.objects.values_list("cause", "urgent")) == [("feed_down:twse", False)]


def test_a_key_goes_in_a_header_and_in_no_message(reply, feed_client, settings):
    settings.TIINGO_API_KEY = "secret-key"
    seen = reply(Response(b"Invalid token secret-key", 401))
    with pytest.raises(FeedError) as failure:
        tiingo.history(feed_client, Instrument(symbol="BRK.B"), FRIDAY)
    assert seen[0].headers["authorization"] == "Token secret-key"
    assert "/BRK-B/" in seen[0].path
    assert "secret" not in str(failure.value)


def test_probes_say_which_service_fails(world):
    world.sync()
    world.feeds.fail(Fault.BLOCKED, "tpex")
    failing = [(each.name, each.detail) for each in probe_feeds() if not each.ok]
    assert failing == [("TPEx", "tpex refused this client (a web page in place of data)")]
