"""A fact sheet as labelled figures, for deep cards and the evidence page."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from markets.facts import FactSheet
from reports.templatetags.figures import day, number, price, signed_pct, weekday


class Reading(NamedTuple):
    label: str
    value: str
    source: str = ""


def indicators(facts: FactSheet) -> Iterator[Reading]:
    def quote(value: Decimal) -> str:
        return price(value, facts.market)

    for label, average, distance in (
        ("MA20", facts.ma20, facts.ma20_distance_pct),
        ("MA50", facts.ma50, facts.ma50_distance_pct),
    ):
        if average is not None and distance is not None:
            text = _("%(average)s (close %(distance)s)")
            values = {"average": quote(average), "distance": signed_pct(distance)}
            yield Reading(label, text % values)
    if facts.rsi14 is not None:
        yield Reading("RSI14", number(facts.rsi14))
    if facts.atr14 is not None:
        yield Reading("ATR14", quote(facts.atr14))
    if facts.volume_ratio is not None:
        yield Reading(_("Volume ratio"), f"{number(facts.volume_ratio)}×")
    for label, low, high in (
        (_("20-session range"), facts.low_20, facts.high_20),
        (_("52-week range"), facts.low_52w, facts.high_52w),
    ):
        if low is not None and high is not None:
            yield Reading(label, f"{quote(low)} – {quote(high)}")


def context(facts: FactSheet) -> Iterator[Reading]:
    known = facts.context
    if event := known.earnings:
        yield Reading(_("Next earnings"), weekday(event.date), event.source)
    if event := known.ex_dividend:
        amount = f" · {price(event.amount, facts.market)}" if event.amount else ""
        yield Reading(_("Next ex-dividend date"), weekday(event.date) + amount, event.source)
    if flows := known.flows:
        label = _("Institutions' net buying, %(day)s") % {"day": day(flows.date)}
        yield Reading(label, _("%(shares)s shares") % {"shares": f"{flows.total:+,}"}, flows.source)
    if (revenue := known.revenue) and revenue.year_on_year_pct is not None:
        label = _("Revenue of %(month)s, year on year") % {"month": f"{revenue.month:%Y-%m}"}
        yield Reading(label, signed_pct(revenue.year_on_year_pct), revenue.source)


def readings(facts: FactSheet) -> list[Reading]:
    return [*indicators(facts), *context(facts)]
