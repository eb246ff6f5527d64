from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from portfolios.access import SubscriberRequest
from portfolios.forms import SettingsForm
from portfolios.models import Subscriber


@never_cache
@login_required
def edit(request: SubscriberRequest) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None, instance=request.user)
    if not form.is_valid():
        return render(request, "portfolios/settings.html", {"form": form})
    # Only these fields: a bounce may have stopped the mail since the row was read.
    request.user.save(update_fields=list(form.fields))
    with translation.override(request.user.language):
        messages.success(request, _("Your settings are saved."))
    return redirect("portfolios:settings")


@login_required
@require_POST
def resubscribe(request: SubscriberRequest) -> HttpResponse:
    request.user.stopped, request.user.paused = "", False
    request.user.save(update_fields=["stopped", "paused"])
    messages.success(request, _("Your reports start again with the next edition."))
    return redirect("portfolios:settings")


@login_required
def delete_account(request: SubscriberRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "portfolios/delete.html")
    subscriber = request.user
    if list(Subscriber.objects.filter(is_staff=True, is_active=True)) == [subscriber]:
        refusal = _("You are the only admin, and alerts need one. Add another first.")
        messages.error(request, refusal)
        return redirect("portfolios:settings")
    logout(request)
    subscriber.delete()
    messages.success(request, _("Your account, holdings and reports are deleted."))
    return redirect("portfolios:home")
