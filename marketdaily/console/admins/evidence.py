"""Reports, findings and the admin's own history: looked up, never changed."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from unfold.paginator import InfinitePaginator

from audits.models import Finding
from marketdaily.console.admins.base import Evidence, summary, switch, titled
from marketdaily.console.blocks import Block, Partial
from marketdaily.console.columns import Column, field
from marketdaily.console.run.deliveries import delivery
from marketdaily.console.run.findings import compare, severity, with_instrument
from marketdaily.console.wording import edition_link, moment
from portfolios.models import Subscriber
from reports.models import Report
from reports.storage import unpack


class Ledger(Evidence):
    """A table of millions of rows, which is neither counted nor sorted but by age."""

    paginator = InfinitePaginator
    ordering = ["-pk"]
    sortable_by = ()
    show_full_result_count = False


class ReportAdmin(Ledger):
    columns = [
        field(_("Subscriber"), "subscriber.email"),
        field(_("Edition"), "edition", edition_link),
        field(_("State"), "state", delivery),
        field(_("When"), "sent_at", moment),
        field(_("Attempts"), "attempts"),
        field(_("Error"), "error", wraps=True),
    ]
    list_filter = [titled("state", _("State"))]
    search_fields = ["subscriber__email"]
    search_help_text = _("Subscriber's address")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        # Fetched apart, because a join makes the database sort the whole table.
        return Report.objects.prefetch_related("subscriber", "edition").defer("body", "symbols")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Report], search_term: str
    ) -> tuple[QuerySet[Report], bool]:
        if not search_term:
            return queryset, False
        readers = Subscriber.objects.filter(email__startswith=search_term.strip().lower())
        return queryset.filter(subscriber__in=readers), False

    def blocks(self, request: HttpRequest, row: Report) -> list[Block]:
        if not row.body:
            return super().blocks(request, row)
        mail = Partial("admin/console/blocks/mail.html", {"mail": unpack(row)})
        return [summary(self.columns, row), mail]


def _subject(finding: Finding) -> object:
    if finding.sheet:
        return finding.sheet.instrument
    return finding.subscriber_id and _("Report of subscriber #%(id)d") % {
        "id": finding.subscriber_id
    }


class FindingAdmin(Ledger):
    columns = [
        field(_("Check or repair"), "name"),
        Column(_("Severity"), lambda row: severity(row.severity, row.shadow)),
        field(_("Edition"), "edition", edition_link),
        Column(_("About"), _subject),
        field(_("Detail"), "detail", wraps=True),
    ]
    list_filter = [titled("severity", _("Severity")), switch("shadow", _("In shadow"))]
    search_fields = ["name"]
    search_help_text = _("Check or repair")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Finding]:
        return with_instrument(Finding.objects.prefetch_related("edition"))

    def blocks(self, request: HttpRequest, row: Finding) -> list[Block]:
        if row.sheet is None:
            return super().blocks(request, row)
        draft: dict[str, Any] = {"title": _("Draft"), "comparisons": compare([row])}
        return [summary(self.columns[:-1], row), Partial("admin/console/blocks/drafts.html", draft)]


class HistoryAdmin(Ledger):
    columns = [
        field(_("When"), "action_time", moment),
        field(_("By"), "user.email"),
        Column(_("What was done"), LogEntry.get_change_message, wraps=True),
        field(_("Type"), "content_type", lambda kind: kind and capfirst(kind.name)),
        field(_("About"), "object_repr", wraps=True),
    ]
    list_select_related = ["user", "content_type"]
