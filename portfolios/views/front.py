from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language

from markets.terms import Language
from portfolios.models import MAX_HOLDINGS


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("reports:holdings")
    return render(request, "portfolios/home.html", {"max_holdings": MAX_HOLDINGS})


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in Language.values:
        request.user.language = language
        request.user.save(update_fields=["language"])
        with translation.override(language):
            messages.info(request, _("Your reports will be in this language too."))
    return set_language(request)
