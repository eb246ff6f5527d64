"""Requests to the services: paced, bounded in time and size, and retried where that can help."""

import datetime as dt
import ssl
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import cache
from typing import Self, TypeVar

import httpx
from django.conf import settings
from tenacity import Retrying, retry_if_exception, stop_after_attempt

from markets import clock
from markets.feeds import pacing
from markets.feeds.failures import FeedError, Problem
from markets.feeds.services import Service

T = TypeVar("T")

MAX_REPLY_BYTES = 40_000_000
# After this many failed requests in a row, a client stops asking that service.
_GIVE_UP_AFTER = 2
_SHORTEST_TIMEOUT = 1.0
_STATUS_PROBLEMS = {
    404: Problem.UNKNOWN_SYMBOL,
    408: Problem.SERVER_ERROR,
    429: Problem.RATE_LIMITED,
}


class FeedClient:
    """One run's connection to the services. Its threads may share it."""

    def __init__(self, deadline: dt.datetime) -> None:
        self.deadline = deadline
        # The latest outage of each service, until it answers again.
        self.outages: dict[str, FeedError] = {}
        self._failures: Counter[str] = Counter()
        self._http = httpx.Client(verify=_tls(), headers={"User-Agent": settings.FEEDS_USER_AGENT})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._http.close()

    def get(
        self,
        service: Service,
        path: str,
        parse: Callable[[bytes], T],
        params: Mapping[str, str] = {},
        headers: Mapping[str, str] = {},
    ) -> T:
        """Return what `parse` makes of the reply, or raise `FeedError`."""
        if self._failures[service.key] >= _GIVE_UP_AFTER and service.key in self.outages:
            raise self.outages[service.key]
        request = self._http.build_request("GET", service.url(path), params=params, headers=headers)
        # The service's own pause lies between the two attempts.
        retrying = Retrying(
            retry=retry_if_exception(_is_transient),
            stop=stop_after_attempt(2),
            reraise=True,
        )
        try:
            reply: T = retrying(self._ask, service, request, parse)
        except FeedError as error:
            error.service = service.key
            if error.problem.is_outage:
                self._failures[service.key] += 1
                self.outages[service.key] = error
            raise
        self._failures[service.key] = 0
        self.outages.pop(service.key, None)
        return reply

    def _ask(self, service: Service, request: httpx.Request, parse: Callable[[bytes], T]) -> T:
        pacing.take_turn(service, before=self.deadline)
        try:
            reply = read(parse, self._download(service, request))
        except FeedError as error:
            error.service = service.key
            if error.problem.is_outage:
                pacing.note_outage(service, error)
            raise
        pacing.note_answer(service)
        return reply

    def _download(self, service: Service, request: httpx.Request) -> bytes:
        left = clock.real_seconds_until(self.deadline)
        # A hung service may take a quarter of the time left, so that the second gets its turn.
        seconds = min(
            settings.FEEDS_TIMEOUT_SECONDS * service.patience,
            max(left / 4, _SHORTEST_TIMEOUT),
            left,
        )
        too_slow = FeedError(Problem.TIMEOUT if seconds < left else Problem.OUT_OF_TIME)
        if not seconds or self._http.is_closed:
            raise FeedError(Problem.OUT_OF_TIME)
        request.extensions["timeout"] = httpx.Timeout(seconds).as_dict()
        ends = time.monotonic() + seconds
        body = bytearray()
        try:
            with closing(self._http.send(request, stream=True)) as response:
                _check_status(response)
                for piece in response.iter_bytes():
                    body += piece
                    if time.monotonic() > ends:
                        raise too_slow
                    if len(body) > MAX_REPLY_BYTES:
                        raise FeedError(Problem.MALFORMED, "too large")
        except httpx.TimeoutException as error:
            raise too_slow from error
        except httpx.HTTPError as error:
            raise FeedError(Problem.UNREACHABLE, type(error).__name__) from error
        return bytes(body)


def read(parse: Callable[[bytes], T], body: bytes) -> T:
    """Parse a reply. One that has changed shape is a typed failure like any other."""
    try:
        return parse(body)
    except (ValueError, LookupError, ArithmeticError) as error:
        # Both exchanges serve their block page with status 200.
        if body.lstrip()[:14].lower().startswith((b"<html", b"<!doctype html")):
            raise FeedError(Problem.REFUSED, "a web page in place of data") from error
        raise FeedError(Problem.MALFORMED, type(error).__name__) from error


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if response.is_success:
        return
    if response.is_server_error:
        problem = Problem.SERVER_ERROR
    elif response.is_redirect or status in (401, 403):
        problem = Problem.REFUSED
    else:
        problem = _STATUS_PROBLEMS.get(status, Problem.MALFORMED)
    wait = response.headers.get("Retry-After", "")
    raise FeedError(problem, f"HTTP {status}", wait=float(wait) if wait.isdecimal() else 0)


def _is_transient(error: BaseException) -> bool:
    return isinstance(error, FeedError) and error.problem.is_transient


@cache
def _tls() -> ssl.SSLContext:
    """Verify certificates, but not strictly: TWSE's chain lacks an extension that 3.13 wants."""
    context = httpx.create_ssl_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
