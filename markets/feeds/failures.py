"""The ways in which a request to a market data service can fail."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum


class Problem(StrEnum):
    UNREACHABLE = "could not be reached"
    SERVER_ERROR = "answered with a server error"
    TIMEOUT = "did not answer in time"
    RATE_LIMITED = "asked for fewer requests"
    REFUSED = "refused this client"
    MALFORMED = "gave a reply that could not be read"
    WRONG_REPLY = "answered about another day or symbol"
    UNKNOWN_SYMBOL = "does not know what was asked for"
    # Whether the market was closed or the data is late, only the calendar can tell.
    NO_DATA = "has no data for that day"
    OUT_OF_TIME = "could not be asked in the time left"

    @property
    def is_transient(self) -> bool:
        """Whether the same request may well succeed a second later."""
        return self in (Problem.UNREACHABLE, Problem.SERVER_ERROR)

    @property
    def needs_rest(self) -> bool:
        """Whether more requests would make it worse."""
        return self in (Problem.RATE_LIMITED, Problem.REFUSED)

    @property
    def is_outage(self) -> bool:
        """Whether it is about the service, whatever was asked."""
        return self.is_transient or self.needs_rest or self == Problem.TIMEOUT


class FeedError(Exception):
    """`detail` is this program's own words: a reply's text and a request's URL stay out of it."""

    def __init__(self, problem: Problem, detail: str = "", *, wait: float = 0) -> None:
        super().__init__(problem, detail)
        self.problem = problem
        self.detail = detail
        # The seconds that the service asked to be left alone for.
        self.wait = wait
        self.service = "The feed"

    def __str__(self) -> str:
        return f"{self.service} {self.problem}" + (f" ({self.detail})" if self.detail else "")


class BadReplies:
    """Lets a series of requests go on past a few replies that cannot be used."""

    _MOST = 5

    def __init__(self) -> None:
        self._errors: list[FeedError] = []

    @contextmanager
    def passed_over(self) -> Iterator[None]:
        try:
            yield
        except FeedError as error:
            self._errors.append(error)
            is_final = error.problem.is_outage or error.problem == Problem.OUT_OF_TIME
            if is_final or len(self._errors) >= self._MOST:
                raise

    def raise_first(self) -> None:
        if self._errors:
            raise self._errors[0]
