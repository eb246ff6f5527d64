"""The track record. It holds totals only, so it reveals nothing of who holds what."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from council.calibration.hits import RULES
from council.calibration.record import Score
from council.models import Outcome, Source, Summary
from markets.terms import Action
from portfolios.access import public_or_signed_in

_BEST_FIRST = (Source.LIVE, Source.SIMULATED, Source.BACKTEST)


@public_or_signed_in
@require_safe
def track_record(request: HttpRequest) -> HttpResponse:
    summaries = Summary.objects.in_bulk(field_name="source")
    sources = [source for source in _BEST_FIRST if source in summaries]
    if not sources:
        return render(request, "reports/track_record/page.html")
    source = next((each for each in sources if each == request.GET.get("source")), sources[0])
    record = summaries[source].record
    context = {
        "sources": sources,
        "source": source,
        "simulated": summaries[source].simulated,
        "record": record,
        "calls": _rows(record.by_action),
        "rule_calls": _rows(record.rule_by_action),
        "always_hold": _rows({Action.HOLD: record.always_hold}),
        "statuses": [
            (each.label, record.statuses[each])
            for each in Outcome.Status
            if each in record.statuses
        ],
    }
    return render(request, "reports/track_record/page.html", context)


def _rows(scores: dict[str, Score]) -> list[tuple[Action, str, Score]]:
    return [(action, str(RULES[action]), scores[action]) for action in Action if action in scores]
