"""Where each of a run's reports got to."""

from django.db.models import Case, Count, When
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from marketdaily.console.blocks import Block, Cell, Partial, Stat, Stats, Table
from marketdaily.console.rendering import paginate
from marketdaily.console.wording import moment
from markets import clock
from markets.models import Edition
from reports.models import Report

State = Report.State
TONES = {State.SENT: "good", State.FAILED: "bad", State.UNKNOWN: "bad", State.OUTBOX: "warn"}


def delivery(state: str) -> Cell:
    return Cell(State(state).label, tone=TONES.get(State(state), "plain"))


def blocks(request: HttpRequest, edition: Edition, preview: Partial) -> list[Block]:
    counts = dict(edition.reports.values_list("state").annotate(Count("pk")))
    # Mail in the outbox has reached nobody, so the count of what was sent is always there to see.
    shown = [state for state in State if state in counts or state == State.SENT]
    lost = {
        "failed": counts.get(State.FAILED, 0),
        "unknown": counts.get(State.UNKNOWN, 0),
        "out_of_date": edition.expires_at and edition.expires_at <= clock.now(),
    }
    needs_resending = lost["failed"] or lost["unknown"]
    return [
        Stats([Stat(state.label, Cell(f"{counts.get(state, 0):,}")) for state in shown]),
        *([Partial("admin/console/blocks/resend.html", lost)] if needs_resending else []),
        preview,
        _reports(request, edition),
    ]


def _reports(request: HttpRequest, edition: Edition) -> Table:
    lost_first = Case(When(state__in=[State.FAILED, State.UNKNOWN], then=0), default=1)
    wanted = ["edition", "state", "attempts", "sent_at", "error", "subscriber__email"]
    reports = edition.reports.select_related("subscriber").only(*wanted)
    page = paginate(request, reports.order_by(lost_first, "pk"))
    rows = [
        [
            Cell(
                each.subscriber.email, link=reverse("admin:reports_report_change", args=[each.pk])
            ),
            delivery(each.state),
            each.attempts,
            moment(each.sent_at),
            each.error,
        ]
        for each in page
    ]
    columns = [_("Subscriber"), _("State"), _("Attempts"), _("When"), _("Error")]
    return Table("reports", _("Reports"), columns, rows, page=page)
