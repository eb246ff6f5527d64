import base64
import time
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet, MultiFernet
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from portfolios import invitations
from portfolios.models import Subscriber

SEND_SECONDS = "signin-mail-seconds"
TOO_MANY = gettext_lazy("Too many attempts. Please try again later.")
WRONG_CODE = gettext_lazy("That is not the code. Please check it and try again.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "incorrect_code": WRONG_CODE,
        "rate_limited": TOO_MANY,
        "too_many_login_attempts": TOO_MANY,
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Keep mail to strangers from using up the mail service's daily limit."""
        if not _may_mail(context["request"], template_prefix, email):
            # A quicker reply would show that the address has no account.
            time.sleep(cache.get(SEND_SECONDS, 0))
            return
        started = time.monotonic()
        super().send_mail(template_prefix, email, context)
        cache.set(SEND_SECONDS, time.monotonic() - started, timeout=None)

    def pre_login(
        self, request: HttpRequest, user: Subscriber, *, email: str | None, **kwargs: Any
    ) -> HttpResponse | None:
        """Admit a newcomer. `email` is set when a code mailed to it has just been entered."""
        is_newcomer = email and not user.confirmed_at
        if user.is_active and (not is_newcomer or invitations.admit(request, user)):
            return None
        logout(request)
        messages.error(request, _("Your invitation is no longer valid. Please ask for a new one."))
        return redirect("account_login")

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        """Leave out allauth's notes of success, which only repeat what the next page says."""
        if level != messages.SUCCESS:
            super().add_message(request, level, message_template, *args, **kwargs)


def _may_mail(request: HttpRequest, template_prefix: str, email: str) -> bool:
    if template_prefix.endswith("unknown_account"):
        return bool(ratelimit.consume(request, action="unknown_account", key="*"))
    is_newcomer = Subscriber.objects.filter(email=email, confirmed_at=None).exists()
    return not is_newcomer or invitations.has_room(request, take=True)


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    """Keeps TOTP secrets unreadable in a copy of the database alone."""

    error_messages = DefaultMFAAdapter.error_messages | {"incorrect_code": WRONG_CODE}

    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        return _cipher().decrypt(encrypted_text).decode()


def _cipher() -> MultiFernet:
    keys = (
        salted_hmac("totp", "", secret=secret, algorithm="sha256").digest()
        for secret in [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    )
    return MultiFernet(Fernet(base64.urlsafe_b64encode(key)) for key in keys)
