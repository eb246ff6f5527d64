import os
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from marketdaily.isolation import CLOSED_PORT
from marketdaily.operations import envfile
from portfolios.models import Subscriber
from tests.marketdaily.operations.installation import Installation

ADMIN = "--admin=admin@example.com"


def test_running_it_again_changes_only_what_is_given(tmp_path):
    site = Installation(tmp_path)
    site.home.mkdir()
    (site.home / ".env").write_text("# mine\nHISTORY_YEARS=2\nPUBLIC_SITE=false\n")
    said = site.run("setup", ADMIN, "--site-url", CLOSED_PORT, "--key", "groq=first-key")
    assert "mend what `doctor` marks FAIL" in said
    site.run("setup", "--public")
    assert (site.home / ".env").read_text() == (
        "# mine\nHISTORY_YEARS=2\nPUBLIC_SITE=true\n"
        f"SITE_URL={CLOSED_PORT}\nGROQ_API_KEY=first-key\n"
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--no-input"], "give --admin"),
        (["--admin=nobody"], "not an e-mail address"),
        ([ADMIN, "--site-url=reports.example.com"], "SITE_URL must be like"),
        ([ADMIN, "--site-url=https://example.com/reports"], "without a path"),
        ([ADMIN, "--mail-service=pigeon"], "MAIL_SERVICE must be"),
        ([ADMIN, "--mail-service=brevo", "--mail-key=k"], "MAIL_FROM is needed"),
        ([ADMIN, "--mail-service=smtp", "--sender=a@example.com"], "SMTP_URL is needed"),
        ([ADMIN, "--key=cloudflare=secret-value"], "CLOUDFLARE_BASE_URL is needed"),
        ([ADMIN, "--key=secret-value"], "--key takes a name"),
        ([ADMIN, "--key=gemni=secret-value"], "--key takes one of gemini"),
        ([ADMIN, "--key=groq=secret-value\nSITE_URL=x"], "must be one line"),
        ([ADMIN, "--set=EDITION_LEAD_MINUTES=soon"], "EDITION_LEAD_MINUTES cannot be read"),
        ([ADMIN, "--set=REDIS_URL=127.0.0.1"], "REDIS_URL is not a Redis URL"),
    ],
)
def test_a_bad_answer_names_its_cause_and_changes_nothing(db, home, flags, message):
    product = {"DJANGO_SETTINGS_MODULE": "marketdaily.settings", "SITE_URL": CLOSED_PORT}
    with (
        patch.dict(os.environ, product, CLOUDFLARE_BASE_URL=""),
        pytest.raises(CommandError) as refusal,
    ):
        call_command("setup", *flags)
    assert message in str(refusal.value)
    assert "secret-value" not in str(refusal.value)
    assert not (home / ".env").exists()
    assert not Subscriber.objects.exists()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("ab '#$=<>\\@晨", max_size=12))
def test_a_stored_value_is_read_back_as_it_was_given(value):
    envfile.update({"MAIL_FROM": value})
    assert envfile.read() == {"MAIL_FROM": value}
