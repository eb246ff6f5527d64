"""Depth against its baseline, and the graders' scores."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _

from audits.depth import MIN_LENGTH
from audits.graders import roster
from audits.graders.panels import results_of
from audits.graders.scores import HIGHEST, LOWEST, Axis, FullPanel, Graded, PartialPanel
from audits.graders.trends import Line, lines
from audits.models import DepthReading
from marketdaily.console.blocks import Block, Cell, Chart, Series, Stat, Stats, Table
from marketdaily.console.pages.stacks import PALETTE
from marketdaily.console.rendering import paginate
from marketdaily.console.scope import Scope
from marketdaily.console.wording import dollars, edition_link
from markets.models import Edition
from markets.terms import Language

Results = dict[Edition, FullPanel | PartialPanel]
# A `DepthReading`'s values: a year has a thousand, and they are only drawn.
Reading = Mapping[str, Any]


def blocks(request: HttpRequest, scope: Scope) -> list[Block]:
    editions = {each.pk: each for each in scope.editions().defer("context").order_by("send_at")}
    readings = DepthReading.objects.filter(edition__in=scope.editions())
    found = results_of(scope.editions())
    results = {edition: found[pk] for pk, edition in editions.items() if pk in found}
    by_language: dict[str, dict[int, Reading]] = defaultdict(dict)
    for reading in readings.exclude(state=DepthReading.State.FEW).values():
        by_language[reading["language"]][reading["edition_id"]] = reading
    return [
        *(
            chart
            for language in Language
            for chart in _depth(language, editions.values(), by_language[language])
        ),
        _status(),
        _scores(results),
        _axes(results),
        _panels(request, results),
    ]


def graders_state() -> Cell:
    if roster.are_on():
        return Cell(_("On"), detail=", ".join(grader.name for grader in roster.graders()))
    missing = "GRADERS" if roster.api_key() else "ANTHROPIC_API_KEY"
    return Cell(_("Off"), detail=_("%(setting)s is not set") % {"setting": missing})


def _labels(editions: Iterable[Edition]) -> list[str]:
    return [f"{edition.date} {edition.market.upper()}" for edition in editions]


def _depth(
    language: Language, editions: Iterable[Edition], readings: dict[int, Reading]
) -> list[Chart]:
    measured = [edition for edition in editions if edition.pk in readings]
    runs = [readings[edition.pk] for edition in measured]
    is_bad = [run["state"] != DepthReading.State.GOOD for run in runs]

    def chart(slug: str, title: str, measure: str, *extra: Series) -> Chart:
        values = [run[f"median_{measure}"] for run in runs]
        flagged = [value if bad else None for value, bad in zip(values, is_bad, strict=True)]
        series = [
            Series(_("Median"), values, "info"),
            Series(
                _("Baseline"),
                [run[f"baseline_{measure}"] for run in runs],
                "plain",
                "guide",
            ),
            Series(_("Flagged"), flagged, "bad", "marks"),
            *extra,
        ]
        name, labels = f"{title} · {language.label}", _labels(measured)
        return Chart(
            f"{slug}-{language}", name, "line", _("Edition"), labels, series, bounds={"min": 0}
        )

    floor = Series(_("Collapse"), [MIN_LENGTH[language]] * len(runs), "bad", "guide")
    return [
        chart("length", _("Characters in a reason"), "length", floor),
        chart("facts", _("Facts cited in a reason"), "facts"),
    ]


def _status() -> Stats:
    caps = [
        Stat(
            grader.name,
            Cell(grader.model, detail=_("At most %(cap)s a call") % {"cap": dollars(grader.cap)}),
        )
        for grader in (roster.graders() if roster.are_on() else [])
    ]
    return Stats([Stat(_("Graders"), graders_state()), *caps])


def _line_name(line: Line) -> str:
    if line.kind == "consensus":
        return _("Consensus: %(models)s") % {"models": " + ".join(m for _n, m in line.graders)}
    name = "{} ({})".format(*line.graders[0])
    return name if line.kind == "member" else _("%(grader)s, in a partial panel") % {"grader": name}


def _scores(results: Results) -> Chart:
    series = []
    tones = cycle(tone for tone in PALETTE if tone != "bad")
    styles: dict[str, Literal["solid", "guide", "marks"]]
    styles = {"consensus": "solid", "member": "guide", "alone": "marks"}
    for line, scores in lines(results).items():
        values = [float(scores[each]) if each in scores else None for each in results]
        tone = "bad" if line.kind == "alone" else next(tones)
        series.append(Series(_line_name(line), values, tone, styles[line.kind]))
    return Chart(
        "scores",
        _("Graders' scores"),
        "line",
        _("Edition"),
        _labels(results),
        series,
        bounds={"min": LOWEST, "max": HIGHEST},
        note=_(
            "The mean of seven axes. Scores from a partial panel are crosses, and join no line."
        ),
        empty=_("No edition in this period was graded."),
        half=False,
    )


def _axes(results: Results) -> Table:
    """Compare graders only on the editions that the latest full panel's models all graded."""
    full = [each for each in results.values() if isinstance(each, FullPanel)]
    members = [{(grade.grader, grade.model): grade for grade in each.grades} for each in full]
    alike = [each for each in members if each.keys() == members[-1].keys()]
    graders = sorted(alike[-1]) if alike else []

    def mean(grades: Sequence[Graded], axis: Axis) -> str:
        return f"{sum(getattr(each.scores, axis) for each in grades) / len(grades):.2f}"

    rows = [
        [axis.label, *(mean([each[grader] for each in alike], axis) for grader in graders)]
        for axis in (Axis if alike else [])
    ]
    note = _("Means over the full panels of these same models: %(count)d.") % {"count": len(alike)}
    columns = [_("Axis"), *(name for name, _model in graders)]
    return Table("axes", _("Scores by axis"), columns, rows, note=note if alike else "")


def _panels(request: HttpRequest, results: Results) -> Table:
    names = sorted({grade.grader for each in results.values() for grade in each.grades})
    rows = []
    page = paginate(request, list(reversed(results.items())), 15)
    for edition, result in page:
        own = {
            each.grader: Cell(str(each.scores.mean), detail=each.model) for each in result.grades
        }
        if isinstance(result, FullPanel):
            panel, consensus = Cell(_("Full panel"), tone="good"), result.consensus
        else:
            panel, consensus = Cell(result.label, tone="warn", detail=result.why), None
        rows.append([edition_link(edition), panel, consensus, *map(own.get, names)])
    columns = [_("Edition"), _("Panel"), _("Consensus"), *names]
    return Table("panels", _("Graded editions"), columns, rows, page=page)
