"""The list of runs, a run's four pages, and what an admin can do to one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from kombu.exceptions import OperationalError

from marketdaily.console import history
from marketdaily.console.admins.base import Evidence, summary, switch, titled
from marketdaily.console.blocks import Block, Partial
from marketdaily.console.columns import RUN_COLUMNS, runs
from marketdaily.console.run import deliveries, findings, grid, overview
from marketdaily.console.views import require
from marketdaily.console.wording import edition_name, origin
from markets.models import Edition
from portfolios.models import Subscriber
from reports.delivery.resending import OutOfDateError, resend
from reports.editions.claims import UNFINISHED

TABS = {
    "change": _("Overview"),
    "seats": _("Seats"),
    "findings": _("Findings"),
    "deliveries": _("Deliveries"),
}


class PreviewForm(forms.Form):
    subscriber = forms.EmailField(label=_("Subscriber's address"))

    def clean_subscriber(self) -> Subscriber:
        found = Subscriber.objects.filter(email=self.cleaned_data["subscriber"].lower()).first()
        if found is None:
            raise forms.ValidationError(_("No subscriber has that address."))
        return found


class RunAdmin(Evidence):
    columns = RUN_COLUMNS
    list_filter = [
        titled("market", _("Market")),
        titled("mode", _("Mode")),
        switch("simulated", _("Simulated")),
        titled("state", _("State")),
    ]
    search_fields = ["date"]
    search_help_text = _("Date, such as 2026-08")
    ordering = ["-started_at"]
    page_template = "admin/console/run.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edition]:
        return runs()

    def get_urls(self) -> list[URLPattern]:
        pages = [self.seats, self.findings, self.deliveries]
        actions = [self.resume, self.resend, self.preview]
        views = {each.__name__: each for each in pages}
        views |= {each.__name__: require_POST(each) for each in actions}
        routes = [self.route(f"<int:pk>/{name}/", view, name) for name, view in views.items()]
        return [*routes, *super().get_urls()]

    def title(self, row: Edition) -> str:
        return f"{edition_name(row)} · {origin(row)}"

    def show(
        self, request: HttpRequest, row: Edition, blocks: Any, tab: str = "change", **context: Any
    ) -> HttpResponseBase:
        tabs = [
            (f"admin:markets_edition_{name}", label, name == tab) for name, label in TABS.items()
        ]
        subject = f"{row.market}-{row.date}-{'simulated' if row.simulated else row.mode}"
        can_resume = row.state in UNFINISHED and self.may_act(request)
        context |= {"tabs": tabs, "subject": subject, "can_resume": can_resume}
        return super().show(request, row, blocks, **context)

    def blocks(self, request: HttpRequest, row: Edition) -> list[Block]:
        return [summary(RUN_COLUMNS[1:-1], row), *overview.blocks(row), history.history_table(row)]

    def seats(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        edition, form = self.find(request, pk), grid.GridForm(request.GET)
        return self.show(
            request, edition, [grid.table(request, edition, form)], "seats", filters=form
        )

    def findings(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        edition = self.find(request, pk)
        return self.show(request, edition, findings.blocks(request, edition), "findings")

    def deliveries(
        self, request: HttpRequest, pk: int, form: PreviewForm | None = None
    ) -> HttpResponseBase:
        require(request, "reports.view_report")
        edition = self.find(request, pk)
        preview = Partial("admin/console/blocks/preview.html", {"form": form or PreviewForm()})
        return self.show(
            request, edition, deliveries.blocks(request, edition, preview), "deliveries"
        )

    def preview(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        # Imported here, as in `_wake`, to keep the pipeline out of every command's start-up.
        from reports.composing import Composer

        require(request, "reports.view_report")
        edition, form = self.find(request, pk), PreviewForm(request.POST)
        if not form.is_valid():
            return self.deliveries(request, pk, form)
        subscriber = form.cleaned_data["subscriber"]
        mail = Composer(edition).preview(subscriber)
        history.record(
            request, edition, _("Previewed as subscriber #%(id)d.") % {"id": subscriber.pk}
        )
        note = _("A preview for %(address)s, with today's holdings. Nothing was sent or stored.")
        shown = {"mail": mail, "note": note % {"address": subscriber.email}}
        blocks = [
            Partial("admin/console/blocks/preview.html", {"form": form}),
            Partial("admin/console/blocks/mail.html", shown),
        ]
        return self.show(request, edition, blocks, "deliveries")

    def resume(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        edition = self.find(request, pk, to_act=True)
        if edition.state in UNFINISHED:
            history.record(request, edition, _("Resumed the run."))
            _wake(request, edition, _("A worker has been asked to take the run up."))
        else:
            messages.warning(request, _("The run has ended, so there is nothing to resume."))
        return redirect("admin:markets_edition_change", pk)

    def resend(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        edition, unknown = self.find(request, pk, to_act=True), "include_unknown" in request.POST
        try:
            with transaction.atomic():
                count = resend(edition, include_unknown=unknown)
                done = _("Reports queued to be sent again: %(count)d.") % {"count": count}
                if count:
                    risk = _("Those of unknown outcome are included.") if unknown else ""
                    history.record(request, edition, f"{done} {risk}".strip())
        except OutOfDateError:
            messages.error(request, _("This edition is out of date, so nothing was sent again."))
        else:
            if count:
                _wake(request, edition, done)
            else:
                messages.warning(request, _("No report has failed."))
        return redirect("admin:markets_edition_deliveries", pk)


def _wake(request: HttpRequest, edition: Edition, success: Any) -> None:
    from reports.editions.running import resume

    try:
        resume(edition)
    except OperationalError:
        messages.error(request, _("The task queue cannot be reached. Run doctor to see why."))
    else:
        messages.success(request, success)
