"""Subscribers, and the invitations that bring them."""

import datetime as dt
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from marketdaily.console import history
from marketdaily.console.admins.base import Records, switch, titled
from marketdaily.console.blocks import Cell
from marketdaily.console.columns import Column, choice, field, yes_or_no
from marketdaily.console.wording import moment
from markets import clock
from markets.terms import Market
from portfolios.models import Holding, Invitation, Subscriber

INVITATION_LIFE = dt.timedelta(days=14)


def _standing(subscriber: Subscriber) -> Cell:
    if not subscriber.is_active:
        return Cell(_("Blocked"), tone="bad")
    if subscriber.stopped:
        return Cell(subscriber.get_stopped_display(), tone="bad")
    if subscriber.confirmed_at is None:
        return Cell(_("Not confirmed"), tone="warn")
    if subscriber.paused or not (subscriber.takes_tw or subscriber.takes_us):
        return Cell(_("Paused"), tone="plain")
    return Cell(_("Receiving"), tone="good")


def _editions(subscriber: Subscriber) -> str:
    return " · ".join(str(each.label) for each in Market if getattr(subscriber, f"takes_{each}"))


class SubscriberAdmin(Records):
    """An address, its consent and admin rights are not for editing: each has its own proof."""

    columns = [
        field(_("Subscriber"), "email"),
        Column(_("State"), _standing),
        choice(_("Language"), "language"),
        Column(_("Subscribed to"), _editions),
        field(_("Holdings"), "held", lambda count: count or 0),
        field(_("Admin"), "is_staff", yes_or_no),
        field(_("Joined"), "joined_at", moment),
    ]
    labels = {
        "language": _("Language"),
        "takes_tw": _("Taiwan morning edition"),
        "takes_us": _("US evening edition"),
        "depth": _("Depth"),
        "colours": _("Colours"),
        "paused": _("Paused"),
        "is_active": _("May sign in and get mail"),
    }
    fields = ["email", "standing", *labels]
    readonly_fields = ["email", "standing"]
    list_filter = [
        titled("language", _("Language")),
        titled("stopped", _("Mail stopped")),
        switch("paused", _("Paused")),
        switch("is_staff", _("Admin")),
    ]
    search_fields = ["email"]
    ordering = ["-pk"]
    actions = ["lift_bounce"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Subscriber]:
        held = Holding.objects.filter(subscriber=OuterRef("pk")).values("subscriber")
        return Subscriber.objects.annotate(held=Subquery(held.annotate(n=Count("pk")).values("n")))

    @admin.display(description=_("State"))
    def standing(self, subscriber: Subscriber) -> str:
        return str(_standing(subscriber))

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if obj == request.user and "is_active" in form.base_fields:
            form.base_fields["is_active"].disabled = True
        return form

    def save_model(self, request: HttpRequest, obj: Subscriber, form: Any, change: bool) -> None:
        # Only what was edited, so that an unsubscribe of a moment ago is not written over.
        obj.save(update_fields=form.changed_data)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.is_staff)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Reports cannot be deleted one by one, but they go with their subscriber."""
        what = _("%(address)s, with their holdings and reports")
        return [what % {"address": each.email} for each in objs], {}, set(), []

    @admin.action(description=_("Mail them again after a bounce"), permissions=["change"])
    @transaction.atomic
    def lift_bounce(self, request: HttpRequest, chosen: QuerySet[Subscriber]) -> None:
        bounced = list(chosen.filter(stopped=Subscriber.Stopped.BOUNCED))
        Subscriber.objects.filter(pk__in=[each.pk for each in bounced]).update(stopped="")
        for subscriber in bounced:
            history.record(request, subscriber, _("Lifted the stop after a bounce."))
        done = _("Bounces lifted: %(count)d. Only a subscriber can undo their own unsubscribe.")
        messages.info(request, done % {"count": len(bounced)})


def _validity(invitation: Invitation) -> Cell:
    if invitation.is_open:
        return Cell(_("Valid"), tone="good")
    return Cell(_("Expired") if invitation.uses_left else _("Used up"), tone="plain")


class InvitationAdmin(Records):
    columns = [
        Column(_("Note"), str, "note"),
        Column(_("State"), _validity),
        field(_("Uses left"), "uses_left"),
        field(_("Expires"), "expires_at", moment),
    ]
    fields = ["note", "uses_left", "expires_at"]
    search_fields = ["note"]
    ordering = ["-pk"]

    def get_list_display(self, request: HttpRequest) -> Any:
        """The link admits people, so it is on the page and not in the export."""
        return [*self.list_display, "link"]

    @admin.display(description=_("Link"))
    def link(self, invitation: Invitation) -> str:
        if not invitation.is_open:
            return "–"
        return render_to_string("admin/console/copy.html", {"url": invitation.url})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"expires_at": (clock.now() + INVITATION_LIFE).replace(second=0, microsecond=0)}
