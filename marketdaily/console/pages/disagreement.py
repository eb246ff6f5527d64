"""How often the seats disagree, about what, and whether it matters."""

from collections import Counter

from django.db.models import Count, Q
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from council.models import Source, Summary, Verdict
from marketdaily.console.blocks import Block, Cell, Table
from marketdaily.console.pages.stacks import basis_chart, dissent_chart, dissent_names
from marketdaily.console.scope import Origin, Scope
from marketdaily.console.wording import action_cell, edition_link, interval, percent
from markets.models import Instrument
from markets.terms import Basis

# Counted from the verdicts themselves, so the window is short.
CONTESTED_DAYS = 30
CONTESTED_ROWS = 10
SCORED_AS = {Origin.LIVE: Source.LIVE, Origin.SIMULATED: Source.SIMULATED}


def blocks(scope: Scope) -> list[Block]:
    if scope.instrument:
        return _of_instrument(scope, scope.instrument)
    return [
        dissent_chart(scope, [(date, counts.dissent) for date, counts in scope.rollups]),
        basis_chart(scope, [(date, counts.bases) for date, counts in scope.rollups]),
        _contested(scope),
        _split_calls(scope),
        _pairs(scope),
    ]


def _of_instrument(scope: Scope, instrument: Instrument) -> list[Block]:
    found = Verdict.objects.filter(
        sheet__instrument=instrument, sheet__edition__in=scope.editions()
    )
    found = found.select_related("sheet__edition").defer("sheet__data", "sheet__edition__context")
    dated = [(each.sheet.edition.date, each) for each in found.order_by("-sheet__edition__date")]
    rows = [
        [
            edition_link(each.sheet.edition),
            action_cell(each.action),
            each.dissent,
            f"{each.answered} / {each.roster_size}",
            Basis(each.basis).label,
        ]
        for _date, each in dated
    ]
    columns = [_("Edition"), _("Verdict"), _("Dissent"), _("Seats that answered"), _("Basis")]
    councils = [(date, {each.dissent: 1}) for date, each in dated if each.dissent is not None]
    return [
        dissent_chart(scope, councils),
        basis_chart(scope, [(date, {each.basis: 1}) for date, each in dated]),
        Table("verdicts", str(instrument), columns, rows),
    ]


def _contested(scope: Scope) -> Table:
    councils = Verdict.objects.filter(
        sheet__edition__in=scope.editions(CONTESTED_DAYS), dissent__isnull=False
    )
    counted = (
        councils.values_list("sheet__instrument")
        .annotate(
            split=Count("pk", Q(dissent=2)), differ=Count("pk", Q(dissent=1)), all=Count("pk")
        )
        .order_by("-split", "-differ", "sheet__instrument")
    )
    top = [row for row in counted[:CONTESTED_ROWS] if row[1] or row[2]]
    instruments = Instrument.objects.in_bulk([row[0] for row in top])
    rows = [[_link(scope, instruments[pk]), *counts] for pk, *counts in top]
    return Table(
        "contested",
        _("Most contested instruments"),
        [_("Instrument"), _("Dissent 2"), _("Dissent 1"), _("Verdicts")],
        rows,
        note=_("In the last 30 days."),
        half=True,
    )


def _link(scope: Scope, instrument: Instrument) -> Cell:
    query = urlencode(
        {"source": scope.origin, "days": str(scope.days), "instrument": instrument.symbol}
    )
    return Cell(str(instrument), link=f"{reverse('admin:disagreement')}?{query}")


def _split_calls(scope: Scope) -> Table:
    summary = Summary.objects.filter(source=SCORED_AS.get(scope.origin, "")).first()
    scores = summary.record.by_dissent if summary else {}
    rows = [
        [dissent_names()[level], score.calls, interval(score.rate), percent(score.stated)]
        for level, score in sorted(scores.items())
    ]
    answer = _("So far the intervals do not tell them apart.")
    if 0 in scores and 2 in scores:
        if scores[2].rate.high < scores[0].rate.low:
            answer = _("Yes: split calls were right less often than unanimous ones.")
        elif scores[2].rate.low > scores[0].rate.high:
            answer = _("No: split calls were right more often than unanimous ones.")
    caveat = _(
        "All scored calls of both markets, with confidence intervals. Some actions are easier "
        "to get right, so compare each rate with the confidence that was stated."
    )
    return Table(
        "split-calls",
        _("Do split calls do worse?"),
        [_("Dissent"), _("Scored calls"), _("Came true"), _("Stated")],
        rows,
        note=f"{answer} {caveat}" if rows else "",
        empty=_("No call has been scored. Replays never are."),
        half=True,
    )


def _pairs(scope: Scope) -> Table:
    agreed: Counter[tuple[str, str]] = Counter()
    met: Counter[tuple[str, str]] = Counter()
    for _date, counts in scope.rollups:
        for one, other, same, both in counts.pairs:
            agreed[one, other] += same
            met[one, other] += both
    seats = sorted({seat for pair in met for seat in pair})

    def cell(one: str, other: str) -> Cell | None:
        pair = min(one, other), max(one, other)
        if not met[pair]:
            return None
        share = agreed[pair] / met[pair]
        tone = "info" if share >= 0.75 else "warn" if share < 0.5 else ""
        return Cell(f"{share:.0%}", tone=tone)

    return Table(
        "pairs",
        _("How often two seats agree"),
        [_("Seat"), *seats],
        [[one, *(cell(one, other) for other in seats)] for one in seats],
        note=_(
            "Same lean, where both answered. Blue is three times in four or more; "
            "amber is under half."
        ),
    )
