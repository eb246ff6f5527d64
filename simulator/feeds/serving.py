"""Routing requests to the simulated services, through whatever fault is switched on."""

import datetime as dt
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from markets import clock
from simulator.feeds import america, taiwan, tpex, twse, yahoo
from simulator.feeds.view import View
from simulator.market import SimulatedMarket
from simulator.server import Request, Response, serve

_ROUTES = twse.ROUTES | tpex.ROUTES | taiwan.ROUTES | yahoo.ROUTES | america.ROUTES
SERVICES = sorted({path.split("/")[1] for path in _ROUTES})


class Fault(Enum):
    DOWN = auto()
    # Without the last session. With `until`, that is late data.
    BEHIND = auto()
    HANGING = auto()
    DRIPPING = auto()
    RATE_LIMITED = auto()
    # A web page with status 200, as the exchanges give to an address that they refuse.
    BLOCKED = auto()
    TRUNCATED = auto()


class Feeds:
    """`listings` may be edited while it serves: to halt, delist or split an instrument."""

    def __init__(self, market: SimulatedMarket) -> None:
        self.listings = {each.instrument.symbol: each for each in market.listings()}
        self.requests: list[Request] = []
        self.url = ""
        self._faults: dict[str, tuple[Fault, dt.datetime | None]] = {}
        self._stopped = threading.Event()

    def fail(self, fault: Fault, *services: str, until: dt.datetime | None = None) -> None:
        """Switch a fault on for these services, or for all."""
        if unknown := set(services) - set(SERVICES):
            raise ValueError(f"No such service: {', '.join(sorted(unknown))}")
        self._faults |= dict.fromkeys(services or SERVICES, (fault, until))

    def mend(self) -> None:
        self._faults.clear()

    def asked(self, prefix: str) -> list[Request]:
        return [request for request in self.requests if request.path.startswith(prefix)]

    def stop(self) -> None:
        self._stopped.set()

    def __call__(self, request: Request) -> Response | None:
        self.requests.append(request)
        fault, until = self._faults.get(request.path.split("/")[1], (None, None))
        match None if until and clock.now() >= until else fault:
            case Fault.DOWN:
                return Response(b"Service Unavailable", 503)
            case Fault.HANGING:
                self._stopped.wait()
                return None
            case Fault.DRIPPING:
                return Response(self._drip())
            case Fault.RATE_LIMITED:
                return Response(b"Too Many Requests", 429)
            case Fault.BLOCKED:
                return Response(b"<html><body>This page cannot be shown.</body></html>")
            case Fault.TRUNCATED:
                whole = self._answer(request).body
                return Response(whole[: len(whole) * 2 // 3] if isinstance(whole, bytes) else whole)
            case active:
                return self._answer(request, lags=active == Fault.BEHIND)

    def _answer(self, request: Request, *, lags: bool = False) -> Response:
        """A route that ends in a slash takes the rest of the path as its symbol."""
        for path, route in _ROUTES.items():
            if request.path == path or (path.endswith("/") and request.path.startswith(path)):
                return route(View(dict(self.listings), clock.now(), lags), request)
        return Response(b"Not Found", 404)

    def _drip(self) -> Iterator[bytes]:
        while not self._stopped.wait(0.05):
            yield b" "


@contextmanager
def serve_feeds(market: SimulatedMarket) -> Iterator[Feeds]:
    """Serve the market on `markets.clock`. Set `FEEDS_BASE_URL` to the `url` of what is yielded."""
    feeds = Feeds(market)
    with serve(feeds) as feeds.url:
        try:
            yield feeds
        finally:
            feeds.stop()
