"""A progress bar for an edition that is run on a terminal."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from tqdm import tqdm

from markets.models import Edition
from reports.models import Report

REFRESH_SECONDS = 0.5


def progress(edition: Edition) -> tuple[str, int, int]:
    """Return what is being made, how many are done, and how many there are."""
    if Edition.objects.filter(pk=edition.pk).exclude(state=Edition.State.ANALYSING).exists():
        total = edition.reports.count()
        return "Reports", total - edition.reports.filter(state=Report.State.WAITING).count(), total
    sheets = edition.sheets.filter(instrument__market=edition.market)
    return "Cards", sheets.filter(cards__isnull=False).distinct().count(), sheets.count()


@contextmanager
def progress_bar(edition: Edition) -> Iterator[None]:
    """The work is rows, so a thread that counts them needs no hook in any stage."""
    stop = threading.Event()

    def follow() -> None:
        with tqdm(leave=False, bar_format="{desc}: {bar} {n}/{total} [{elapsed}]", total=1) as bar:
            while not stop.wait(REFRESH_SECONDS):
                bar.desc, bar.n, bar.total = progress(edition)
                bar.refresh()
        connection.close()

    thread = threading.Thread(target=follow, name="progress", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
