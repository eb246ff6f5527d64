"""The ways out: the outbox, an SMTP server, or a service's API through Anymail.

A transport serves one thread, and says of every failure whether the mail can have left.
"""

import smtplib
from contextlib import suppress
from datetime import timedelta
from email.utils import parseaddr
from http import HTTPStatus
from typing import Any, Protocol

from anymail.exceptions import AnymailAPIError, AnymailError
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from requests import Response
from requests.exceptions import ConnectTimeout, ProxyError
from urllib3.exceptions import MaxRetryError

from markets.models import Edition
from reports.delivery import outbox
from reports.delivery.outcomes import Accepted, Deferred, Outcome, Refused, Unknown

# How long a service remembers an idempotency key. Brevo's docs give both 15 and 30 minutes.
KEY_MEMORY = {"brevo": timedelta(minutes=14), "resend": timedelta(hours=23)}
DEFAULT_PAUSE = 2.0


class Transport(Protocol):
    def send(self, message: EmailMessage, key: str) -> Outcome: ...

    def close(self) -> None: ...


def goes_to_outbox(edition: Edition) -> bool:
    return edition.is_replay or not settings.MAIL_LEAVES


def key_memory(edition: Edition) -> timedelta:
    """Return for how long after an unsure attempt a repeat cannot double the mail."""
    if goes_to_outbox(edition):
        return timedelta.max
    return KEY_MEMORY.get(settings.MAIL_SERVICE, timedelta.min)


def open_transport(edition: Edition) -> Transport:
    if goes_to_outbox(edition):
        return OutboxTransport(f"{edition.date}-{edition.market}")
    return SmtpTransport() if settings.MAIL_SERVICE == "smtp" else ApiTransport()


class OutboxTransport:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def send(self, message: EmailMessage, key: str) -> Outcome:
        message.extra_headers["Message-ID"] = f"<{key}@marketdaily.invalid>"
        try:
            outbox.write(message, prefix=self.prefix)
        except OSError as error:
            return Deferred(f"The outbox cannot be written: {error.strerror}")
        return Accepted()

    def close(self) -> None:
        """The outbox holds nothing open."""


class SmtpTransport:
    """Speaks the envelope itself, because only a failure after DATA leaves the outcome open."""

    def __init__(self) -> None:
        self.backend: Any = get_connection()

    def send(self, message: EmailMessage, key: str) -> Outcome:
        sender = parseaddr(message.from_email)[1]
        message.extra_headers["Message-ID"] = f"<{key}@{sender.rpartition('@')[2]}>"
        outcome = self._send(message, sender)
        if not isinstance(outcome, Accepted):
            self.close()
        return outcome

    def _send(self, message: EmailMessage, sender: str) -> Outcome:
        mime: Any = message.message()
        try:
            self.backend.open()
            smtp: smtplib.SMTP = self.backend.connection
            smtp.ehlo_or_helo_if_needed()
            if (code := smtp.mail(sender)[0]) >= 400:
                return Deferred(f"The SMTP server refused the sender with {code}")
            if (code := smtp.rcpt(mime["To"])[0]) >= 400:
                return _smtp_failure(code)
        except OSError as error:
            return Deferred(f"No SMTP session: {type(error).__name__}")
        try:
            code = smtp.data(mime.as_bytes(linesep="\r\n"))[0]
        except smtplib.SMTPDataError as error:
            code = error.smtp_code
        except OSError as error:
            return Unknown(f"The SMTP server went silent after the mail: {type(error).__name__}")
        if code < 0:
            return Unknown("The SMTP server's answer to the mail was unreadable")
        return Accepted() if code < 300 else _smtp_failure(code)

    def close(self) -> None:
        # A goodbye that fails changes no mail's outcome.
        with suppress(OSError):
            self.backend.close()


def _smtp_failure(code: int) -> Outcome:
    reason = f"The SMTP server answered {code}"
    return Deferred(reason) if code < 500 else Refused(reason)


class ApiTransport:
    def __init__(self) -> None:
        self.backend: Any = get_connection()

    def send(self, message: EmailMessage, key: str) -> Outcome:
        self.backend.open()
        if settings.MAIL_SERVICE == "brevo":
            message.extra_headers["idempotencyKey"] = key
        elif settings.MAIL_SERVICE == "resend":
            self.backend.session.headers["Idempotency-Key"] = key
        try:
            self.backend.send_messages([message])
        except AnymailAPIError as error:
            return _api_failure(error)
        except AnymailError as error:
            return Refused(f"The mail service cannot take it: {type(error).__name__}")
        return Accepted()

    def close(self) -> None:
        self.backend.close()


def _api_failure(error: AnymailAPIError) -> Outcome:
    if isinstance(error.response, Response):
        return _http_failure(error.response)
    cause = error.__cause__
    name = type(cause or error).__name__
    # requests wraps only a failure to connect in MaxRetryError; a later one is a ProtocolError.
    never_connected = cause is not None and any(isinstance(a, MaxRetryError) for a in cause.args)
    if never_connected or isinstance(cause, ConnectTimeout | ProxyError):
        return Deferred(f"The mail service is unreachable: {name}")
    return Unknown(f"The mail service gave no answer: {name}")


def _http_failure(response: Response) -> Outcome:
    status = response.status_code
    reason = f"The mail service answered HTTP {status}"
    if status == HTTPStatus.BAD_REQUEST and b'"duplicate_parameter"' in response.content:
        # Brevo's answer to an idempotency key that it has already acted on.
        return Accepted()
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = response.headers.get("Retry-After", "")
        return Deferred(reason, pause=min(float(wait), 300) if wait.isdigit() else DEFAULT_PAUSE)
    if status in (401, 402, 403, 408, 500, 503):
        # A rejected key or an empty account can be mended while the edition is still of use.
        return Deferred(reason)
    if status < 300 or status > 500 or status == HTTPStatus.CONFLICT:
        # An unreadable success, a gateway that lost the answer, or the same key still in flight.
        return Unknown(reason)
    return Refused(reason)
