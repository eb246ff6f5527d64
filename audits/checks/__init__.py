"""Importing this package registers every check."""

from audits.checks import (
    advice,
    cards,
    figures,
    identity,
    leaks,
    relations,
    sources,
    states,
    time,
    wording,
)
from audits.checks.editions import Sibling, siblings
from audits.checks.reports import Mail
from audits.reading.passage import Passage

__all__ = [
    "Mail",
    "Passage",
    "Sibling",
    "advice",
    "cards",
    "figures",
    "identity",
    "leaks",
    "relations",
    "siblings",
    "sources",
    "states",
    "time",
    "wording",
]
