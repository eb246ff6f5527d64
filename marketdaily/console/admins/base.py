"""What the console's lists share: columns, translated labels, export and history."""

import json
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, DELETION, LogEntry
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.db.models import Field, Model
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from marketdaily.console import history
from marketdaily.console.blocks import Block, Cell, Stat, Stats
from marketdaily.console.columns import Column
from marketdaily.console.exports import csv_response
from marketdaily.console.rendering import respond

if TYPE_CHECKING:
    # Unfold has no type hints, and keeps Django's signatures.
    ModelAdmin = admin.ModelAdmin[Any]
else:
    from unfold.admin import ModelAdmin

MOST_EXPORTED = 100_000


def titled(
    name: str, title: Any, kind: type[admin.FieldListFilter] = admin.ChoicesFieldListFilter
) -> tuple[str, type[admin.FieldListFilter]]:
    """Return an entry of `list_filter` with a translated title."""

    class Titled(kind):  # type: ignore[valid-type, misc]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.title = title

    return name, Titled


def switch(name: str, title: Any) -> tuple[str, type[admin.FieldListFilter]]:
    return titled(name, title, admin.BooleanFieldListFilter)


class Records(ModelAdmin):
    columns: ClassVar[Sequence[Column]] = ()
    # Form labels, by field.
    labels: ClassVar[dict[str, Any]] = {}
    change_list_template = "admin/console/list.html"
    list_per_page = 25
    show_facets = admin.ShowFacets.NEVER

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.list_display = [each.for_list(place) for place, each in enumerate(self.columns)]

    def get_urls(self) -> list[URLPattern]:
        return [self.route("export/", self.export, "export"), *super().get_urls()]

    def route(self, pattern: str, view: Any, name: str) -> URLPattern:
        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        route: URLPattern = path(pattern, self.admin_site.admin_view(view), name=full_name)
        return route

    def export(self, request: HttpRequest) -> HttpResponseBase:
        """Export the list as it is filtered and sorted, every page of it."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        back = redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        try:
            rows = self.get_changelist_instance(request).get_queryset(request)
        except IncorrectLookupParameters:
            return back
        if rows[MOST_EXPORTED:].exists():
            refusal = _("An export holds up to %(limit)s rows. Filter the list first.")
            messages.error(request, refusal % {"limit": f"{MOST_EXPORTED:,}"})
            return back
        header = [column.label for column in self.columns]
        lines = [[column.value(row) for column in self.columns] for row in rows.iterator(2000)]
        return csv_response(str(self.opts.model_name), chain([header], lines))

    def formfield_for_dbfield(
        self, db_field: "Field[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> Any:
        if db_field.name in self.labels:
            kwargs["label"] = self.labels[db_field.name]
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def log_addition(self, request: HttpRequest, obj: Model, message: Any) -> LogEntry:
        return history.record(request, obj, _("Added."), kind=ADDITION)

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> LogEntry:
        return history.record(request, obj, json.dumps(message))

    def log_deletions(self, request: HttpRequest, queryset: Any) -> list[LogEntry]:
        return [history.record(request, row, _("Deleted."), kind=DELETION) for row in queryset]


class Evidence(Records):
    """Rows that nobody adds, edits or deletes here. Each has a page of blocks, not a form."""

    page_template = "admin/console/page.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def find(self, request: HttpRequest, pk: object, *, to_act: bool = False) -> Any:
        """Return the row, for someone who may see it or, `to_act`, act on it."""
        if not self.has_view_permission(request) or (to_act and not self.may_act(request)):
            raise PermissionDenied
        if row := self.get_object(request, str(pk)):
            return row
        raise Http404

    def may_act(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")

    def change_view(  # type: ignore[override]
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            raise PermissionDenied
        row = self.find(request, object_id)
        return self.show(request, row, self.blocks(request, row))

    def show(
        self, request: HttpRequest, row: Any, blocks: Sequence[Block], **context: Any
    ) -> HttpResponseBase:
        edition = getattr(row, "edition", row)
        context |= {"row": row, "simulated": getattr(edition, "simulated", False)}
        site, title = self.admin_site, self.title(row)
        return respond(site, request, title, blocks, template=self.page_template, **context)

    def title(self, row: Any) -> str:
        return f"{capfirst(self.opts.verbose_name)} #{row.pk}"

    def blocks(self, request: HttpRequest, row: Any) -> list[Block]:
        return [summary(self.columns, row)]


def summary(columns: Sequence[Column], row: Model) -> Stats:
    values = [(str(column.label), column.value(row)) for column in columns]
    return Stats([Stat(label, Cell.of(value)) for label, value in values if value], compact=True)
