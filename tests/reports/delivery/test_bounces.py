from base64 import b64encode

import pytest

from portfolios.models import Subscriber
from tests.factories import make_subscriber


@pytest.fixture
def report_event(db, client, settings):
    settings.MAIL_SERVICE = "brevo"
    settings.ANYMAIL = {"WEBHOOK_SECRET": "hook:secret"}
    make_subscriber("reader@example.com")

    def post(event, secret=b"hook:secret"):
        headers = {"Authorization": f"Basic {b64encode(secret).decode()}"} if secret else {}
        body = {"event": event, "email": "Reader@example.com"}
        return client.post("/webhooks/mail/", body, "application/json", headers=headers).status_code

    return post


@pytest.mark.parametrize(
    ("event", "stopped"),
    [
        ("hard_bounce", "bounced"),
        ("invalid_email", "bounced"),
        ("spam", "complained"),
        ("soft_bounce", ""),
        ("delivered", ""),
    ],
)
def test_hard_bounces_and_complaints_stop_further_mail(report_event, event, stopped):
    assert report_event(event) == 200

    assert Subscriber.objects.get().stopped == stopped
    assert Subscriber.objects.receiving("tw").exists() == (not stopped)


@pytest.mark.parametrize("secret", [None, b"hook:guess"])
def test_an_event_without_the_secret_changes_nothing(report_event, secret):
    assert report_event("hard_bounce", secret) == 400
    assert Subscriber.objects.get().stopped == ""


def test_there_is_no_webhook_until_it_has_a_secret(report_event, settings):
    settings.ANYMAIL = {}

    assert report_event("hard_bounce") == 404
    assert Subscriber.objects.get().stopped == ""
