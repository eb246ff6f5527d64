import datetime as dt
from contextlib import ExitStack

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from markets import clock
from markets.models import Edition, Flag
from portfolios.models import Subscriber
from reports.delivery import ledger
from reports.delivery.resending import OutOfDateError, resend
from reports.editions import opening, steps, watchdog
from reports.models import Report
from reports.storage import unpack
from simulator.mail import MailService
from tests.factories import FRIDAY, taipei
from tests.reports.driving import addresses, small_installation, use_mail_service


@pytest.fixture
def edition(db, settings):
    small_installation(settings, readers=5)
    settings.MAIL_CONNECTIONS = 1
    with clock.simulated(taipei(FRIDAY, 6, 15)):
        edition = opening.open_live("tw", FRIDAY)
        Edition.objects.update(offline=True)
        steps.advance(edition.pk)
    return edition


@pytest.fixture
def start_service(settings):
    with ExitStack() as stack:

        def start(name, *faults):
            service = MailService(name)
            service.faults.extend(faults)
            use_mail_service(settings, stack.enter_context(service.running()))
            return service

        yield start


def work(edition, *minutes):
    for minute in minutes:
        with clock.simulated(taipei(FRIDAY, 7) + dt.timedelta(minutes=minute), speed=5):
            steps.advance(edition.pk)
    edition.refresh_from_db()


def states():
    return sorted(Report.objects.values_list("state", flat=True))


@pytest.mark.parametrize("name", ["brevo", "resend", "postmark"])
def test_the_service_gets_each_report_once_and_as_it_is_stored(edition, start_service, name):
    service = start_service(name)

    work(edition, 0, 1)

    assert service.recipients == addresses(5)
    for mail in service.received:
        assert mail.html == unpack(Report.objects.get(subscriber__email=mail.to)).html
    assert (edition.state, states()) == ("done", ["sent"] * 5)


@pytest.mark.parametrize("name", ["brevo", "resend"])
@pytest.mark.parametrize("fault", [429, 500, 502, 401, "lose_request", "lose_answer"])
def test_with_an_idempotency_key_no_fault_loses_or_doubles_a_mail(
    edition, start_service, name, fault
):
    service = start_service(name, None, None, fault, fault)

    work(edition, 0)
    assert edition.state == "sending"
    work(edition, 1)

    assert service.recipients == addresses(5)
    assert (edition.state, states()) == ("done", ["sent"] * 5)


def test_without_a_key_an_unknown_outcome_is_left_to_the_admin(edition, start_service):
    service = start_service("postmark", None, "lose_request", "lose_answer")

    work(edition, 0, 1, 2)

    assert (service.requests, len(service.received)) == (5, 4)
    assert (edition.state, states().count("unknown")) == ("sending", 2)
    assert "2 unknown" in Flag.objects.get(cause="mail_lost", urgent=True).message
    with clock.simulated(taipei(FRIDAY, 7, 3)):
        assert (resend(edition), resend(edition, include_unknown=True)) == (0, 2)
    work(edition, 4)
    assert sorted(set(service.recipients)) == addresses(5)


def test_an_unknown_outcome_is_not_repeated_once_the_service_has_forgotten_the_key(
    edition, start_service
):
    service = start_service("brevo", "lose_answer")

    work(edition, 0, 20)

    assert (service.requests, states().count("unknown")) == (5, 1)


@pytest.mark.parametrize(("name", "expected"), [("brevo", "sent"), ("postmark", "unknown")])
def test_a_report_that_a_dead_worker_had_claimed(edition, start_service, name, expected):
    start_service(name)
    with clock.simulated(taipei(FRIDAY, 7)):
        ledger.enrol(edition)
        report, same = Report.objects.first(), Report.objects.first()
        assert (ledger.claim(report), ledger.claim(same)) == (True, False)

    work(edition, 1, 2)

    assert Report.objects.get(pk=report.pk).state == expected


