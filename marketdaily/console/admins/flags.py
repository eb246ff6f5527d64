"""The queue of flags, and reviewing one."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from marketdaily.console import history
from marketdaily.console.admins.base import Evidence, summary
from marketdaily.console.blocks import Block, Cell, Partial, Table
from marketdaily.console.columns import Column, field, run_table, runs, urgency
from marketdaily.console.wording import moment
from markets import clock
from markets.models import Flag

LATEST_RUNS = 10


def open_count(request: HttpRequest) -> int:
    return Flag.objects.filter(reviewed_at=None).count()


class ReviewForm(forms.Form):
    note = forms.CharField(
        label=_("What did you find, and what did you do?"),
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )


class StateFilter(admin.SimpleListFilter):
    """Shows the open flags unless asked otherwise: the list is a queue."""

    title = _("State")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("reviewed", _("Reviewed"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        return iter([default | {"display": _("To review")}, *others])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Flag]) -> QuerySet[Flag]:
        return queryset.filter(reviewed_at__isnull=self.value() != "reviewed")


def _review(flag: Flag) -> Cell | None:
    who = f"{flag.reviewed_by}, {moment(flag.reviewed_at)}"
    return Cell(flag.note, detail=who) if flag.reviewed_at else None


class FlagAdmin(Evidence):
    columns = [
        field(_("Cause"), "message", wraps=True),
        Column(_("Urgency"), urgency, "urgent"),
        field(_("Runs"), "runs"),
        field(_("First seen"), "first_seen_at", moment),
        field(_("Last seen"), "last_seen_at", moment),
        Column(_("Review"), _review, "reviewed_at", wraps=True),
    ]
    list_filter = [StateFilter]
    list_before_template = "admin/console/flag_tabs.html"
    search_fields = ["message", "cause", "note"]
    page_template = "admin/console/flag.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Flag]:
        flags = Flag.objects.annotate(runs=Count("editions"))
        return flags.order_by("-reviewed_at", "-urgent", "-last_seen_at")

    def get_urls(self) -> list[URLPattern]:
        review = self.route("<int:pk>/review/", require_POST(self.review), "review")
        return [review, *super().get_urls()]

    def blocks(
        self, request: HttpRequest, row: Flag, form: ReviewForm | None = None
    ) -> list[Block]:
        editions = runs().filter(flags=row).order_by("-started_at")
        alerted = field(_("Alert sent"), "alerted_at", moment)
        review = {"form": form or ReviewForm(), "may_review": self.may_act(request)}
        return [
            summary([*self.columns[1:-1], alerted], row),
            Partial("admin/console/blocks/review.html", review),
            run_table(_("Latest runs that it hit"), editions[:LATEST_RUNS]),
            _earlier_reviews(row),
            history.history_table(row),
        ]

    @transaction.atomic
    def review(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        flag, form = self.find(request, pk, to_act=True), ReviewForm(request.POST)
        if not form.is_valid():
            return self.show(request, flag, self.blocks(request, flag, form))
        note = form.cleaned_data["note"]
        still_open = Flag.objects.filter(pk=pk, reviewed_at=None)
        if still_open.update(reviewed_at=clock.now(), reviewed_by=str(request.user), note=note):
            history.record(request, flag, _("Reviewed: %(note)s") % {"note": note})
            messages.success(request, _("The flag is marked as reviewed."))
            return redirect("admin:markets_flag_changelist")
        history.record(request, flag, _("Noted after the review: %(note)s") % {"note": note})
        messages.warning(request, _("It had been reviewed already. Your note is in its history."))
        return redirect("admin:markets_flag_change", pk)


def _earlier_reviews(flag: Flag) -> Table:
    same = Flag.objects.filter(cause=flag.cause, reviewed_at__isnull=False).exclude(pk=flag.pk)
    rows = [
        [
            Cell(each.note, link=reverse("admin:markets_flag_change", args=[each.pk])),
            each.reviewed_by,
            moment(each.reviewed_at),
        ]
        for each in same.order_by("-reviewed_at")
    ]
    title, columns = _("Other reviews of this cause"), [_("Note"), _("By"), _("When")]
    return Table("reviews", title, columns, rows, empty=_("There are none."), limit=5)
