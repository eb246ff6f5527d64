"""The console's own pages. `ConsoleSite` puts them behind the admin's sign-in."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from council.models import Breaker, CalibrationTable, Summary
from marketdaily.console import history
from marketdaily.console.blocks import Block
from marketdaily.console.pages import calibration, disagreement, quality, seats, today
from marketdaily.console.rendering import respond
from marketdaily.console.scope import InstrumentScopeForm, Scope, ScopeForm


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied


def today_page(request: HttpRequest, site: AdminSite) -> HttpResponseBase:
    require(request, "markets.view_edition")
    return respond(site, request, _("Today"), today.blocks())


def trend_page(request: HttpRequest, site: AdminSite, name: str) -> HttpResponseBase:
    require(request, "markets.view_edition")
    pages: dict[str, tuple[str, type[ScopeForm], Callable[[Scope], list[Block]]]] = {
        "disagreement": (_("Disagreement"), InstrumentScopeForm, disagreement.blocks),
        "seats": (_("Seats and quotas"), ScopeForm, seats.blocks),
        "quality": (_("Depth and graders"), ScopeForm, partial(quality.blocks, request)),
    }
    title, form_class, build = pages[name]
    form = form_class(request.GET)
    scope = form.scope()
    about: dict[str, Any] = {"filters": form, "simulated": scope.simulated}
    return respond(site, request, title, build(scope), subject=scope.origin, **about)


def calibration_page(request: HttpRequest, site: AdminSite) -> HttpResponseBase:
    require(request, "markets.view_edition")
    form = calibration.SourceForm(request.GET)
    source = form.chosen()
    summary = Summary.objects.filter(source=source).first()
    blocks = calibration.blocks(source, summary)
    about: dict[str, Any] = {"filters": form, "simulated": summary and summary.simulated}
    return respond(site, request, _("Calibration"), blocks, subject=source, **about)


def table_page(request: HttpRequest, site: AdminSite, pk: int) -> HttpResponseBase:
    require(request, "markets.view_edition")
    table = get_object_or_404(CalibrationTable, pk=pk)
    title = _("Calibration table v%(version)d") % {"version": table.pk}
    blocks, subject = calibration.version_blocks(table), f"{table.source}-v{table.pk}"
    return respond(site, request, title, blocks, subject=subject, simulated=table.simulated)


@transaction.atomic
def reset_breaker(request: HttpRequest, pk: int) -> HttpResponseBase:
    require(request, "council.change_breaker")
    breaker = get_object_or_404(Breaker, pk=pk)
    if Breaker.objects.filter(pk=pk).reset():
        history.record(request, breaker, _("Reset the breaker."))
    messages.success(request, _("%(model)s will be asked again.") % {"model": breaker.model})
    return redirect("admin:seats")
