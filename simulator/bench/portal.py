"""The portal's pages, for a small and a full portfolio, with a year of editions stored."""

import datetime as dt
import statistics
import time
from collections.abc import Iterator
from decimal import Decimal

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from markets import calendars, clock
from markets.terms import Market
from portfolios.holdings import Entry, save_holdings
from portfolios.models import MAX_HOLDINGS
from portfolios.subscribers import enrol
from simulator.bench.figures import Figure
from simulator.history import build_history
from simulator.market import populate

END = dt.date(2026, 8, 21)
REQUESTS = 40
TARGET_MS = 200


def measure() -> Iterator[Figure]:
    market = populate(MAX_HOLDINGS // 2, MAX_HOLDINGS // 2, END, 310)
    build_history(market.instruments, end=END, sessions=250)
    reader, client = enrol("reader@example.com"), Client(HTTP_HOST="127.0.0.1")
    client.force_login(reader)
    with clock.simulated(calendars.delivery_time(Market.US, END)):
        for half in (6, MAX_HOLDINGS // 2):
            held = market.tw[:half] + market.us[:half]
            save_holdings(reader, [Entry(each, Decimal(1000), Decimal(50)) for each in held])
            yield from _page(
                client, f"holdings page, {len(held)} held", reverse("reports:holdings")
            )
        edit = reverse("portfolios:holding", args=[held[0].symbol])
        yield from _page(client, "edit a holding", edit)
        yield from _page(client, "settings page", reverse("portfolios:settings"))


def _page(client: Client, name: str, url: str) -> Iterator[Figure]:
    if (status := client.get(url).status_code) != 200:
        raise RuntimeError(f"{url} answered {status}")
    wall, cpu = [], []
    for _ in range(REQUESTS):
        began, cpu_began = time.perf_counter(), time.process_time()
        client.get(url)
        wall.append((time.perf_counter() - began) * 1000)
        cpu.append((time.process_time() - cpu_began) * 1000)
    yield Figure(f"{name}: p95", statistics.quantiles(wall, n=20)[-1], "ms", TARGET_MS)
    yield Figure(f"{name}: median", statistics.median(cpu), "ms CPU")
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    yield Figure(f"{name}: queries", len(queries), "queries")
