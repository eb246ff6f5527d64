"""Composing, auditing and storing reports, with no mail service."""

import datetime as dt
import time
from collections.abc import Iterator, Sequence

from django.conf import settings
from django.db.models import Sum
from django.db.models.functions import Length

from audits.models import Finding
from markets import clock
from markets.models import Edition
from portfolios.models import MAX_HOLDINGS, Subscriber
from reports.composing import Composer
from reports.delivery.sending import BATCH
from reports.models import Fragment, Primer, Report
from reports.storage import unpack
from simulator.bench.figures import Figure
from simulator.bench.readers import database_bytes, store_reports, subscribe, subscribe_to_all
from simulator.calibration import calibrate_history
from simulator.history import build_history
from simulator.market import populate

DATE = dt.date(2026, 8, 21)
MANY, FEW = 10_000, 3


def measure() -> Iterator[Figure]:
    market = populate(500, 500, DATE, 130)
    settings.FEATURED_SYMBOLS = market.featured
    readers = subscribe(market.instruments, MANY)
    *earlier, edition, _evening = build_history(market.instruments, end=DATE, sessions=2)
    with clock.simulated(edition.send_at):
        calibrate_history()
        yield _small_installation(earlier, readers[1 : FEW + 1])
        yield from _large_installation(edition, readers)
        largest = Composer(edition).preview(subscribe_to_all(market.tw[:MAX_HOLDINGS]))
    size = len(largest.html.encode()) / 1000
    yield Figure("HTML of 80 holdings, deep, in Chinese", size, "KB", 90)
    faults = Finding.objects.filter(subscriber_id__isnull=False).count()
    yield Figure("findings of the report audit", faults, "findings", 0)


def _small_installation(editions: Sequence[Edition], readers: Sequence[Subscriber]) -> Figure:
    for edition in editions:
        with clock.simulated(edition.send_at):
            store_reports(Composer(edition), readers)
    tables = (Report.objects, Fragment.objects, Primer.objects)
    stored = sum(rows.aggregate(size=Sum(Length("body")))["size"] for rows in tables)
    size = stored / Report.objects.count() / 1000
    return Figure(f"{FEW} subscribers, first day: stored mail per report", size, "KB", 8)


def _large_installation(edition: Edition, readers: Sequence[Subscriber]) -> Iterator[Figure]:
    composer, size_before, times = Composer(edition), database_bytes(), []
    for start in range(0, len(readers), BATCH):
        began = time.process_time()
        reports = store_reports(composer, readers[start : start + BATCH])
        times.append((time.process_time() - began) / len(reports) * 1000)
    last_tenth = times[-len(times) // 10 :]
    yield Figure("CPU per report: compose, audit and store", sum(times) / len(times), "ms", 10)
    yield Figure("the same, once the cards are rendered", sum(last_tenth) / len(last_tenth), "ms")
    stored = (database_bytes() - size_before) / len(readers) / 1000
    yield Figure(f"{MANY:,} subscribers: stored mail per report, with indexes", stored, "KB", 8)

    began = time.process_time()
    mails = [unpack(report) for report in reports]
    yield Figure("CPU to read a stored report", (time.process_time() - began) / BATCH * 1000, "ms")
    size = sum(len(mail.html.encode()) + len(mail.text.encode()) for mail in mails) / BATCH / 1000
    yield Figure("its HTML and text, as sent", size, "KB")
