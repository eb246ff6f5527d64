"""What the pages that a mail links to have in common."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation

from markets.terms import Language
from reports import links


def has_token(request: HttpRequest) -> bool:
    return links.opens(request.path, request.GET.get("t", ""))


def refuse(request: HttpRequest) -> HttpResponse:
    """Answer the same whether the page is someone else's or does not exist."""
    if request.user.is_authenticated:
        raise Http404
    if "t" in request.GET:
        return render(request, "reports/link_expired.html", status=403)
    return redirect_to_login(request.path)


def speak(request: HttpRequest, language: str | None) -> None:
    """Use the mail's language for a visitor who has not chosen one."""
    has_chosen = request.user.is_authenticated or settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    if language in Language.values and not has_chosen:
        translation.activate(language)


def unlisted(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
