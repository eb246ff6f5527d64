"""From cards ready to the last mail, in a worker process, against a mail service on loopback."""

import datetime as dt
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass

from celery import Celery
from django.conf import settings

from markets import clock
from markets.models import Edition
from markets.terms import Market
from portfolios.models import Subscriber
from reports.editions import opening, steps, timing
from simulator.bench.figures import Figure
from simulator.bench.readers import database_bytes, subscribe
from simulator.mail import MailService
from simulator.market import populate
from simulator.vendors import simulated_vendors

DATE = dt.date(2026, 8, 21)
MANY, FEW = 10_000, 1_000
LATENCY = 0.1
PATIENCE = 600


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def measure() -> Iterator[Figure]:
    market = populate(500, 500, DATE, 260)
    settings.FEATURED_SYMBOLS = market.featured
    subscribe(market.instruments, MANY)
    size_before = database_bytes()
    edition = _analysed_edition()
    calls = edition.model_calls.count()

    many = _deliver(edition, MANY)
    stored = (database_bytes() - size_before) / MANY / 1000
    few = _deliver(edition, FEW)

    further = (edition.model_calls.count() - calls) / (MANY + FEW)
    yield Figure("model calls per further subscriber", further, "calls", 0)
    cpu = many.cpu_seconds / MANY * 1000
    yield Figure("CPU per report, the worker's start-up included", cpu, "ms", 10)
    for count, run in ((FEW, few), (MANY, many)):
        yield Figure(f"{count:,} subscribers: cards ready to last mail", run.seconds, "s", 120)
        yield Figure(f"{count:,} subscribers: worker's peak memory", run.peak_megabytes, "MB", 400)
    yield Figure("stored per report, with all the edition's rows and indexes", stored, "KB", 8)


def _analysed_edition() -> Edition:
    start = timing.starts_at(Market.TW, DATE)
    with simulated_vendors(limits=False), clock.simulated(start):
        edition = opening.open_live(Market.TW, DATE)
        Edition.objects.update(offline=True)
        steps.advance(edition.pk)
    return edition


def _deliver(edition: Edition, count: int) -> Run:
    last = Subscriber.objects.order_by("pk")[count - 1]
    Subscriber.objects.filter(pk__gt=last.pk).update(paused=True)
    edition.reports.all().delete()
    now = clock.now()
    Edition.objects.update(
        state=Edition.State.READY, send_at=now, expires_at=now + dt.timedelta(hours=1)
    )
    service = MailService(latency=LATENCY, keep_html=False)
    with service.running() as environment:
        worker = _start_worker(edition, os.environ | environment)
        began = time.monotonic()
        unfinished = Edition.objects.exclude(state=Edition.State.DONE)
        peak = 0.0
        while unfinished.exists() and time.monotonic() < began + PATIENCE:
            peak = max(peak, _megabytes(worker.pid))
            time.sleep(0.5)
        worker.terminate()
        usage = os.wait4(worker.pid, 0)[2]
    if len(service.received) != count:
        raise RuntimeError(f"The mail service got {len(service.received)} of {count} mails.")
    last_mail = edition.reports.latest("sent_at").sent_at or now
    return Run((last_mail - now).total_seconds(), usage.ru_utime + usage.ru_stime, peak)


def _start_worker(edition: Edition, environment: dict[str, str]) -> subprocess.Popen[bytes]:
    """Use a Celery worker on its own queue where there is Redis, and else call the task."""
    if not (broker := environment["BENCH_REDIS_URL"]):
        call = f"from reports.tasks import advance; advance({edition.pk})"
        command = [sys.executable, "-m", "django", "shell", "--no-imports", "--command", call]
        return subprocess.Popen(command, env=environment, stdout=sys.stderr)
    queue = f"marketdaily-bench-{os.getpid()}"
    Celery(broker=broker, set_as_current=False).send_task(
        "reports.advance", [edition.pk], queue=queue
    )
    command = [sys.executable, "-m", "celery", "-q", "-A", "marketdaily.celery", "worker"]
    command += ["--queues", queue, "--without-mingle", "--without-gossip"]
    return subprocess.Popen(command, env=environment | {"REDIS_URL": broker}, stdout=sys.stderr)


def _megabytes(pid: int) -> float:
    """Ask `ps`, because the kernel's own peak for a child starts from its parent's size."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6
