"""Checks that a text is finished prose."""

import re

from audits.reading.passage import Passage
from audits.registry import check


@check(harm="A reader gets a blank.", fails=" ", passes="It closed at NT$105.")
def empty_text(passage: Passage) -> str | None:
    return None if re.search(r"\w", passage.text) else "The text is empty."


@check(harm="A gap in a template is sent.", fails="It closed at XXX.", passes="It closed at 105.")
def placeholder(passage: Passage) -> str | None:
    found = re.search(r"\bx{2,}\b|\bn/a\b|\bnan\b|[{}]|\[\w+\]|○○", passage.normal)
    return found and f"“{found[0]}” is a placeholder."
