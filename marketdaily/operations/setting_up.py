"""What `setup` does with the answers before and after it stores them."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from marketdaily.operations import envfile
from marketdaily.operations.choices import AnswerError

# The process has opened its home folder and database before `setup` reads its flags.
_FIXED_AT_START = ("MARKETDAILY_HOME", "DATABASE_URL", "SECRET_KEY")


def try_out(values: Mapping[str, str]) -> None:
    """Refuse settings with which the next command would not start."""
    if fixed := next((name for name in _FIXED_AT_START if name in values), None):
        raise AnswerError(f"Put {fixed} in the environment or in .env before you run `setup`.")
    trial = subprocess.run(
        [sys.executable, "-m", "marketdaily", "check", "--tag", "settings"],
        env={**os.environ, **values},
        capture_output=True,
        text=True,
    )
    if trial.returncode:
        causes = re.findall(r"\(marketdaily\.E\d+\) (.*)\s+HINT: (.*)", trial.stderr)
        raise AnswerError(" ".join(map(" ".join, causes)) or trial.stderr.strip())


def overridden(values: Mapping[str, str]) -> list[str]:
    """Return the names whose new value will lose to one from outside the home folder."""
    stored = envfile.read()
    outside = {name: value for name, value in os.environ.items() if value != stored.get(name)}
    return [name for name, value in values.items() if outside.get(name, value) != value]


def next_steps(admin: str, *, is_healthy: bool) -> str:
    site_url = (os.environ.get("SITE_URL") or settings.SITE_URL).rstrip("/")
    context = {
        "admin": admin,
        "is_healthy": is_healthy,
        "program": "python manage.py" if sys.argv[0].endswith("manage.py") else "marketdaily",
        "env_file": envfile.path(),
        "has_webhook": os.environ.get("MAIL_SERVICE", "") not in ("", "smtp"),
        "webhook_url": site_url.replace("://", "://SECRET@") + reverse("reports:mail_webhook"),
    }
    return render_to_string("operations/next_steps.txt", context)
