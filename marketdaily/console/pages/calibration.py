"""Whether stated confidence came true, and each version of the table behind it."""

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from council.calibration.record import TrackRecord
from council.models import CalibrationTable, Source, Summary
from marketdaily.console.blocks import Block, Cell, Chart, Series, Stat, Stats, Table
from marketdaily.console.wording import action_cell, interval, percent, points
from markets.gates import in_frame
from markets.terms import Action, Structure, Volatility

ACTION_TONES = {Action.BUY: "good", Action.HOLD: "info", Action.WAIT: "plain", Action.SELL: "bad"}


class SourceForm(forms.Form):
    """Offers the sources that have outcomes, the most real first."""

    def __init__(self, query: QueryDict) -> None:
        stored = set(Summary.objects.values_list("source", flat=True))
        self.offered = [each for each in reversed(Source) if each in stored] or [Source.LIVE]
        super().__init__({"source": query.get("source", self.offered[0])})
        self.fields["source"] = forms.ChoiceField(
            label=gettext_lazy("Outcomes from"),
            choices=[(each, each.label) for each in self.offered],
        )

    def chosen(self) -> Source:
        return Source(self.cleaned_data["source"]) if self.is_valid() else self.offered[0]


def blocks(source: Source, summary: Summary | None) -> list[Block]:
    versions = list(CalibrationTable.objects.filter(source=source).order_by("known_through", "pk"))
    if summary is None:
        empty = _("No call has been scored yet. A backtest runs once price history is in.")
        return [Table("versions", _("Calibration"), [], [], empty=empty)]
    record = summary.record
    return [
        _headline(source, record),
        _reliability(record),
        *_weeks(record),
        _base_rates(versions),
        *([_seats(record)] if record.seats else []),
        _versions(versions),
    ]


def _headline(source: Source, record: TrackRecord) -> Stats:
    period = f"{record.first_date} – {record.last_date}"
    stats = [
        Stat(
            _("Scored calls: %(source)s") % {"source": source.label},
            Cell(f"{record.scored:,}", detail=period),
        )
    ]
    if accuracy := record.accuracy:
        gap = _("%(gap).1f points") % {"gap": accuracy.gap * 100}
        rival = _("Base rate alone: %(score).4f") % {"score": accuracy.brier_base_rate}
        stats += [
            Stat(_("Calibration gap"), Cell(gap, detail=_("Between stated and realised"))),
            Stat(_("Brier score"), Cell(f"{accuracy.brier:.4f}", detail=rival)),
        ]
    if edge := record.edge:
        value = _("%(edge)+.1f points") % {"edge": edge.value * 100}
        span = f"{edge.low * 100:+.1f} – {edge.high * 100:+.1f}"
        detail = _("%(span)s: no edge shown") % {"span": span} if edge.low <= 0 else span
        stats.append(Stat(_("Council over the rule action"), Cell(value, detail=detail)))
    return Stats(stats)


def _reliability(record: TrackRecord) -> Chart:
    bins = record.reliability
    return Chart(
        "reliability",
        _("Reliability"),
        "line",
        _("Stated confidence"),
        [f"{each.stated:.0%} (n={each.calls})" for each in bins],
        [
            Series(_("Came true"), [points(each.realised.value) for each in bins], "info"),
            Series(_("Stated"), [points(each.stated) for each in bins], "warn", "guide"),
            Series(
                _("Interval, low"), [points(each.realised.low) for each in bins], "pale", "band"
            ),
            Series(
                _("Interval, high"), [points(each.realised.high) for each in bins], "pale", "band"
            ),
        ],
        unit="%",
        note=_("Calls by stated confidence. Honest figures keep the dashes inside the band."),
    )


def _weeks(record: TrackRecord) -> list[Chart]:
    labels = [str(monday) for monday in sorted(record.weeks)]
    weeks = [record.weeks[monday] for monday in sorted(record.weeks)]
    gaps = [Series(_("Calibration gap"), [points(week.gap) for week in weeks], "info")]
    briers = [
        Series(_("Stated"), [round(week.brier, 4) for week in weeks], "info"),
        Series(_("Base rate"), [round(week.brier_base_rate, 4) for week in weeks], "warn", "guide"),
    ]
    noisy = _("In points. One week's calls ride the same market, so single weeks are noisy.")
    return [
        Chart("gap", _("Gap by week"), "bars", _("Week"), labels, gaps, note=noisy),
        Chart(
            "brier",
            _("Brier score by week"),
            "line",
            _("Week"),
            labels,
            briers,
            note=_("Lower is better."),
        ),
    ]


def _base_rates(versions: list[CalibrationTable]) -> Chart:
    series = [
        Series(str(action.label), [points(each.rates.base[action]) for each in versions], tone)
        for action, tone in ACTION_TONES.items()
    ]
    return Chart(
        "base-rates",
        _("Base rates by version"),
        "line",
        _("Outcomes up to"),
        [str(each.known_through) for each in versions],
        series,
        unit="%",
        note=_("How often each action came true, as each version of the table had it."),
    )


def _seats(record: TrackRecord) -> Table:
    rows = [
        [
            each.seat,
            each.calls,
            interval(each.rate),
            percent(each.rule_rate),
            percent(each.hold_rate),
        ]
        for each in record.seats
    ]
    return Table(
        "seat-hits",
        _("Each seat against the baselines"),
        [_("Seat"), _("Scored leans"), _("Came true"), _("Rule action"), _("Always hold")],
        rows,
        note=_(
            "On the same instruments and days, with confidence intervals. Hold and wait are "
            "easier to get right, so a cautious seat scores higher."
        ),
    )


def _versions(versions: list[CalibrationTable]) -> Table:
    rows = [
        [
            Cell(f"v{each.pk}", link=reverse("admin:calibration_table", args=[each.pk])),
            each.known_through,
            each.outcomes,
            *(percent(each.rates.base[action]) for action in Action),
        ]
        for each in reversed(versions)
    ]
    columns = [_("Version"), _("Outcomes up to"), _("Outcomes"), *map(str, Action.labels)]
    return Table("versions", _("Versions of the table"), columns, rows, limit=20)


def version_blocks(table: CalibrationTable) -> list[Block]:
    rates = table.rates
    rows = [
        [
            action_cell(action),
            structure.label,
            *(percent(rates.cells[action][structure][each]) for each in Volatility),
        ]
        for action in Action
        for structure in Structure
        if in_frame(action, structure)
    ]
    volatilities = [_("%(level)s volatility") % {"level": each.label} for each in Volatility]
    bands = [_("Every seat"), _("Two thirds or more"), _("A third or more"), _("Under a third")]
    offsets = [
        [band, f"{each * 100:+.1f}"] for band, each in zip(bands, rates.offsets, strict=True)
    ]
    facts = {
        _("Outcomes from"): table.get_source_display(),
        _("Outcomes up to"): table.known_through,
        _("Outcomes"): f"{table.outcomes:,}",
        _("Prior"): f"v{table.prior_id}" if table.prior_id else "–",
    }
    return [
        Stats([Stat(label, Cell(str(value))) for label, value in facts.items()]),
        Table(
            "cells",
            _("Chance that a call is right"),
            [_("Call"), _("Structure"), *volatilities],
            rows,
            note=_("Before backing and the cap."),
        ),
        Table("backing", _("What backing adds"), [_("Backing"), _("Points")], offsets),
    ]
