"""How the console writes figures, times and editions."""

import datetime as dt
from collections.abc import Mapping
from decimal import Decimal

from django.db.models import Case, Max, TextChoices, Value, When
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from audits.graders.scores import FullPanel, PartialPanel
from council.calibration.record import Estimate
from marketdaily.console.blocks import Cell
from markets import clock
from markets.models import Edition
from markets.terms import Action, Market
from reports.editions.timing import GRACE
from reports.models import Report

STATE_TONES = {Edition.State.DONE: "good", Edition.State.SKIPPED: "bad"}


def points(fraction: float | Decimal | None) -> float | None:
    """Return a fraction in percent, for a chart."""
    return None if fraction is None else round(float(fraction) * 100, 1)


def percent(fraction: float | Decimal | None) -> str | None:
    return None if fraction is None else f"{fraction:.1%}"


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def dollars(amount: float | Decimal) -> str:
    return f"US${amount:,.4f}" if 0 < amount < 0.1 else f"US${amount:,.2f}"


def moment(when: dt.datetime | None) -> str:
    return f"{timezone.localtime(when):%Y-%m-%d %H:%M}" if when else ""


def duration(span: dt.timedelta) -> str:
    minutes, seconds = divmod(span.total_seconds(), 60)
    if minutes >= 60:
        return _("%(hours)d h %(minutes)d min") % {"hours": minutes // 60, "minutes": minutes % 60}
    if minutes:
        return _("%(minutes)d min %(seconds)d s") % {"minutes": minutes, "seconds": seconds}
    return _("%(seconds).1f s") % {"seconds": seconds}


def slot_name(market: str) -> str:
    return _("Taiwan morning edition") if market == Market.TW else _("US evening edition")


def edition_name(edition: Edition) -> str:
    return f"{edition.date} {slot_name(edition.market)}"


def origin(edition: Edition) -> str:
    """Return what kind of run this was. A simulated run is never called live."""
    if not edition.simulated:
        return str(edition.get_mode_display())
    return _("Simulated") if edition.is_live else f"{_('Simulated')} · {edition.get_mode_display()}"


def edition_link(edition: Edition) -> Cell:
    url = reverse("admin:markets_edition_change", args=[edition.pk])
    is_real = edition.is_live and not edition.simulated
    return Cell(edition_name(edition), link=url, detail="" if is_real else origin(edition))


def state_cell(edition: Edition) -> Cell:
    tone = STATE_TONES.get(Edition.State(edition.state), "info")
    return Cell(edition.get_state_display(), tone=tone)


def action_cell(action: str, detail: str = "") -> Cell | None:
    return Cell(str(Action(action).label), tone=action, detail=detail) if action else None


def interval(rate: Estimate) -> Cell:
    return Cell(f"{rate.value:.1%}", detail=f"{rate.low:.1%} – {rate.high:.1%}")


def punctuality(edition: Edition) -> Cell | None:
    """Only a live edition has an hour to keep."""
    if not edition.is_live or edition.state == Edition.State.SKIPPED:
        return None
    until = edition.finished_at or clock.now()
    if until - edition.send_at <= GRACE:
        return Cell(_("On time"), tone="good") if edition.finished_at else None
    delay = _last_departure(edition, until) - edition.send_at
    if delay <= GRACE:
        return Cell(_("On time"), tone="good")
    return Cell(_("%(delay)s late") % {"delay": duration(delay)}, tone="bad")


def _last_departure(edition: Edition, until: dt.datetime) -> dt.datetime:
    """One unknown outcome keeps a run open for hours after its mail has left."""
    departure = Case(
        When(state__in=[Report.State.WAITING, Report.State.SENDING], then=Value(until)),
        default=Coalesce("sent_at", "attempted_at", Value(until)),
    )
    wanted = edition.reports.exclude(state=Report.State.CANCELLED)
    return wanted.aggregate(last=Max(departure))["last"] or until


def counted(counts: Mapping[str, int], names: type[TextChoices]) -> str:
    """Return such as "Sent: 20 · Failed: 1", in the order of the names."""
    return " · ".join(f"{name.label}: {counts[name]:,}" for name in names if counts.get(name))


def panel_cell(result: FullPanel | PartialPanel) -> Cell:
    """A partial panel's cell holds no score: its graders' are shown under their own names."""
    if isinstance(result, FullPanel):
        return Cell(str(result.consensus), detail=result.label)
    return Cell(result.label, tone="warn", detail=result.why)
