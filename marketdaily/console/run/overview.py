"""A run at a glance: its flags, its stages against the deadline, and what it used."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Count, F, Q, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from audits.graders.scores import Absence, Axis, Graded
from audits.models import DepthReading, Panel
from council.terms import Outcome, Role
from marketdaily.console.blocks import Block, Cell, Partial, Stat, Stats, Table
from marketdaily.console.columns import urgency
from marketdaily.console.pages.quality import graders_state
from marketdaily.console.wording import dollars, duration, moment, panel_cell
from markets import clock
from markets.models import Edition, Stage


@dataclass(frozen=True)
class Span:
    """A stage's bar. Its place and width are in percent of the axis."""

    name: str
    left: str
    width: str
    took: str
    tone: str


def blocks(edition: Edition) -> list[Block]:
    return [_flags(edition), timeline(edition), *_grades(edition), _depth(edition), _usage(edition)]


def timeline(edition: Edition) -> Partial:
    stages = list(edition.stages.order_by("started_at", "pk"))
    now = edition.finished_at or clock.now()
    start = min([edition.started_at, edition.send_at, *(stage.started_at for stage in stages)])
    end = max([edition.send_at, *(stage.finished_at or now for stage in stages)])

    def share(span: dt.timedelta) -> str:
        return f"{span / max(end - start, dt.timedelta(seconds=1)):.2%}"

    def bar(stage: Stage) -> Span:
        ended = stage.finished_at or max(now, stage.started_at)
        took = duration(ended - stage.started_at) if stage.finished_at else _("Not finished")
        # Delivery begins at the deadline; every other stage must be over by then.
        is_late = ended > edition.send_at and stage.name != Stage.Name.DELIVERY
        tone = "bad" if is_late else "info" if stage.finished_at else "warn"
        left, width = share(stage.started_at - start), share(ended - stage.started_at)
        return Span(stage.get_name_display(), left, width, took, tone)

    data = {
        "spans": [bar(stage) for stage in stages],
        "deadline": share(edition.send_at - start),
        "due": moment(edition.send_at),
        "ends": [f"{timezone.localtime(each):%H:%M:%S}" for each in (start, end)],
    }
    return Partial("admin/console/blocks/timeline.html", data)


def _flags(edition: Edition) -> Table:
    rows = [
        [
            Cell(seen.message, link=reverse("admin:markets_flag_change", args=[seen.flag_id])),
            urgency(seen.flag),
        ]
        for seen in edition.sightings.select_related("flag").order_by("-flag__urgent", "pk")
    ]
    return Table("flags", _("Flags"), [_("Cause"), _("Urgency")], rows, empty=_("There are none."))


def _grades(edition: Edition) -> list[Block]:
    panel = Panel.objects.filter(edition=edition).prefetch_related("grades").first()
    if panel is None:
        empty = _("This run was not graded. Graders: %(state)s.") % {"state": graders_state()}
        return [Table("grades", _("Graders"), [], [], empty=empty)]
    rows, remarks = [], []
    for grade in sorted(panel.grades.all(), key=lambda each: each.grader):
        result = grade.result
        name = Cell(grade.grader, detail=grade.model)
        if isinstance(result, Graded):
            scores = [result.scores.mean, *(getattr(result.scores, axis) for axis in Axis)]
        else:
            scores = [Cell(Absence(result.absence).label, tone="absent"), *[None] * len(Axis)]
        rows.append([name, *scores])
        remarks.append([grade.grader, moment(grade.at), dollars(grade.cost), grade.remark])
    sample = ", ".join(f"{symbol} ({language})" for symbol, language in panel.sample)
    return [
        Stats([Stat(_("Graders"), panel_cell(panel.result))], compact=True),
        Table(
            "grades", _("Each grader's own scores"), [_("Grader"), _("Mean"), *Axis.labels], rows
        ),
        Table(
            "remarks",
            _("Graders' remarks"),
            [_("Grader"), _("When"), _("Cost"), _("Remark")],
            remarks,
            note=_("Cards read: %(cards)s") % {"cards": sample},
        ),
    ]


def _depth(edition: Edition) -> Table:
    tones = {DepthReading.State.GOOD: "good", DepthReading.State.FEW: "plain"}

    def against(value: float, baseline: float | None) -> Cell:
        usual = "" if baseline is None else _("Baseline %(value)g") % {"value": baseline}
        return Cell(f"{value:g}", detail=usual)

    rows = [
        [
            each.get_language_display(),
            Cell(each.get_state_display(), tone=tones.get(DepthReading.State(each.state), "bad")),
            against(each.median_length, each.baseline_length),
            against(each.median_facts, each.baseline_facts),
        ]
        for each in edition.depth_readings.order_by("language")
    ]
    columns = [_("Language"), _("State"), _("Characters in a reason"), _("Facts cited in a reason")]
    return Table("depth", _("Depth of reasoning"), columns, rows)


def _usage(edition: Edition) -> Table:
    used = edition.model_calls.values_list("role", "vendor", "model").annotate(
        calls=Count("pk"),
        failed=Count("pk", ~Q(outcome=Outcome.OK)),
        tokens=Sum(F("tokens_in") + F("tokens_out")),
        usd=Sum("cost"),
    )
    in_order = sorted(used, key=lambda row: (Role.values.index(row[0]), *row[1:3]))
    rows = [
        [Role(role).label, vendor, model, calls, failed, f"{tokens:,}", dollars(cost)]
        for role, vendor, model, calls, failed, tokens, cost in in_order
    ]
    columns = [
        _("Role"),
        _("Vendor"),
        _("Model"),
        _("Requests"),
        _("Failed"),
        _("Tokens"),
        _("Cost"),
    ]
    return Table("usage", _("Model requests"), columns, rows, empty=_("No model was asked."))
