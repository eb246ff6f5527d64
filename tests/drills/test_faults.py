"""Faults against real processes. In each, no report is lost or doubled."""

import datetime as dt
from collections import Counter

import pytest
from django.db import connection

from council.models import SeatAnswer
from markets.models import Edition
from reports.models import Card, Report
from simulator.mail import MailService
from simulator.vendors import Fault, simulated_vendors
from tests.drills.stage import Stage
from tests.factories import FRIDAY, make_subscriber, taipei
from tests.reports.driving import (
    addresses,
    small_installation,
    symbols_held_by,
    symbols_on_cards,
)

READERS = 12
JUST_BEFORE_THE_HOUR = taipei(FRIDAY, 7) - dt.timedelta(seconds=30)
on_redis_only = pytest.mark.parametrize("stage", ["redis"], indirect=True)


@pytest.fixture
def vendors():
    with simulated_vendors(limits=False) as vendors:
        yield vendors


@pytest.fixture
def service():
    return MailService("brevo")


@pytest.fixture(params=["embedded", "redis"])
def stage(request, transactional_db, settings, home, vendors, service):
    if request.param == "embedded" and connection.vendor != "sqlite":
        pytest.skip("the embedded default runs on SQLite")
    small_installation(settings, readers=READERS)
    with service.running() as environment:
        environment |= {"MAIL_CONNECTIONS": "3", "MAIL_TIMEOUT": "3"}
        stage = Stage(home, environment, on_redis=request.param == "redis")
        try:
            yield stage
        finally:
            stage.stop()


def see_it_delivered(stage, service):
    stage.wait_for(Edition.objects.filter(state="done").exists)
    assert service.recipients == addresses(READERS)
    for mail in service.received:
        assert symbols_on_cards(mail.html) == symbols_held_by(mail.to)
    assert Counter(Report.objects.values_list("state", flat=True)) == {"sent": READERS}
    assert set(Card.objects.values_list("basis", "author")) == {("full", "writer")}


def times_asked(vendors):
    """Count the whole replies that each seat gave about each instrument."""
    replies = [entry for entry in vendors.log if entry.role == "seat" and entry.status == 200]
    return Counter((each.vendor, each.model, symbol) for each in replies for symbol in each.symbols)


def test_beats_tick_starts_an_edition_and_a_worker_finishes_it(stage, service):
    stage.start(JUST_BEFORE_THE_HOUR)

    see_it_delivered(stage, service)

    assert Report.objects.earliest("sent_at").sent_at >= taipei(FRIDAY, 7)
    assert "example.com" not in stage.log()


def test_a_worker_killed_during_the_council(stage, service, vendors):
    vendors.fail("groq", Fault.HANG)
    stage.start(JUST_BEFORE_THE_HOUR)
    stage.wait_for(lambda: SeatAnswer.objects.count() == 8 * 4)

    stage.kill_workers()
    vendors.heal()
    stage.start_worker()

    see_it_delivered(stage, service)
    assert set(times_asked(vendors).values()) == {1}


def test_a_worker_killed_during_delivery(stage, service, vendors):
    service.latency = 0.5
    stage.start(JUST_BEFORE_THE_HOUR)
    stage.wait_for(lambda: len(service.received) >= 5)

    stage.kill_workers()
    calls = len(vendors.log)
    assert Report.objects.filter(state="sending").exists()
    stage.start_worker()

    see_it_delivered(stage, service)
    assert len(vendors.log) == calls


@on_redis_only
def test_redis_restarts_and_loses_its_queue(stage, service):
    stage.start(taipei(FRIDAY, 6, 58) + dt.timedelta(seconds=30))
    stage.wait_for(Edition.objects.exists)

    stage.kill_redis()
    stage.start_redis()

    see_it_delivered(stage, service)


@on_redis_only
def test_the_database_is_away_for_a_moment(stage, service, vendors):
    if stage.line is None:
        pytest.skip("needs DATABASE_URL to name a Postgres server")
    service.latency = 0.5
    vendors.fail("groq", Fault.HANG, times=1)
    stage.start(JUST_BEFORE_THE_HOUR)

    stage.wait_for(lambda: SeatAnswer.objects.count() == 8 * 4)
    stage.line.cut(2)
    stage.wait_for(lambda: len(service.received) >= 5)
    stage.line.cut(2)

    see_it_delivered(stage, service)
    assert set(times_asked(vendors).values()) == {1}


@on_redis_only
def test_two_beats_and_three_workers(stage, service, vendors):
    stage.start(JUST_BEFORE_THE_HOUR, workers=3, beats=2)

    see_it_delivered(stage, service)

    assert Edition.objects.count() == 1
    assert set(times_asked(vendors).values()) == {1}


def test_the_mail_service_answers_429_500_or_nothing(stage, service):
    service.faults.extend([None, 429, 500, "lose_request", "lose_answer", "hang", None, 500, 429])
    stage.start(JUST_BEFORE_THE_HOUR)

    see_it_delivered(stage, service)

    assert not service.faults


def test_the_machine_was_off_until_the_open(stage, service, vendors):
    make_subscriber("admin@example.com", is_staff=True, paused=True, language="en")
    stage.start(taipei(FRIDAY, 9, 5))

    stage.wait_for(lambda: service.received and Edition.objects.get().state == "skipped")

    assert service.recipients == ["admin@example.com"]
    assert "skipped" in service.received[0].subject
    assert vendors.log == []
