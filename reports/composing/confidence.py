"""A call's confidence, never without what it means and where it comes from."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from council.models import Call, Source
from markets.terms import Action
from reports.templatetags.figures import chance


@dataclass(frozen=True)
class Confidence:
    meaning: str
    figure: str = ""
    no_edge: str = ""


def describe(call: Call) -> Confidence:
    if call.table is None or call.confidence is None or call.base_rate is None:
        meaning = _("Right if %(rule)s. There is no confidence figure until calls have a record.")
        return Confidence(meaning % {"rule": call.rule})
    sources = {
        Source.BACKTEST: _("from a backtest, not from live calls"),
        Source.SIMULATED: _("from simulated outcomes"),
        Source.LIVE: _("from live outcomes"),
    }
    meaning = _(
        "The chance that %(rule)s. All %(action)s calls: %(base_rate)s. Both are %(source)s."
    ) % {
        "rule": call.rule,
        "action": Action(call.action).label,
        "base_rate": chance(call.base_rate),
        "source": sources[Source(call.table.source)],
    }
    no_edge = _("Calls like this one have shown no edge.") if call.shows_no_edge else ""
    return Confidence(meaning, chance(call.confidence), no_edge)
