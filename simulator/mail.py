"""A mail service on loopback that speaks the sending APIs of Brevo, Resend and Postmark.

Brevo and Resend honour idempotency keys. Postmark has none.
"""

import threading
import time
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from simulator.server import Request, Response, json_response, serve

# A status to answer with, a connection dropped before or after the mail is taken, silence, or an
# answer that comes a byte at a time.
Fault = int | Literal["lose_request", "lose_answer", "hang", "drip"] | None
HANG_SECONDS = 60
FIELDS = {
    "brevo": ("subject", "htmlContent"),
    "resend": ("subject", "html"),
    "postmark": ("Subject", "HtmlBody"),
}


@dataclass(frozen=True)
class Received:
    to: str
    subject: str
    html: str


@dataclass
class MailService:
    name: str = "brevo"
    latency: float = 0
    keep_html: bool = True
    # What happens to the next requests, one entry each.
    faults: deque[Fault] = field(default_factory=deque)
    bad_addresses: set[str] = field(default_factory=set)
    received: list[Received] = field(default_factory=list)
    requests: int = 0
    _keys: set[str] = field(default_factory=set)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def recipients(self) -> list[str]:
        return sorted(mail.to for mail in self.received)

    @contextmanager
    def running(self) -> Iterator[dict[str, str]]:
        """Serve, and yield the environment that points the product at this service."""
        with serve(self) as url:
            prefix = f"ANYMAIL_{self.name.upper()}"
            yield {
                "MAIL_SERVICE": self.name,
                "MAIL_FROM": "MarketDaily <reports@example.com>",
                f"{prefix}_API_URL": url,
                f"{prefix}_{'SERVER_TOKEN' if self.name == 'postmark' else 'API_KEY'}": "simulated",
            }

    def __call__(self, request: Request) -> Response | None:
        with self._lock:
            self.requests += 1
            fault = self.faults.popleft() if self.faults else None
            if isinstance(fault, int):
                return json_response({"message": "Simulated failure"}, fault, {"Retry-After": "1"})
            response = None if fault == "lose_request" else self._take(request)
        if fault == "drip":
            return Response(_drops())
        time.sleep(HANG_SECONDS if fault == "hang" else self.latency)
        return None if fault else response

    def _take(self, request: Request) -> Response:
        body = request.json()
        to, key = self._envelope(request, body)
        if to in self.bad_addresses:
            return json_response({"code": "invalid_parameter", "message": "Bad address"}, 400)
        if key not in self._keys:
            subject, html = (body.get(name, "") for name in FIELDS[self.name])
            self.received.append(Received(to, subject, html if self.keep_html else ""))
            self._keys.add(key)
        elif self.name == "brevo":
            return json_response({"code": "duplicate_parameter", "message": "Key was used"}, 400)
        postmark = {"ErrorCode": 0, "Message": "OK", "MessageID": key, "To": to}
        return json_response({"messageId": key, "id": key, **postmark})

    def _envelope(self, request: Request, body: Any) -> tuple[str, str]:
        fresh = str(uuid.uuid4())
        if self.name == "brevo":
            return body["to"][0]["email"], body.get("headers", {}).get("idempotencyKey", fresh)
        if self.name == "resend":
            return body["to"][0], request.headers.get("idempotency-key", fresh)
        return body["To"], fresh


def _drops() -> Iterator[bytes]:
    for _ in range(HANG_SECONDS * 10):
        yield b" "
        time.sleep(0.1)
