"""Everything that is stored about one subscriber, as a ZIP file."""

import csv
import io
import json
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder

from portfolios.models import Subscriber
from portfolios.splits import market_today, position_on, splits_by_instrument
from reports.models import Report
from reports.storage import unpack

ACCOUNT = [
    *("email", "joined_at", "confirmed_at", "last_login", "is_staff"),
    *("language", "takes_tw", "takes_us", "depth", "colours", "paused", "stopped"),
]


def write_export(subscriber: Subscriber, file: IO[bytes]) -> None:
    """Write one report at a time, so that years of them need no more memory than one."""
    reports = subscriber.reports.select_related("edition").defer("edition__context")
    index = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for report in reports.order_by("edition__date", "pk").iterator(chunk_size=100):
            index.append(_add_report(archive, report))
        archive.writestr("holdings.csv", _as_csv(_holdings(subscriber)))
        account = {
            **{field: getattr(subscriber, field) for field in ACCOUNT},
            "holdings": list(_holdings(subscriber)),
            "imports": list(subscriber.imports.values("state", "created_at", "reading", "changes")),
            "reports": index,
        }
        text = json.dumps(account, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        archive.writestr("account.json", text)


def _add_report(archive: zipfile.ZipFile, report: Report) -> dict[str, Any]:
    edition, files = report.edition, {}
    if report.body:
        mail, stem = unpack(report), f"reports/{edition.date}-{edition.market}-{report.key.hex[:8]}"
        files = {f"{stem}.html": mail.html, f"{stem}.txt": mail.text}
    for name, content in files.items():
        archive.writestr(name, content)
    return {
        "market": edition.market,
        "date": edition.date,
        "mode": edition.mode,
        "subject": report.subject,
        "state": report.state,
        "sent_at": report.sent_at,
        "files": list(files),
    }


def _holdings(subscriber: Subscriber) -> Iterator[dict[str, str | None]]:
    """Yield them in today's shares, which is how an import would read them back."""
    holdings = subscriber.holdings.select_related("instrument").order_by("instrument__symbol")
    splits = splits_by_instrument([holding.instrument_id for holding in holdings])
    for holding in holdings:
        instrument = holding.instrument
        quantity, cost = position_on(
            holding, market_today(instrument.market), splits[instrument.pk]
        )
        yield {"symbol": instrument.symbol, "quantity": _plain(quantity), "cost": _plain(cost)}


def _plain(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount.normalize():f}"


def _as_csv(rows: Iterator[dict[str, str | None]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, ["symbol", "quantity", "cost"])
    writer.writerow({"symbol": "symbol", "quantity": "shares", "cost": "cost per share"})
    writer.writerows(rows)
    return text.getvalue()
