"""The first page: the next edition, the last run, and what needs a person."""

import datetime as dt

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from council.models import Breaker
from marketdaily.console.blocks import Block, Cell, Stat, Stats, Table
from marketdaily.console.columns import run_table, runs, urgency
from marketdaily.console.pages.quality import graders_state
from marketdaily.console.pages.stacks import basis_chart, dissent_chart
from marketdaily.console.scope import ScopeForm
from marketdaily.console.wording import edition_link, moment, origin, punctuality, slot_name
from markets import calendars
from markets.models import Edition, Flag
from markets.terms import Market
from portfolios.models import Subscriber
from reports.editions import claims, timing

RECENT_RUNS = 6


def blocks() -> list[Block]:
    recent = list(runs().exclude(mode=Edition.Mode.PREVIEW).order_by("-started_at")[:RECENT_RUNS])
    needs = _needs()
    scope = ScopeForm(days=30).scope()
    waiting = Cell(str(len(needs.rows)), detail=_("Open flags and breakers"))
    return [
        Stats(
            [
                Stat(_("Next edition"), _next_edition()),
                Stat(_("Last run"), _last_run(recent[0]) if recent else Cell(_("None yet"))),
                Stat(_("Needs a person"), waiting),
                Stat(_("Graders"), graders_state()),
            ]
        ),
        needs,
        basis_chart(scope, [(date, counts.bases) for date, counts in scope.rollups]),
        dissent_chart(scope, [(date, counts.dissent) for date, counts in scope.rollups]),
        run_table(_("Latest runs"), recent),
    ]


def _next_edition() -> Cell:
    ended = Edition.objects.filter(mode=Edition.Mode.LIVE, date__gte=timing.taipei_today())
    over = set(ended.exclude(state__in=claims.UNFINISHED).values_list("market", "date"))
    upcoming = []
    for market in Market:
        date = timing.current_date(market)
        while (market, date) in over or not calendars.has_edition(market, date):
            date += dt.timedelta(days=1)
        upcoming.append((calendars.delivery_time(market, date), market))
    hour, market = min(upcoming)
    count = Subscriber.objects.receiving(market).count()
    readers = ngettext("%(count)d reader", "%(count)d readers", count) % {"count": count}
    return Cell(moment(hour), detail=f"{slot_name(market)} · {readers}")


def _last_run(edition: Edition) -> Cell:
    outcome = punctuality(edition) or edition.get_state_display()
    detail = f"{slot_name(edition.market)} · {origin(edition)} · {outcome}"
    return Cell(str(edition.date), link=edition_link(edition).link, detail=detail)


def _needs() -> Table:
    flags = Flag.objects.filter(reviewed_at=None).order_by("-urgent", "-last_seen_at")
    rows = [
        [
            Cell(flag.message, link=reverse("admin:markets_flag_change", args=[flag.pk])),
            urgency(flag),
            moment(flag.last_seen_at),
        ]
        for flag in flags
    ]
    for breaker in Breaker.objects.open():
        about = {"model": breaker.model, "reason": breaker.get_absence_display()}
        sentence = _("%(model)s is not being asked: %(reason)s") % about
        kind = Cell(_("Breaker"), tone="warn")
        rows.append([Cell(sentence, link=reverse("admin:seats")), kind, moment(breaker.opened_at)])
    return Table(
        "needs",
        _("Needs a person"),
        [_("Cause"), _("Urgency"), _("Last seen")],
        rows,
        empty=_("Nothing needs you."),
        limit=10,
    )
