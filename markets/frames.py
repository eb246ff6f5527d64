"""From query results to pandas tables."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, Final

import pandas as pd
from django.db.models import (
    CharField,
    Choices,
    Expression,
    ExpressionWrapper,
    Field,
    FloatField,
    QuerySet,
)
from django.db.models.functions import Cast

DAY: Final = "datetime64[s]"
_CHUNK = 20_000


def as_float(field: str) -> Expression:
    """Select a number as the driver's own float, which Django then leaves alone."""
    return ExpressionWrapper(Cast(field, FloatField()), Field())


def as_text(date: str | Expression) -> Expression:
    """Select a date as text, which pandas parses a column at a time."""
    return Cast(date, CharField())


def one_of(choices: type[Choices]) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(choices.values)


def read_frame(rows: QuerySet[Any, Any], types: Mapping[str, Any]) -> pd.DataFrame:
    """Read a `values_list` into columns of these names and types.

    It goes a chunk at a time, as rows of Python objects take ten times the memory of the table.
    """
    stream = rows.iterator(_CHUNK)
    parts: list[pd.DataFrame] = []
    while not parts or len(parts[-1]) == _CHUNK:
        chunk = list(islice(stream, _CHUNK))
        parts.append(pd.DataFrame(chunk, columns=list(types)).astype(types))
    return pd.concat(parts, ignore_index=True)
