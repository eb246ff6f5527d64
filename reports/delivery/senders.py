"""Threads that do nothing but talk to the mail service, each over its own connection."""

import logging
from queue import Empty, SimpleQueue
from threading import Thread

from django.core.mail import EmailMessage

from markets.models import Edition
from reports.delivery.outcomes import Deferred, Outcome, Unknown
from reports.delivery.transports import Transport, open_transport
from reports.models import Report

logger = logging.getLogger(__name__)


class Senders:
    """Daemon threads rather than an executor, so that a hung service cannot outlive a command."""

    def __init__(self, edition: Edition, size: int) -> None:
        self.edition = edition
        self.size = size
        self.in_flight = 0
        self._threads = 0
        self._jobs: SimpleQueue[tuple[Report, EmailMessage] | None] = SimpleQueue()
        self._results: SimpleQueue[tuple[Report, Outcome]] = SimpleQueue()

    def submit(self, report: Report, message: EmailMessage) -> None:
        self.in_flight += 1
        if self._threads < self.in_flight:
            self._threads += 1
            Thread(target=self._work, name="mail", daemon=True).start()
        self._jobs.put((report, message))

    def collect(self, *, wait: float) -> list[tuple[Report, Outcome]]:
        """Return the attempts that have ended, waiting this many seconds for a first one."""
        try:
            results = [self._results.get(timeout=wait)]
        except Empty:
            return []
        results += [self._results.get() for _ in range(self._results.qsize())]
        self.in_flight -= len(results)
        return results

    def close(self) -> None:
        for _ in range(self._threads):
            self._jobs.put(None)

    def _work(self) -> None:
        transport: Transport | None = None
        while job := self._jobs.get():
            report, message = job
            try:
                transport = transport or open_transport(self.edition)
                outcome = transport.send(message, str(report.key))
            except Exception as error:
                logger.exception("The mail backend failed")
                reason = f"The mail backend failed: {type(error).__name__}"
                outcome = Unknown(reason) if transport else Deferred(reason)
            self._results.put((report, outcome))
        if transport:
            transport.close()
