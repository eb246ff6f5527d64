"""Which editions a page of trends covers. It is always one source, never a mix."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.conf import settings
from django.db import models
from django.db.models import Max, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from markets.models import Edition, Instrument
from markets.symbols import Found, resolve
from markets.terms import Market
from reports.models import Rollup
from reports.models.rollups import Counts

LONGEST_BY_DAY = 90


class Origin(models.TextChoices):
    LIVE = "live", _("Live editions")
    SIMULATED = "simulated", _("Simulated editions")
    REPLAY = "replay", _("Replays")
    SIMULATED_REPLAY = "simulated-replay", _("Simulated replays")


# Each origin's mode, and whether it is simulated. Previews are in no trend.
KINDS = {
    Origin.LIVE: (Edition.Mode.LIVE, False),
    Origin.SIMULATED: (Edition.Mode.LIVE, True),
    Origin.REPLAY: (Edition.Mode.REPLAY, False),
    Origin.SIMULATED_REPLAY: (Edition.Mode.REPLAY, True),
}


@dataclass(frozen=True)
class Scope:
    origin: Origin
    # The period runs back from this date, the origin's latest.
    until: dt.date
    days: int
    market: str = ""
    instrument: Instrument | None = None

    @property
    def simulated(self) -> bool:
        return KINDS[self.origin][1]

    def editions(self, days: int | None = None) -> QuerySet[Edition]:
        since = self.until - dt.timedelta(days=days or self.days)
        found = Edition.objects.filter(mode=KINDS[self.origin][0], simulated=self.simulated)
        markets = [self.market] if self.market else Market.values
        return found.filter(date__gt=since, market__in=markets)

    @cached_property
    def rollups(self) -> list[tuple[dt.date, Counts]]:
        rows = Rollup.objects.filter(edition__in=self.editions()).values_list(
            "edition__date", "data"
        )
        return [(date, Counts.model_validate(data)) for date, data in rows.iterator(50)]

    def step(self, date: dt.date) -> str:
        """Return the label of the bar that this date falls in: its day, or its week's Monday."""
        by_week = self.days > LONGEST_BY_DAY
        return str(date - dt.timedelta(days=date.weekday()) if by_week else date)

    @property
    def step_name(self) -> str:
        return str(_("Week") if self.days > LONGEST_BY_DAY else _("Date"))


class ScopeForm(forms.Form):
    field_order = ["source"]

    market = forms.ChoiceField(
        label=_("Market"), choices=[("", _("Both markets")), *Market.choices], required=False
    )
    days = forms.TypedChoiceField(
        label=_("Period"),
        choices=[(30, _("30 days")), (90, _("90 days")), (365, _("A year"))],
        coerce=int,
    )

    def __init__(self, query: QueryDict | None = None, **defaults: Any) -> None:
        stored = Edition.objects.values_list("mode", "simulated").annotate(Max("date"))
        latest = {(mode, simulated): date for mode, simulated, date in stored}
        self.latest = {origin: latest[kind] for origin, kind in KINDS.items() if kind in latest}
        offered = list(self.latest) or [Origin.SIMULATED if settings.SIMULATED else Origin.LIVE]
        self.defaults = {"source": offered[0], "days": 90, "market": "", **defaults}
        super().__init__(self.defaults | (query.dict() if query else {}))
        self.fields["source"] = forms.ChoiceField(
            label=_("Source"), choices=[(origin, origin.label) for origin in offered]
        )
        self.order_fields(self.field_order)

    def scope(self) -> Scope:
        """A field that is wrong shows its error on the page, and counts as not given."""
        self.full_clean()
        chosen = self.defaults | self.cleaned_data
        origin = Origin(chosen["source"])
        until = self.latest.get(origin, dt.date.max)
        return Scope(origin, until, chosen["days"], chosen["market"], chosen.get("instrument"))


class InstrumentScopeForm(ScopeForm):
    instrument = forms.CharField(
        label=_("Instrument"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": _("Code or name")}),
    )

    def clean_instrument(self) -> Instrument | None:
        if not (text := self.cleaned_data["instrument"]):
            return None
        found = resolve(text)
        if not isinstance(found, Found):
            raise forms.ValidationError(_("No single instrument has that code or name."))
        return found.instrument
