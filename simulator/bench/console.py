"""The console's pages with a year of editions of 1,000 instruments a day.

One day is built in full, and the database copies it over the year before.
"""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Max, Model
from django.db.models.fields import Field

from audits.models import DepthReading, Finding, Grade, Panel
from council.models import ModelCall, SeatAnswer, Verdict
from markets import calendars, clock
from markets.models import Edition, Sheet
from reports.models import Report, Rollup
from simulator.bench.figures import Figure
from simulator.bench.pages import Page, console_pages
from simulator.bench.readers import sent_report, subscribe
from simulator.calibration import calibrate_history
from simulator.history import build_history
from simulator.market import populate

LAST_DAY = dt.date(2026, 8, 21)
INSTRUMENTS_A_MARKET = 500
SUBSCRIBERS = 10_000
FINDINGS_AN_EDITION = 100
# Older copies leave out the long texts, which no page reads in bulk, to spare the disk.
DAYS_WITH_TEXTS = 30
LONG_TEXTS = {"data": "'{}'", "thesis": "''", "key_risk": "''"}
COPIED: list[type[Model]] = [
    Sheet,
    SeatAnswer,
    Verdict,
    Finding,
    ModelCall,
    DepthReading,
    Panel,
    Grade,
]


def measure() -> Iterator[Figure]:
    market = populate(INSTRUMENTS_A_MARKET, INSTRUMENTS_A_MARKET, LAST_DAY, 130)
    editions = build_history(market.instruments, end=LAST_DAY, sessions=1)
    readers = subscribe(market.instruments, SUBSCRIBERS)
    for edition in editions:
        Report.objects.bulk_create((sent_report(edition, each) for each in readers), 2000)
        _store_findings(edition)
    with clock.simulated(editions[-1].send_at + dt.timedelta(hours=1)):
        calibrate_history()
        pages = list(console_pages(editions[-1]))
        pages += _longest_views(pages, market.tw[1].symbol)
        at_first = [page.queries() for page in pages]
        _copy_over_a_year(editions)
        yield Figure("seats' answers stored", SeatAnswer.objects.count(), "rows")
        added = max(page.queries() - before for page, before in zip(pages, at_first, strict=True))
        yield Figure("most queries that the year adds to a page", added, "queries", 0)
        for page in pages:
            yield Figure(f"{page.name}, p95", page.p95(), "ms", 200)


def _longest_views(pages: list[Page], symbol: str) -> list[Page]:
    by_name = {page.name.split()[-1]: page for page in pages}
    views = [(name, "days=365") for name in ("disagreement", "seats", "quality")]
    views.append(("disagreement", f"days=365&instrument={symbol}"))
    return [
        replace(page := by_name[name], name=f"{page.name}?{query}", url=f"{page.url}?{query}")
        for name, query in views
    ]


def _store_findings(edition: Edition) -> None:
    about = {"name": "invented_figure", "severity": "high", "language": "en", "draft": "word " * 80}
    Finding.objects.bulk_create(
        Finding(edition=edition, sheet=sheet, created_at=edition.send_at, **about)
        for sheet in edition.sheets.filter(verdict__isnull=False)[:FINDINGS_AN_EDITION]
    )


def _copy_over_a_year(editions: list[Edition]) -> None:
    """Copy number n of a row has the row's id plus n times the day's highest id."""
    models: list[type[Model]] = [Edition, *COPIED]
    highest = {model: model._base_manager.aggregate(top=Max("pk"))["top"] for model in models}
    year = calendars.sessions("us", LAST_DAY - dt.timedelta(days=364), LAST_DAY)[:-1]
    for number, date in enumerate(reversed(year), 1):
        with transaction.atomic():
            for edition in editions:
                _copy_edition(edition, date, edition.pk + number * highest[Edition])
            for model in COPIED:
                _copy_rows(model, number, highest, thin=(LAST_DAY - date).days > DAYS_WITH_TEXTS)
            ago = LAST_DAY - date
            calls = ModelCall.objects.filter(pk__gt=number * highest[ModelCall])
            calls.update(started_at=F("started_at") - ago, finished_at=F("finished_at") - ago)


def _copy_edition(edition: Edition, date: dt.date, pk: int) -> None:
    fields: dict[str, Any] = dict(Edition.objects.filter(pk=edition.pk).values()[0])
    times = [name for name, value in fields.items() if isinstance(value, dt.date)]
    moved = {name: fields[name] - (edition.date - date) for name in times}
    Edition.objects.create(**fields | moved | {"id": pk})
    Rollup.objects.create(edition_id=pk, data=edition.rollup.data)


def _copy_rows(model: type[Model], number: int, highest: Mapping[Any, int], *, thin: bool) -> None:
    def source(field: "Field[Any, Any]") -> str:
        column = connection.ops.quote_name(str(field.column))
        if step := highest.get(model if field.primary_key else field.related_model):
            return f"{column} + {number * step}"
        return LONG_TEXTS.get(field.name, column) if thin else column

    fields, table = model._meta.concrete_fields, model._meta.db_table
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({columns}) "
            f"SELECT {', '.join(map(source, fields))} FROM {table} WHERE id <= {highest[model]}"
        )
