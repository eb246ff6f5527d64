"""Importing this package registers every check."""

from audits.checks import cards, wording
from audits.checks.editions import Sibling, siblings
from audits.checks.reports import Mail
from audits.reading.passage import Passage

__all__ = ["Mail", "Passage", "Sibling", "cards", "siblings", "wording"]
