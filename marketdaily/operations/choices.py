"""What `setup` asks, and which settings the answers become."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from marketdaily.isolation import VENDORS
from marketdaily.operations import checks

OUTBOX = "outbox"
# Anymail's setting for each service that takes one key. Others are given theirs with --set.
MAIL_KEYS = {
    "brevo": "ANYMAIL_BREVO_API_KEY",
    "resend": "ANYMAIL_RESEND_API_KEY",
    "postmark": "ANYMAIL_POSTMARK_SERVER_TOKEN",
    "mailgun": "ANYMAIL_MAILGUN_API_KEY",
    "mailersend": "ANYMAIL_MAILERSEND_API_TOKEN",
    "sendgrid": "ANYMAIL_SENDGRID_API_KEY",
    "sparkpost": "ANYMAIL_SPARKPOST_API_KEY",
}
_YES_OR_NO = dict.fromkeys(["y", "yes", "true", "on", "1"], "true") | dict.fromkeys(
    ["n", "no", "false", "off", "0"], "false"
)


class AnswerError(ValueError):
    pass


@dataclass(frozen=True)
class Question:
    setting: str
    prompt: str
    default: str = ""
    is_secret: bool = False
    is_required: bool = False


def questions(values: Mapping[str, str]) -> Iterator[Question]:
    """Yield what applies, going by the answers that have been put into `values` so far."""
    yield Question("SITE_URL", "The site's address, for links in mail", "http://127.0.0.1:8000")
    if values.get("SITE_URL", "").startswith("https:"):
        yield Question("TRUSTED_PROXY", "The IP address of your HTTPS proxy", "127.0.0.1")
    public = "Let anyone sign up and read the archive and track record (yes or no)"
    yield Question("PUBLIC_SITE", public, "no")
    services = ", ".join([f"{OUTBOX} (no mail leaves)", "smtp", *MAIL_KEYS])
    yield Question("MAIL_SERVICE", f"Mail service: {services}", OUTBOX)
    if service := values.get("MAIL_SERVICE"):
        yield Question("MAIL_FROM", "The sender's address", is_required=True)
        if service == "smtp":
            example = "smtp+tls://user:password@host:587"
            yield Question(
                "SMTP_URL", f"The server, as {example}", is_secret=True, is_required=True
            )
        elif service in MAIL_KEYS:
            yield Question(
                MAIL_KEYS[service], f"The {service} key", is_secret=True, is_required=True
            )
        yield Question("MAIL_DAILY_LIMIT", "Mails a day that your plan allows (0: no limit)", "0")
    for vendor in VENDORS.split():
        if vendor == "OLLAMA":
            yield Question("OLLAMA_BASE_URL", "Ollama's URL with /v1, if not on this machine")
            continue
        yield Question(f"{vendor}_API_KEY", f"{vendor.title()} key, if any", is_secret=True)
        if vendor == "CLOUDFLARE" and values.get("CLOUDFLARE_API_KEY"):
            example = "https://api.cloudflare.com/client/v4/accounts/ACCOUNT/ai/v1"
            yield Question("CLOUDFLARE_BASE_URL", f"Its URL, as {example}", is_required=True)


def _is_smtp_url(url: str) -> bool:
    scheme, _, rest = url.partition("://")
    is_smtp = scheme in ("smtp", "smtps", "smtp+tls", "smtp+ssl")
    return is_smtp and checks.is_web_address(f"http://{rest}") and not urlsplit(url).fragment


_RULES: dict[str, tuple[Callable[[str], object], str]] = {
    "SITE_URL": (checks.is_site_url, "like https://reports.example.com, without a path"),
    "TRUSTED_PROXY": (checks.is_proxy, "an IP address, or *"),
    "PUBLIC_SITE": (_YES_OR_NO.get, "yes or no"),
    "MAIL_SERVICE": (checks.is_mail_service, f"{OUTBOX}, smtp or one of Anymail's services"),
    "MAIL_FROM": (checks.is_sender, "an address, or a name with one in <>"),
    "SMTP_URL": (_is_smtp_url, "like smtp+tls://user:password@host:587, signs percent-encoded"),
    "MAIL_DAILY_LIMIT": (re.compile("[0-9]+").fullmatch, "a whole number"),
    r"\w+_BASE_URL": (checks.is_web_address, "a URL that starts with http"),
    r"\w+_(?:KEY|TOKEN)": (re.compile("[!-~]+").fullmatch, "a key, without spaces"),
}


def checked(setting: str, answer: str) -> str:
    """Return the answer as it is stored. An error never repeats it, since it may be a key."""
    if not re.fullmatch(r"[A-Z][A-Z0-9_]*", setting):
        raise AnswerError("A setting's name is in capitals, as in NAME=VALUE.")
    value = answer.strip()
    if not value.isprintable() or value.startswith("$"):
        raise AnswerError(f"{setting} must be one line, and not start with $.")
    if setting in ("MAIL_SERVICE", "PUBLIC_SITE"):
        value = "" if value.lower() == OUTBOX else value.lower()
    for pattern, (is_valid, expected) in _RULES.items():
        if value and re.fullmatch(pattern, setting) and not is_valid(value):
            raise AnswerError(f"{setting} must be {expected}.")
    return _YES_OR_NO.get(value, "false") if setting == "PUBLIC_SITE" else value


def implied(values: Mapping[str, str]) -> dict[str, str]:
    """Return the settings that need no asking, or raise for one that is needed and missing."""
    for question in questions(values):
        if question.is_required and not values.get(question.setting):
            raise AnswerError(f"{question.setting} is needed: {question.prompt}.")
    uses_api = values.get("MAIL_SERVICE", "") not in ("", "smtp")
    if uses_api and not values.get("ANYMAIL_WEBHOOK_SECRET"):
        return {"ANYMAIL_WEBHOOK_SECRET": f"marketdaily:{secrets.token_urlsafe(24)}"}
    return {}
