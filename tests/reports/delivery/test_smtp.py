"""Against a real SMTP server on loopback."""

import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from markets import clock
from reports.editions.running import run_edition
from reports.models import Report
from tests.factories import FRIDAY, taipei
from tests.ports import free_port
from tests.reports.driving import addresses, html_of, small_installation, text_of


class Inbox:
    def __init__(self):
        self.envelopes = []
        self.drop_after = None
        self.lose_answer_to = None
        self.refusals = {}

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if len(self.envelopes) == self.drop_after:
            self.drop_after = None
            server.transport.abort()
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.pop(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.envelopes.append(envelope)
        if envelope.rcpt_tos == [self.lose_answer_to]:
            server.transport.abort()
        return "250 OK"

    @property
    def recipients(self):
        return sorted(address for envelope in self.envelopes for address in envelope.rcpt_tos)


@pytest.fixture
def inbox(db, settings):
    small_installation(settings, readers=5)
    inbox = Inbox()
    server = Controller(inbox, hostname="127.0.0.1", port=free_port(), server_hostname="localhost")
    server.start()
    settings.MAIL_SERVICE, settings.MAIL_LEAVES, settings.MAIL_CONNECTIONS = "smtp", True, 1
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield inbox
    server.stop()


def morning():
    with clock.simulated(taipei(FRIDAY, 7), speed=3):
        return run_edition("tw", offline=True)


def test_a_mail_arrives_whole_with_a_one_click_link_that_works(inbox, client, settings):
    settings.SITE_URL = "https://reports.a-rather-long-name-for-a-site.example.com"
    morning()

    raw = inbox.envelopes[0].original_content
    mail = message_from_bytes(raw, policy=policy.default)
    assert html_of(mail).rstrip().endswith("</html>")
    assert text_of(mail).strip()
    assert max(map(len, raw.splitlines())) <= 998
    assert b"List-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n" in raw
    link = re.search(rb"List-Unsubscribe:\s+<https://[^/]+(/\S+)>\r\n", raw)[1].decode()
    client.post(link, {"List-Unsubscribe": "One-Click"})
    assert Report.objects.get(subscriber__email=mail["To"]).subscriber.stopped == "unsubscribed"


def test_a_connection_dropped_after_the_second_mail_loses_and_doubles_nothing(inbox):
    inbox.drop_after = 2

    assert morning().state == "done"
    morning()

    assert inbox.recipients == addresses(5)


def test_a_mail_whose_answer_is_lost_is_not_sent_again(inbox):
    inbox.lose_answer_to = "reader2@example.com"

    assert morning().state == "sending"
    morning()

    assert inbox.recipients == addresses(5)
    assert Report.objects.get(state="unknown").subscriber.email == "reader2@example.com"


def test_a_passing_refusal_is_retried_and_a_lasting_one_is_not(inbox):
    inbox.refusals = {"reader0@example.com": "451 Later", "reader1@example.com": "550 No such user"}

    morning()

    assert inbox.recipients == [each for each in addresses(5) if each != "reader1@example.com"]
    assert "550" in Report.objects.get(state="failed").error
