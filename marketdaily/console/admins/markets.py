"""Instruments and what an operator may have to enter about them."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from marketdaily.console import history
from marketdaily.console.admins.base import Evidence, Records, summary, titled
from marketdaily.console.blocks import Block, Cell, Table
from marketdaily.console.columns import Column, choice, field, yes_or_no
from markets import calendars
from markets.models import CorporateAction, Instrument
from markets.tracking import track

LATEST_BARS = 20
MOST_TRACKED_AT_ONCE = 200


def _plain(value: Decimal) -> str:
    return f"{value.normalize():f}"


def _name(instrument: Instrument) -> Cell:
    return Cell(instrument.display_name, detail=_("Simulated") if instrument.simulated else "")


class InstrumentAdmin(Evidence):
    """The directory's refresh would undo an edit, so there is none."""

    columns = [
        field(_("Symbol"), "symbol"),
        Column(_("Name"), _name, "name", wraps=True),
        field(_("Exchange"), "exchange"),
        choice(_("Type"), "kind"),
        choice(_("Price history"), "history"),
        field(_("Delisted"), "delisted_on"),
    ]
    list_filter = [
        titled("market", _("Market")),
        titled("kind", _("Type")),
        titled("history", _("Price history")),
    ]
    search_fields = ["symbol", "name", "name_zh"]
    search_help_text = _("Code or name")
    ordering = ["symbol"]
    actions = ["load_history"]

    def title(self, row: Instrument) -> str:
        return str(row)

    def blocks(self, request: HttpRequest, row: Instrument) -> list[Block]:
        bars = [
            [bar.date, *map(_plain, (bar.high, bar.low, bar.close)), f"{bar.volume:,}", bar.source]
            for bar in row.bars.order_by("-date")[:LATEST_BARS]
        ]
        columns = [
            _("Date"),
            _("Day's high"),
            _("Day's low"),
            _("Last price"),
            _("Volume"),
            _("Source"),
        ]
        title = _("Latest prices, as their source gave them")
        return [summary(self.columns[2:], row), Table("bars", title, columns, bars)]

    def has_track_permission(self, request: HttpRequest) -> bool:
        return self.may_act(request)

    @admin.action(description=_("Load their price history"), permissions=["track"])
    @transaction.atomic
    def load_history(self, request: HttpRequest, chosen: QuerySet[Instrument]) -> None:
        wanted = list(
            chosen.filter(history=Instrument.History.UNWANTED)[: MOST_TRACKED_AT_ONCE + 1]
        )
        if len(wanted) > MOST_TRACKED_AT_ONCE:
            refusal = _("Choose up to %(limit)d at a time. Nothing was changed.")
            messages.error(request, refusal % {"limit": MOST_TRACKED_AT_ONCE})
            return
        track(wanted)
        for instrument in wanted:
            history.record(request, instrument, _("Asked for its price history."))
        messages.success(request, _("Histories asked for: %(count)d.") % {"count": len(wanted)})


class CorporateActionForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_value(self) -> Decimal:
        value: Decimal = self.cleaned_data["value"]
        if value <= 0:
            raise forms.ValidationError(_("Enter a number above zero."))
        return value


class CorporateActionAdmin(Records):
    columns = [
        field(_("Instrument"), "instrument"),
        field(_("Date"), "date"),
        choice(_("Type"), "kind"),
        field(_("Ratio or cash per share"), "value", _plain),
        field(_("Source"), "source"),
    ]
    labels = {
        "instrument": _("Instrument"),
        "date": _("First session at the new price"),
        "kind": _("Type"),
        "value": _("Ratio or cash per share"),
    }
    fields = list(labels)
    form = CorporateActionForm
    autocomplete_fields = ["instrument"]
    list_filter = [titled("kind", _("Type")), titled("instrument__market", _("Market"))]
    list_select_related = ["instrument"]
    search_fields = ["instrument__symbol", "instrument__name", "instrument__name_zh"]
    search_help_text = _("Code or name")
    ordering = ["-date"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        hint = _("New shares per old share: 4 for a 4-for-1 split, 0.1 for 1-for-10. Or the cash.")
        return super().get_form(request, obj, change, help_texts={"value": hint}, **kwargs)

    def save_model(
        self, request: HttpRequest, obj: CorporateAction, form: Any, change: bool
    ) -> None:
        obj.source = "admin"
        obj.save()


class ClosureForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        market, date = self.cleaned_data.get("market"), self.cleaned_data.get("date")
        if market and date and not calendars.is_scheduled(market, date):
            self.add_error("date", _("The calendar has no session on that day to close."))
        return super().clean()


class ClosureAdmin(Records):
    columns = [
        field(_("Date"), "date"),
        choice(_("Market"), "market"),
        field(_("Cause"), "reason", wraps=True),
        field(_("Confirmed by the exchange"), "confirmed", yes_or_no),
    ]
    labels = {"market": _("Market"), "date": _("Date"), "reason": _("Cause")}
    fields = list(labels)
    form = ClosureForm
    ordering = ["-date"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # The exchange confirmed the day that it was asked about, and no other.
        obj.confirmed = obj.confirmed and not {"market", "date"} & set(form.changed_data)
        obj.save()


class DisagreementAdmin(Evidence):
    columns = [
        field(_("Instrument"), "instrument"),
        field(_("Date"), "date"),
        Column(
            _("Close that was kept"),
            lambda row: Cell(_plain(row.kept_close), detail=row.kept_source),
        ),
        Column(
            _("Other close"), lambda row: Cell(_plain(row.other_close), detail=row.other_source)
        ),
    ]
    list_select_related = ["instrument"]
    search_fields = ["instrument__symbol"]
    ordering = ["-date"]
