"""The prompts' own wording, read from their templates so that an edit there needs none here."""

import re
from functools import cache
from pathlib import Path

from django.template import Engine

from audits.markup import SKELETON, plain_text

# Shorter runs, such as "for the next 5 sessions", are fair in an answer too.
RUN = 7
_TEMPLATE_SYNTAX = re.compile(r"\{%.*?%\}|\{\{.*?\}\}")
_WORD = re.compile(r"[^\W_]+")


@cache
def _wording() -> str:
    folders = (Path(folder) / "prompts" for folder in Engine.get_default().dirs)
    sources = (path.read_text("utf-8") for folder in folders for path in folder.glob("*.txt"))
    text = _TEMPLATE_SYNTAX.sub(" ", " ".join([plain_text(SKELETON), *sources]))
    return f" {' '.join(_WORD.findall(text.lower()))} "


@cache
def _runs() -> frozenset[tuple[str, ...]]:
    words = _wording().split()
    return frozenset(tuple(words[at : at + RUN]) for at in range(len(words)))


def echoed(text: str) -> str | None:
    """Return the words that a lower-case text has copied from a prompt."""
    words = _WORD.findall(text)
    if 1 < len(words) < RUN:
        return text if f" {' '.join(words)} " in _wording() else None
    runs = (tuple(words[at : at + RUN]) for at in range(len(words) - RUN + 1))
    return next((" ".join(run) for run in runs if run in _runs()), None)