def test_one_bad_address_stops_no_other(edition, start_service):
    service = start_service("brevo")
    service.bad_addresses.add("reader1@example.com")

    work(edition, 0, 1)

    assert (edition.state, states()) == ("done", ["failed"] + ["sent"] * 4)
    assert service.requests == 5
    assert "example.com" not in Flag.objects.get(cause="mail_lost").message


@pytest.mark.parametrize(
    ("refused", "alerts"), [([1], False), ([1, 2], True), ([0, 1, 2, 3, 4], True)]
)
def test_an_address_that_is_refused_again_waits_for_the_digest(
    edition, start_service, refused, alerts
):
    service = start_service("brevo")
    service.bad_addresses = {addresses(5)[number] for number in refused}
    failed_before = addresses(5) if len(refused) == 5 else addresses(5)[1:2]
    yesterday = opening.open_live("tw", FRIDAY - dt.timedelta(days=1))
    for subscriber in Subscriber.objects.filter(email__in=failed_before):
        Report.objects.create(edition=yesterday, subscriber=subscriber, state="failed")

    work(edition, 0)

    assert edition.flags.get(message__contains="did not get through").urgent is alerts


def test_a_dripping_answer_holds_up_no_other_report(edition, start_service, settings):
    settings.EMAIL_TIMEOUT = 0.5
    service = start_service("brevo", "drip")

    work(edition, 0)
    assert states()[0] == "sending"
    settings.EMAIL_TIMEOUT = 20
    work(edition, 1, 2)

    assert (service.recipients, edition.state) == (addresses(5), "done")


def test_an_unreachable_service_is_tried_until_the_open_and_no_longer(
    edition, start_service, settings
):
    service = start_service("postmark")
    working = settings.ANYMAIL
    settings.ANYMAIL = working | {"POSTMARK_API_URL": "http://127.0.0.1:9"}
    work(edition, 0, 60, 119)
    assert states() == ["waiting"] * 5

    settings.ANYMAIL = working
    work(edition, 120)

    assert (service.requests, edition.state, states()) == (0, "done", ["failed"] * 5)
    with clock.simulated(taipei(FRIDAY, 9, 1)), pytest.raises(OutOfDateError):
        resend(edition)


def test_reports_leave_the_reserve_of_the_daily_limit_alone(edition, start_service, settings):
    service = start_service("brevo")
    settings.MAIL_DAILY_LIMIT, settings.MAIL_RESERVE = 5, 2

    work(edition, 0, 30)
    assert len(service.received) == 3
    with clock.simulated(taipei(FRIDAY, 7, 30)):
        watchdog.watch()
    assert "MAIL_DAILY_LIMIT" in Flag.objects.get(cause="edition_late").message

    work(edition, 61)
    assert service.recipients == addresses(5), "the service's day turns at 08:00 Taipei"


def test_a_reader_who_unsubscribes_before_the_retry_gets_nothing(edition, start_service):
    service = start_service("brevo", 500)
    work(edition, 0)

    Subscriber.objects.filter(email="reader0@example.com").update(stopped="unsubscribed")
    work(edition, 1)

    assert service.recipients == addresses(5)[1:]
    assert edition.state == "done"


def test_mail_in_the_outbox_does_not_count_as_sent(edition):
    work(edition, 0)

    assert states() == ["outbox"] * 5


def test_a_further_reader_costs_two_queries(db, settings):
    small_installation(settings, readers=30)
    counts = []
    for day, readers in [(FRIDAY, 30), (FRIDAY - dt.timedelta(days=1), 10)]:
        Subscriber.objects.exclude(email__in=addresses(readers)).update(paused=True)
        with clock.simulated(taipei(day, 6, 15)):
            edition = opening.open_live("tw", day)
            Edition.objects.update(offline=True)
            steps.advance(edition.pk)
        with clock.simulated(taipei(day, 7), speed=0.01), CaptureQueriesContext(connection) as seen:
            steps.advance(edition.pk)
        counts.append(len(seen))

    assert counts[0] - counts[1] <= 2 * 20 + 5
