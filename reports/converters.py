import datetime as dt

from django.urls.converters import IntConverter, StringConverter


class RowIdConverter(IntConverter):
    # SQLite raises on a number beyond 64 bits.
    regex = r"[0-9]{1,18}"


class SymbolConverter(StringConverter):
    # Postgres refuses a NUL in a query.
    regex = r"[^/\x00]+"


class DateConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> dt.date:
        return dt.date.fromisoformat(value)

    def to_url(self, value: dt.date | str) -> str:
        return str(value)
