from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from markets import symbols
from markets.models import Instrument
from portfolios.access import SubscriberRequest
from portfolios.forms import HoldingForm
from portfolios.holdings import TooManyHoldingsError, save_holding, save_holdings
from portfolios.splits import market_today, position_on, splits_by_instrument


@login_required
@require_safe
def search(request: SubscriberRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = symbols.search(query, limit=8)
    context = {
        "query": query,
        "found": found,
        "held": set(request.user.holdings.values_list("instrument", flat=True)),
        "has_directory": bool(found) or Instrument.objects.holdable().exists(),
    }
    return render(request, "portfolios/search.html", context)


@never_cache
@login_required
def edit(request: SubscriberRequest, symbol: str) -> HttpResponse:
    instrument = get_object_or_404(Instrument.objects.holdable(), symbol=symbol)
    holding = request.user.holdings.filter(instrument=instrument).first()
    initial = {}
    if holding:
        splits = splits_by_instrument([instrument.pk])[instrument.pk]
        initial = position_on(holding, market_today(instrument.market), splits)._asdict()
    data = request.POST if request.method == "POST" else None
    form = HoldingForm(data, initial=initial, instrument=instrument)
    if form.is_valid():
        quantity, cost = form.cleaned_data["quantity"], form.cleaned_data["cost"]
        try:
            save_holding(request.user, instrument, quantity=quantity, cost=cost)
        except TooManyHoldingsError as refusal:
            form.add_error(None, refusal)
        else:
            messages.success(request, _("Saved %(holding)s.") % {"holding": instrument})
            return redirect("reports:holdings")
    context = {"form": form, "instrument": instrument, "is_held": holding is not None}
    return render(request, "portfolios/holding.html", context | {"simulated": instrument.simulated})


@login_required
@require_POST
def remove(request: SubscriberRequest, symbol: str) -> HttpResponse:
    instrument = get_object_or_404(Instrument, symbol=symbol)
    save_holdings(request.user, [], remove=[instrument])
    messages.success(request, _("Removed %(holding)s.") % {"holding": instrument})
    return redirect("reports:holdings")
