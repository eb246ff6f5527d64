"""Who turns up, who is shut out, and what it all uses and costs."""

import datetime as dt
from collections import Counter, defaultdict
from itertools import cycle

from django.db.models import Count, F, Q, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from council.models import Breaker, ModelCall
from council.quota.ledger import gauges
from council.roster import RosterError
from council.terms import Absence
from marketdaily.console.blocks import Block, Cell, Chart, Partial, Table
from marketdaily.console.pages.stacks import PALETTE, stack
from marketdaily.console.scope import Scope
from marketdaily.console.wording import counted, dollars, moment, percent
from markets import clock
from markets.models import Edition

SPENDING_DAYS = 30
PAST_BREAKERS = 200


def blocks(scope: Scope) -> list[Block]:
    in_force = Breaker.objects.open().order_by("vendor", "model")
    chart, table = _spending(scope)
    return [
        Partial("admin/console/blocks/breakers.html", {"breakers": list(in_force)}),
        _absences(scope),
        chart,
        _attendance(scope),
        _quotas(),
        table,
        _past_breakers(scope),
    ]


def _absences(scope: Scope) -> Chart:
    missed = [
        (
            date,
            {
                seat: sum(each.values()) - each.get("", 0)
                for seat, each in counts.attendance.items()
            },
        )
        for date, counts in scope.rollups
    ]
    seats = sorted({seat for _date, counts in missed for seat, count in counts.items() if count})
    return stack(
        "absences",
        _("Missing answers"),
        scope,
        missed,
        {seat: (seat, tone) for seat, tone in zip(seats, cycle(PALETTE), strict=False)},
        note=_("Instruments that a seat gave no opinion on."),
        empty=_("No answer is missing in this period."),
    )


def _attendance(scope: Scope) -> Table:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for _date, counts in scope.rollups:
        for seat, each in counts.attendance.items():
            for absence, count in each.items():
                totals[seat][absence] += count
    rows = []
    for seat, each in sorted(totals.items()):
        share = each[""] / each.total()
        tone = "good" if share >= 0.95 else "warn" if share >= 0.5 else "bad"
        attendance = Cell(str(percent(share)), tone=tone)
        rows.append([seat, attendance, each[""], each.total(), counted(each, Absence)])
    columns = [
        _("Seat"),
        _("Attendance"),
        _("Opinions"),
        _("Instruments"),
        _("Reasons for absence"),
    ]
    return Table("attendance", _("Attendance"), columns, rows)


def _quotas() -> Table:
    title = _("Use against daily limits")
    try:
        found = gauges()
    except RosterError as error:
        return Table("quotas", title, [], [], empty=str(error))
    units = {"requests": _("requests"), "tokens": _("tokens"), "neurons": _("neurons")}
    rows = []
    for gauge in sorted(found, key=lambda each: -each.used / (each.limit or 1)):
        share = gauge.used / gauge.limit if gauge.limit else 1
        tone = "bad" if share >= 1 else "warn" if share >= 0.8 else "good"
        if gauge.unit in units:
            use = f"{gauge.used:,.0f} / {gauge.limit:,.0f} {units[gauge.unit]}"
        else:
            use = f"{dollars(gauge.used)} / {dollars(gauge.limit)}"
        bucket = gauge.model or _("Whole account")
        rows.append([gauge.vendor, bucket, Cell(f"{share:.0%}", tone=tone), use])
    columns = [_("Vendor"), _("Model"), _("Used"), _("Of the limit")]
    return Table("quotas", title, columns, rows, note=_("Now, in each vendor's own day."))


def _spending(scope: Scope) -> tuple[Chart, Table]:
    """A replay and a preview cost real money too, so all real runs count together."""
    since = clock.now() - dt.timedelta(days=SPENDING_DAYS)
    runs = Edition.objects.filter(started_at__gt=since, simulated=scope.simulated)
    days = {pk: timezone.localdate(at) for pk, at in runs.values_list("pk", "started_at")}
    calls = ModelCall.objects.filter(edition__in=runs).values_list("edition", "vendor")
    used = calls.annotate(
        Count("pk"), tokens=Sum(F("tokens_in") + F("tokens_out")), usd=Sum("cost")
    )
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    costs = []
    for run, vendor, count, tokens, cost in used:
        totals[vendor].update(calls=count, tokens=tokens, cost=cost)
        costs.append((days[run], {vendor: float(cost)}))
    paid = sorted(vendor for vendor, total in totals.items() if total["cost"])
    parts = {vendor: (vendor, tone) for vendor, tone in zip(paid, cycle(PALETTE), strict=False)}
    note = (
        _("Simulated runs of the last 30 days. Nothing was really paid.")
        if scope.simulated
        else _("Every real run of the last 30 days, with its graders, at the configured prices.")
    )
    rows = [
        [vendor, f"{total['calls']:,}", f"{total['tokens']:,}", dollars(total["cost"])]
        for vendor, total in sorted(totals.items())
    ]
    columns = [_("Vendor"), _("Requests"), _("Tokens"), _("Cost")]
    empty = _("Nothing was spent.")
    return (
        stack(
            "spending", _("Spending, in US dollars"), scope, costs, parts, note=note, empty=empty
        ),
        Table("vendors", _("Use by vendor"), columns, rows, note=note),
    )


def _past_breakers(scope: Scope) -> Table:
    found = Breaker.objects.filter(Q(edition__in=scope.editions()) | Q(edition=None))
    rows = [
        [
            Cell(each.model, detail=each.vendor),
            each.get_absence_display(),
            moment(each.opened_at),
            moment(each.until) or _("For one edition"),
            moment(each.reset_at),
        ]
        for each in found.order_by("-opened_at")[:PAST_BREAKERS]
    ]
    columns = [_("Model"), _("Cause"), _("Opened"), _("Until"), _("Reset at")]
    return Table("breakers", _("Latest breakers"), columns, rows, limit=10)
