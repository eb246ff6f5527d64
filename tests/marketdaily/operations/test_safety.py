import datetime as dt
import json
import logging
import re
from unittest.mock import patch

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection

from marketdaily.logs import SafeFormatter
from marketdaily.operations.checks import check_settings
from marketdaily.tasks import heartbeat, prune
from markets import clock
from portfolios.models import Import
from reports.models import Report
from tests.factories import make_edition, make_subscriber
from tests.marketdaily.operations.installation import Installation
from tests.portfolios.accounts import sign_in_admin


def test_a_log_line_is_json_without_keys_addresses_or_tokens(monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", "private-key")
    secrets = (
        "private-key private@example.com postgres://app:private@127.0.0.1/db Bearer private "
        "/unsubscribe/private/ /accounts/join/private/ /reports/1/?t=private\nDETAIL: private"
    )
    error = ValueError(secrets)
    record = logging.LogRecord("reports", 40, "", 1, "Failed: %s", (secrets,), (None, error, None))
    line = SafeFormatter(as_json=True).format(record)
    assert "private" not in line
    assert json.loads(line)["message"].startswith("Failed: [hidden] [hidden] postgres://[hidden]@")
    assert json.loads(line)["traceback"].startswith("ValueError")


def test_only_the_admin_gets_the_looser_content_security_policy(db, client):
    assert "unsafe" not in client.get("/").headers["Content-Security-Policy"]
    assert "script-src 'self';" in client.get("/absent/").headers["Content-Security-Policy"]
    sign_in_admin(client)
    assert "script-src 'self' 'unsafe-eval';" in client.get("/admin/")["Content-Security-Policy"]


def test_health_follows_the_database_and_the_schedule(db, client):
    def codes():
        return [client.get(path).status_code for path in ("/health/", "/health/schedule/")]

    assert codes() == [200, 503]
    heartbeat()
    assert codes() == [200, 200]
    with clock.simulated(clock.now() + dt.timedelta(minutes=6)):
        assert codes() == [200, 503]
    with patch.object(connection, "cursor", side_effect=OperationalError):
        assert codes() == [503, 503]


def test_pruning_takes_expired_sessions_and_drafts_and_leaves_reports(db, client):
    reader = make_subscriber()
    client.force_login(reader)
    Report.objects.create(edition=make_edition(), subscriber=reader)
    for state in Import.State:
        reader.imports.create(state=state)
    prune()
    assert (Session.objects.count(), Import.objects.count()) == (1, 2)
    with clock.simulated(clock.now() + dt.timedelta(days=4000)):
        prune()
    assert (Session.objects.count(), Report.objects.count()) == (0, 1)
    assert Import.objects.get().state == Import.State.APPLIED


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"SITE_URL": "example.com"}, "SITE_URL"),
        ({"SITE_URL": "https://example.com:port"}, "SITE_URL"),
        ({"TRUSTED_PROXY": "nginx"}, "TRUSTED_PROXY"),
        ({"MAIL_SERVICE": "pigeon"}, "MAIL_SERVICE"),
        ({"MAIL_SERVICE": "console"}, "MAIL_SERVICE"),
        ({"MAIL_SERVICE": "brevo", "EMAIL_BACKEND": "anymail.backends.brevo.EmailBackend"}, "KEY"),
        ({"MAIL_SERVICE": "smtp"}, "MAIL_FROM"),
        ({"MAIL_SERVICE": "smtp", "MAIL_DAILY_LIMIT": 20}, "MAIL_DAILY_LIMIT"),
        ({"MONITOR_PING_URL": "ping"}, "MONITOR_PING_URL"),
        ({"EDITION_LEAD": dt.timedelta(0)}, "EDITION_LEAD_MINUTES"),
    ],
)
def test_a_bad_setting_is_a_system_check_that_names_it(settings, changes, named):
    assert check_settings() == []
    for name, value in changes.items():
        setattr(settings, name, value)
    assert any(named in error.msg for error in check_settings())


@pytest.mark.parametrize(("proxy", "second_client"), [("", "refused"), ("127.0.0.1", "mailed")])
def test_forwarded_addresses_count_for_rate_limits_only_from_a_trusted_proxy(
    tmp_path, proxy, second_client
):
    site = Installation(tmp_path, SITE_URL="https://reports.example.com", TRUSTED_PROXY=proxy)
    with site.serving(), httpx.Client(base_url=site.url, timeout=60) as client:
        client.headers.update(
            {"Host": "reports.example.com", "Origin": "https://reports.example.com"}
        )
        page = client.get("/accounts/login/")
        token = re.search(r"csrftoken=(\w+);.*Secure", page.headers["Set-Cookie"])[1]
        client.headers.update({"Cookie": f"csrftoken={token}", "X-CSRFToken": token})

        def ask_for_code(number, sender):
            headers = {"X-Forwarded-For": f"192.0.2.{number}, {sender}"}
            form = {"email": f"reader{number}@example.com"}
            response = client.post("/accounts/login/", data=form, headers=headers)
            return "mailed" if response.is_redirect else "refused"

        assert [ask_for_code(n, "198.51.100.1") for n in range(11)] == ["mailed"] * 10 + ["refused"]
        assert ask_for_code(11, "198.51.100.2") == second_client
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert client.get("/", headers={"Host": "other.example.com"}).status_code == 400


def test_an_https_site_passes_the_deployment_checks(tmp_path):
    site = Installation(tmp_path, SITE_URL="https://reports.example.com")
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level=WARNING")
