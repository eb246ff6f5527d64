"""Settings that would fail at the worst moment, as system checks that fail at start-up."""

import datetime as dt
import ipaddress
from collections.abc import Iterator
from email.utils import parseaddr
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.mail import get_connection
from django.core.validators import validate_email


def check_settings(**kwargs: Any) -> list[checks.CheckMessage]:
    return [*_site(), *_mail(), *_services()]


def _error(number: int, message: str, hint: str) -> checks.Error:
    return checks.Error(message, hint=hint, id=f"marketdaily.E{number:03}")


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def is_site_url(url: str) -> bool:
    """The site is served from the root of its host."""
    if not is_web_address(url) or any(map(str.isspace, url)):
        return False
    parts = urlsplit(url)
    return not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)


def is_sender(text: str) -> bool:
    try:
        validate_email(parseaddr(text)[1])
    except ValidationError:
        return False
    return True


def is_proxy(text: str) -> bool:
    try:
        return text == "*" or bool(ipaddress.ip_address(text))
    except ValueError:
        return False


def is_mail_service(name: str) -> bool:
    """Anymail's `test` and `console` backends would count mail as sent that never leaves."""
    is_backend = name.isidentifier() and not name.startswith(("_", "base", "test", "console"))
    return name == "smtp" or (is_backend and find_spec(f"anymail.backends.{name}") is not None)


def _site() -> Iterator[checks.Error]:
    if not is_site_url(settings.SITE_URL):
        hint = "Write it like https://reports.example.com, without a path."
        yield _error(1, "SITE_URL is not a site's address.", hint)
    if settings.TRUSTED_PROXY and not is_proxy(settings.TRUSTED_PROXY):
        hint = "Give the proxy's IP address, or * if nothing else can reach the port."
        yield _error(2, "TRUSTED_PROXY is not an IP address.", hint)


def _mail() -> Iterator[checks.Error]:
    if not settings.MAIL_SERVICE:
        return
    if not is_mail_service(settings.MAIL_SERVICE):
        hint = "Use smtp or one of Anymail's services, such as brevo, resend or postmark."
        yield _error(3, f"MAIL_SERVICE {settings.MAIL_SERVICE!r} is unknown.", hint)
        return
    try:
        get_connection()
    except (ImproperlyConfigured, ImportError) as error:
        yield _error(4, f"The mail service is not set up: {error}", "Run `setup`.")
    if not is_sender(settings.DEFAULT_FROM_EMAIL) or "@localhost" in settings.DEFAULT_FROM_EMAIL:
        hint = "Give an address that the mail service lets you send from."
        yield _error(5, "MAIL_FROM is not set to an address.", hint)
    if settings.MAIL_DAILY_LIMIT and max(settings.MAIL_RESERVE, 0) >= settings.MAIL_DAILY_LIMIT:
        hint = "Raise it, lower MAIL_RESERVE, or use 0 for no limit."
        yield _error(6, "MAIL_DAILY_LIMIT leaves no mail for reports.", hint)
    if settings.MAIL_CONNECTIONS < 1 or settings.EMAIL_TIMEOUT < 1:
        yield _error(7, "MAIL_CONNECTIONS or MAIL_TIMEOUT is below 1.", "Unset it for the default.")


def _services() -> Iterator[checks.Error]:
    if settings.REDIS_URL and not settings.REDIS_URL.startswith(
        ("redis://", "rediss://", "redis+")
    ):
        yield _error(8, "REDIS_URL is not a Redis URL.", "Write it like redis://127.0.0.1:6379/0.")
    for name in ("ALERT_WEBHOOK_URL", "MONITOR_PING_URL", "FEEDS_BASE_URL"):
        if (url := getattr(settings, name)) and not is_web_address(url):
            yield _error(9, f"{name} is not a URL.", "Start it with https://, or unset it.")
    # The morning edition must start on its own day.
    if not dt.timedelta(minutes=1) <= settings.EDITION_LEAD <= dt.timedelta(hours=6):
        yield _error(10, "EDITION_LEAD_MINUTES is out of range.", "Use 1 to 360.")
