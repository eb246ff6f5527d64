"""Signing in without mail, by a link that works once."""

import hashlib
from datetime import timedelta
from urllib.parse import urlsplit

from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from markets import clock
from portfolios.models import SignInLink, Subscriber
from portfolios.models.admission import new_token

LIFETIME = timedelta(minutes=30)
TRUSTED_KEY = "demo_visitor"


def is_demo() -> bool:
    """Return whether this is a simulation on loopback, where an admin has nothing to protect."""
    host = urlsplit(settings.SITE_URL).hostname
    return settings.SIMULATED and host in ("127.0.0.1", "::1", "localhost")


def is_trusted(request: HttpRequest) -> bool:
    return is_demo() and TRUSTED_KEY in request.session


def mint_link(
    subscriber: Subscriber, *, lifetime: timedelta = LIFETIME, trusted: bool = False
) -> str:
    """Return a one-time sign-in URL. In the demo, and only there, `trusted` waives TOTP."""
    token, now = new_token(), clock.now()
    SignInLink.objects.filter(expires_at__lte=now).delete()
    SignInLink.objects.create(
        digest=_digest(token),
        subscriber=subscriber,
        expires_at=now + lifetime,
        trusted=trusted and is_demo(),
    )
    return f"{settings.SITE_URL}{reverse('account_link', args=[token])}"


def find_link(token: str) -> SignInLink | None:
    usable = SignInLink.objects.filter(expires_at__gt=clock.now(), subscriber__is_active=True)
    return usable.filter(digest=_digest(token)).select_related("subscriber").first()


def spend_link(token: str) -> bool:
    """Return True to the one caller that may use this link."""
    deleted, _ = SignInLink.objects.filter(digest=_digest(token)).delete()
    return deleted == 1


def sign_in(request: HttpRequest, subscriber: Subscriber, *, trusted: bool = False) -> HttpResponse:
    """Sign in someone whose identity is proven, asking for TOTP first if they have enrolled."""
    logout(request)
    target = reverse("admin:index" if subscriber.is_staff else "reports:holdings")
    if trusted and is_demo():
        login(request, subscriber)
        request.session[TRUSTED_KEY] = True
        return redirect(target)
    response: HttpResponse = perform_login(request, subscriber, redirect_url=target)
    return response


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
