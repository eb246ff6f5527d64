"""Storing bars and corporate actions. A row that is stored already is replaced."""

import datetime as dt
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from django.db import connection, transaction

from markets.models import Bar, CorporateAction


class BarRow(NamedTuple):
    """The columns of a `Bar`."""

    instrument_id: int
    date: dt.date
    open: Decimal
    high: Decimal
    low: Decimal
    close: Decimal
    volume: int
    source: str
    adjusted_through: dt.date | None = None


@transaction.atomic
def store_bars(rows: Iterable[BarRow]) -> None:
    # Plain SQL, which SQLite and Postgres share: bulk_create is several times slower here.
    columns = [connection.ops.quote_name(field) for field in BarRow._fields]
    replacements = ", ".join(f"{column} = excluded.{column}" for column in columns[2:])
    statement = (
        f"INSERT INTO {Bar._meta.db_table} ({', '.join(columns)}) "
        f"VALUES ({', '.join(['%s'] * len(columns))}) "
        f"ON CONFLICT ({', '.join(columns[:2])}) DO UPDATE SET {replacements}"
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(rows))


def store_actions(actions: Iterable[CorporateAction]) -> None:
    distinct = {(action.instrument_id, action.date, action.kind): action for action in actions}
    CorporateAction.objects.bulk_create(
        distinct.values(),
        update_conflicts=True,
        unique_fields=["instrument", "date", "kind"],
        update_fields=["value", "source"],
    )
