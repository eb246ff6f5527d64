"""Counts over time, as stacked bars."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from marketdaily.console.blocks import Chart, Series, Tone
from marketdaily.console.scope import Scope
from markets.terms import Basis

Dated = Iterable[tuple[dt.date, Mapping[Any, float]]]

PALETTE = ["info", "amber", "teal", "violet", "bad", "good", "plain", "warn", "pale"]
BASIS_TONES = {
    Basis.FULL: "info",
    Basis.PARTIAL: "pale",
    Basis.SINGLE: "amber",
    Basis.RULES_ONLY: "bad",
    Basis.NO_DATA: "plain",
}


def dissent_names() -> dict[int, str]:
    return {0: _("0: all agree"), 1: _("1: leans differ"), 2: _("2: buy against sell")}


def stack(
    slug: str,
    title: str,
    scope: Scope,
    counts: Dated,
    parts: Mapping[Any, tuple[str, Tone]],
    **options: Any,
) -> Chart:
    """`parts` gives the label and tone of each key of the counts, from the bottom up."""
    bars: dict[str, Counter[Any]] = defaultdict(Counter)
    for date, each in counts:
        if each:
            bars[scope.step(date)].update(each)
    labels = sorted(bars)
    series = [
        Series(name, [round(bars[label][key], 6) for label in labels], tone)
        for key, (name, tone) in parts.items()
    ]
    return Chart(slug, title, "stack", scope.step_name, labels, series, **options)


def dissent_chart(scope: Scope, counts: Dated) -> Chart:
    names = dissent_names()
    parts = {0: (names[0], "info"), 1: (names[1], "pale"), 2: (names[2], "amber")}
    note = _("Verdicts of two seats or more. %(source)s.") % {"source": scope.origin.label}
    return stack("dissent", _("Dissent"), scope, counts, parts, note=note)


def basis_chart(scope: Scope, counts: Dated) -> Chart:
    bases = [Basis.FULL, Basis.PARTIAL, Basis.SINGLE, Basis.RULES_ONLY]
    parts = {basis.value: (str(basis.label), BASIS_TONES[basis]) for basis in bases}
    note = _("Verdicts by who answered. %(source)s.") % {"source": scope.origin.label}
    return stack("bases", _("Basis"), scope, counts, parts, note=note)
