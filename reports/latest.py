"""The latest word on each instrument, for the holdings page."""

import datetime as dt
from collections.abc import Collection
from typing import Any, NamedTuple

from markets.models import Edition
from markets.terms import Action
from reports.composing.loading import WITH_CARDS
from reports.labels import basis_label, caution
from reports.models import Card

# About six sessions of each market. A call looks five sessions ahead.
EDITIONS = 12


class Word(NamedTuple):
    """A card's call, or the lack of one, with what it rests on."""

    edition: Edition
    action: Action | None
    label: str
    caution: str

    @property
    def date(self) -> dt.date:
        return self.edition.date


def latest_words(instrument_ids: Collection[int], language: str) -> dict[int, Word]:
    """Return each instrument's most recent call, or its most recent card if it has none."""
    published = Edition.objects.filter(state__in=WITH_CARDS).exclude(mode=Edition.Mode.PREVIEW)
    recent = published.defer("context", "roster").order_by("-date", "mode")[:EDITIONS]
    editions = {edition.pk: edition for edition in recent}
    rows = Card.objects.filter(sheet__edition__in=editions, sheet__instrument__in=instrument_ids)
    rows = rows.order_by("-sheet__edition__date", "sheet__edition__mode")
    cards = rows.values_list(
        "sheet__instrument",
        "sheet__edition",
        "language",
        "action",
        "basis",
        "sheet__verdict__answered",
        "sheet__verdict__roster_size",
        "sheet__verdict__dissent",
    )
    # The audit may have withheld a call in one language, so the reader's own card decides.
    shown: dict[tuple[int, int], list[Any]] = {}
    for instrument, edition, written_in, *card in cards:
        if written_in == language or (instrument, edition) not in shown:
            shown[instrument, edition] = card

    words: dict[int, Word] = {}
    for (instrument, edition), (action, basis, answered, roster_size, dissent) in shown.items():
        if instrument not in words or (action and not words[instrument].action):
            words[instrument] = Word(
                editions[edition],
                Action(action) if action else None,
                basis_label(basis, answered=answered, roster_size=roster_size),
                caution(dissent) if action else "",
            )
    return words
