import datetime as dt
import json

import pytest
from django.core.management import CommandError, call_command

from council.probes import write_roster
from marketdaily.isolation import CLOSED_PORT
from marketdaily.operations import examinations, mailchecks
from marketdaily.tasks import checkup, heartbeat
from markets import clock
from markets.models import Flag
from portfolios.subscribers import enrol_admin
from simulator.feeds import serve_feeds
from simulator.mail import MailService
from simulator.server import Response, serve
from simulator.vendors import Fault, simulated_vendors
from tests.factories import FRIDAY, make_subscriber, taipei
from tests.marketdaily.operations.installation import probed_market


@pytest.fixture(autouse=True)
def installation(transactional_db, settings):
    settings.SITE_URL, settings.FEEDS_PACE = CLOSED_PORT, 0
    enrol_admin("admin@example.com")


@pytest.fixture
def brevo(settings):
    service = MailService()
    with service.running() as environment:
        settings.MAIL_SERVICE, settings.MAIL_LEAVES = "brevo", True
        settings.DEFAULT_FROM_EMAIL = environment["MAIL_FROM"]
        settings.EMAIL_BACKEND = "anymail.backends.brevo.EmailBackend"
        settings.ANYMAIL = {name.removeprefix("ANYMAIL_"): v for name, v in environment.items()}
        yield service


def statuses(diagnoses):
    return {each.subject: each.status for each in diagnoses}


def test_it_names_each_part_that_fails_and_exits_non_zero(settings, brevo, capsys):
    settings.REDIS_URL = "redis://:hunter2-secret@127.0.0.1:9/0"
    brevo.faults.append(401)
    with pytest.raises(CommandError, match="To be mended: broker, mail, Taiwan prices, US prices"):
        call_command("doctor", "--json")
    output = capsys.readouterr().out
    assert "401" in {each["subject"]: each["message"] for each in json.loads(output)}["mail"]
    assert "hunter2" not in output
    assert "admin@" not in output


@pytest.mark.parametrize(("limit", "status"), [(0, "ok"), (100, "ok"), (26, "warn"), (25, "fail")])
def test_the_mail_limit_must_cover_both_editions_and_the_reserve(settings, brevo, limit, status):
    settings.MAIL_DAILY_LIMIT, settings.MAIL_RESERVE = limit, 20
    make_subscriber("both@example.com")
    make_subscriber("taiwan@example.com", takes_us=False)
    make_subscriber("us@example.com", takes_tw=False)
    make_subscriber("paused@example.com", paused=True)
    assert statuses(mailchecks.limit()) == {"mail limit": status}


def test_the_site_url_must_reach_this_installation(settings, live_server):
    settings.SITE_URL = live_server.url
    assert statuses(examinations.site()) == {"site": "ok"}
    with serve(lambda request: Response(b"It works!")) as settings.SITE_URL:
        assert statuses(examinations.site()) == {"site": "fail"}


def test_a_silent_site_is_a_failure_only_once_the_service_runs():
    assert statuses(examinations.site()) == {"site": "warn"}
    heartbeat()
    assert statuses(examinations.site()) == {"site": "fail"}


def test_the_checkup_flags_a_rejected_key_without_waking_or_mailing_anyone(settings, brevo):
    market = probed_market()
    with (
        clock.simulated(taipei(FRIDAY, 4)),
        serve_feeds(market) as feeds,
        simulated_vendors(only=["gemini", "groq"]) as vendors,
    ):
        settings.FEEDS_BASE_URL = feeds.url
        write_roster()
        checkup()
        assert not Flag.objects.filter(cause__startswith="checkup").exists()
        vendors.fail("groq", Fault.BAD_KEY)
        checkup()
    assert "GROQ_API_KEY" in Flag.objects.get(cause="checkup:model groq").message
    assert not Flag.objects.filter(urgent=True).exists()
    assert brevo.received == []


def test_the_checkup_is_urgent_when_a_market_has_no_prices_and_rests_on_sunday():
    with clock.simulated(taipei(FRIDAY + dt.timedelta(days=2), 4)):
        checkup()
    assert not Flag.objects.exists()
    with clock.simulated(taipei(FRIDAY, 17)):
        checkup()
    urgent = Flag.objects.filter(urgent=True).values_list("cause", flat=True)
    assert set(urgent) == {"checkup:Taiwan prices", "checkup:US prices"}
