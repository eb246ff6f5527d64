"""The second factor that stands before every admin page."""

import time
from datetime import timedelta
from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.mfa.models import Authenticator
from allauth.mfa.utils import is_mfa_enabled
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from portfolios.models import SignInLink, Subscriber
from portfolios.signin import is_trusted

ASK_AGAIN_AFTER = timedelta(hours=12)
ENROLLED_KEY = "totp_enrolled_at"


class AdminGuard(MiddlewareMixin):
    """Guards the whole `admin` namespace, its own sign-in page included."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        match = request.resolver_match
        if match is None or "admin" not in match.app_names:
            return None
        step = _next_step(request)
        return redirect_to_login(request.get_full_path(), step) if step else None


def _next_step(request: HttpRequest) -> str | None:
    if not request.user.is_authenticated:
        return "account_login"
    if not request.user.is_staff:
        raise PermissionDenied
    if is_trusted(request):
        return None
    if not is_mfa_enabled(request.user):
        return "mfa_activate_totp"
    return None if _passed_lately(request) else "mfa_reauthenticate"


def _passed_lately(request: HttpRequest) -> bool:
    records = get_authentication_records(request, request.user)
    moments = [record["at"] for record in records if record["method"] == "mfa"]
    latest: float = max([*moments, request.session.get(ENROLLED_KEY, 0)])
    return time.time() - latest < ASK_AGAIN_AFTER.total_seconds()


def note_enrolment(request: HttpRequest) -> None:
    """Count the code that completed an enrolment as having passed."""
    request.session[ENROLLED_KEY] = time.time()


@transaction.atomic
def reset_totp(admin: Subscriber) -> None:
    """Forget an admin's authenticator, and end every session and link that could enrol another."""
    Authenticator.objects.filter(user=admin).delete()
    SignInLink.objects.filter(subscriber=admin).delete()
    # Sessions are bound to a hash of this field, which gets a new random value.
    admin.set_unusable_password()
    admin.save(update_fields=["password"])
