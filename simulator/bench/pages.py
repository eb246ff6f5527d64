"""Each page of the portal, the archives and the console, with a year of editions stored."""

import datetime as dt
import gc
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from council.models import CalibrationTable
from marketdaily.console.site import site
from markets import calendars, clock
from markets.models import Edition, Instrument
from markets.terms import Market
from portfolios.accounts.staff import ENROLLED_KEY
from portfolios.models import MAX_HOLDINGS, Subscriber
from portfolios.subscribers import enrol_admin
from reports import links
from reports.composing import Composer
from reports.models import Report
from simulator.bench.figures import Figure
from simulator.bench.readers import sent_report, store_reports, subscribe, subscribe_to_all
from simulator.calibration import calibrate_history
from simulator.history import build_history
from simulator.market import populate

# Queries are counted after the first days and again after the last.
FIRST_DAYS = (dt.date(2025, 8, 11), dt.date(2025, 8, 22))
THE_YEAR = (dt.date(2025, 8, 25), dt.date(2026, 8, 19))
LAST_DAYS = (dt.date(2026, 8, 20), dt.date(2026, 8, 21))
PRICE_SESSIONS = 400
SUBSCRIBERS = 200
# A market's instruments all year. The last editions have those of a full portfolio.
ALL_YEAR = 15
REQUESTS = 20


@dataclass(frozen=True)
class Page:
    name: str
    client: Client
    url: str

    def get(self) -> None:
        if (status := self.client.get(self.url).status_code) != 200:
            raise RuntimeError(f"{self.url} answered {status}.")

    def queries(self) -> int:
        self.get()
        with CaptureQueriesContext(connection) as captured:
            self.get()
        return len(captured)

    def p95(self) -> float:
        # As the service does once it has warmed up.
        gc.freeze()
        times = []
        for _ in range(REQUESTS):
            began = time.perf_counter()
            self.get()
            times.append((time.perf_counter() - began) * 1000)
        return statistics.quantiles(times, n=20, method="inclusive")[-1]


def measure() -> Iterator[Figure]:
    market = populate(MAX_HOLDINGS // 2, MAX_HOLDINGS // 2, LAST_DAYS[1], PRICE_SESSIONS)
    settings.FEATURED_SYMBOLS, settings.PUBLIC_SITE = market.featured, True
    all_year = [*market.tw[:ALL_YEAR], *market.us[:ALL_YEAR]]
    readers = subscribe(all_year, SUBSCRIBERS)
    collector = subscribe_to_all(market.instruments)

    def pages_after(edition: Edition) -> list[Page]:
        calibrate_history()
        return [*_site_pages(edition, readers[0], collector), *console_pages(edition)]

    first = _extend(all_year, FIRST_DAYS, readers)
    with clock.simulated(first.send_at + dt.timedelta(hours=1)):
        at_first = {page.name: page.queries() for page in pages_after(first)}
    _extend(all_year, THE_YEAR, readers)
    last = _extend(market.instruments, LAST_DAYS, readers)
    with clock.simulated(last.send_at + dt.timedelta(hours=1)):
        added = 0
        for page in pages_after(last):
            queries = page.queries()
            before = at_first.get(page.name, queries)
            added = max(added, queries - before)
            yield Figure(
                f"{page.name} ({before} then {queries} queries), p95", page.p95(), "ms", 200
            )
    yield Figure("most queries that a year of editions adds to a page", added, "queries", 0)


def _extend(
    instruments: Sequence[Instrument], days: tuple[dt.date, dt.date], readers: Sequence[Subscriber]
) -> Edition:
    """Store these days' editions and return the last. Only the first reader's mail is composed."""
    sessions = min(len(calendars.sessions(market, *days)) for market in Market)
    editions = build_history(instruments, end=days[1], sessions=sessions)
    for edition in editions:
        with clock.simulated(edition.send_at):
            store_reports(Composer(edition), readers[:1])
        Report.objects.bulk_create(sent_report(edition, reader) for reader in readers[1:])
    return editions[-1]


def _client(subscriber: Subscriber | None = None) -> Client:
    client = Client(SERVER_NAME="127.0.0.1")
    if subscriber:
        client.force_login(subscriber)
    return client


def _site_pages(edition: Edition, subscriber: Subscriber, collector: Subscriber) -> list[Page]:
    stranger, reader, largest = _client(), _client(subscriber), _client(collector)
    symbol = (
        Instrument.objects.filter(holdings__subscriber=subscriber, market=edition.market)
        .earliest("pk")
        .symbol
    )
    report = subscriber.reports.get(edition=edition)
    archive = reverse("reports:archive")
    return [
        Page("front page", stranger, reverse("portfolios:home")),
        Page("sign-in", stranger, reverse("account_login")),
        Page("holdings, 12", reader, reverse("reports:holdings")),
        Page("holdings, 80", largest, reverse("reports:holdings")),
        Page("edit a holding", reader, reverse("portfolios:holding", args=[symbol])),
        Page("symbol search", reader, f"{reverse('portfolios:search')}?q=92"),
        Page("import", reader, reverse("portfolios:import")),
        Page("settings", reader, reverse("portfolios:settings")),
        Page("my report now, 12 holdings", reader, reverse("reports:now")),
        Page("my report now, 80 holdings", largest, reverse("reports:now")),
        Page("my reports", reader, archive),
        Page("my reports by symbol, last page", reader, f"{archive}?symbol={symbol}&page=99"),
        Page("web copy", reader, links.report_path(report.key)),
        Page("evidence", reader, links.evidence_path(edition.pk, symbol)),
        Page("unsubscribe", stranger, links.unsubscribe_url(subscriber.pk)),
        Page("editions", reader, reverse("reports:editions")),
        Page("an edition", reader, reverse("reports:edition", args=[edition.market, edition.date])),
        Page("Atom feed", stranger, reverse("reports:feed")),
        Page("track record", reader, reverse("reports:track_record")),
    ]


def console_pages(edition: Edition) -> Iterator[Page]:
    admin = enrol_admin(f"admin{edition.pk}@example.com")
    TOTP.activate(admin, generate_totp_secret())
    client = _client(admin)
    session = client.session
    session[ENROLLED_KEY] = time.time()
    session.save()

    def page(name: str, *args: int) -> Page:
        return Page(f"console: {name}", client, reverse(f"admin:{name}", args=args))

    for name in ("index", "disagreement", "calibration", "seats", "quality"):
        yield page(name)
    yield page("calibration_table", CalibrationTable.objects.latest("pk").pk)
    for part in ("seats", "findings", "deliveries"):
        yield page(f"markets_edition_{part}", edition.pk)
    for model in site._registry:
        name = f"{model._meta.app_label}_{model._meta.model_name}"
        yield page(f"{name}_changelist")
        if row := model._default_manager.last():
            yield page(f"{name}_change", row.pk)
