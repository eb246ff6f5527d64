from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from markets.models import Instrument
from portfolios.access import SubscriberRequest
from portfolios.models import MAX_HOLDINGS
from portfolios.valuation import CHART_SESSIONS, value_holdings
from reports.latest import latest_words


@never_cache
@login_required
@require_safe
def holdings(request: SubscriberRequest) -> HttpResponse:
    accounts = value_holdings(request.user)
    instruments = [line.instrument for account in accounts for line in account.lines]
    words = latest_words([each.pk for each in instruments], request.user.language)
    context = {
        "sections": [
            (account, [(line, words.get(line.instrument.pk)) for line in account.lines])
            for account in accounts
        ],
        "count": len(instruments),
        "limit": MAX_HOLDINGS,
        "chart_sessions": CHART_SESSIONS,
        "is_loading": any(each.history == Instrument.History.LOADING for each in instruments),
        "simulated": any(each.simulated for each in instruments)
        or any(word.edition.simulated for word in words.values()),
    }
    return render(request, "portfolios/holdings.html", context)
