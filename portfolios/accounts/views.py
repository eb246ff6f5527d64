from http import HTTPStatus
from typing import Any

from allauth.account.views import RequestLoginCodeView
from allauth.mfa.totp.views import ActivateTOTPView
from allauth.mfa.utils import is_mfa_enabled
from anymail.exceptions import AnymailError
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.generic import FormView

from markets.flags import raise_flag
from portfolios import invitations, signin
from portfolios.access import SubscriberRequest
from portfolios.accounts import staff
from portfolios.accounts.forms import AddressForm


class AddressView(RequestLoginCodeView):  # type: ignore[misc]
    form_class = AddressForm
    template_name = "account/login.html"

    def dispatch(self, request: HttpRequest) -> Any:
        if request.user.is_authenticated:
            return super().dispatch(request)
        # allauth would send someone who awaits a code back to it, and a typo could not be mended.
        return FormView.dispatch(self, request)

    def form_valid(self, form: AddressForm) -> Any:
        # Members are told too, so that the answer does not show who is one.
        if not invitations.has_room(self.request):
            raise_flag("newcomer_limit", "Sign-up is paused: MAIL_NEWCOMER_LIMIT is used up.")
            notice = _("Sign-up is full for today, so only existing accounts get a code.")
            messages.warning(self.request, notice)
        try:
            return super().form_valid(form)
        except (OSError, ValueError, AnymailError) as error:
            # The error's own text may quote the address.
            raise_flag("signin_mail", f"A sign-in code was not sent: {type(error).__name__}.")
            form.add_error(None, _("We could not send the mail. Please try again in a while."))
            return self.form_invalid(form)


@never_cache
def sign_in(request: HttpRequest, *, joining: bool = False) -> Any:
    may_join = invitations.may_join(request)
    context = {"joining": joining and may_join, "may_join": may_join}
    return AddressView.as_view(extra_context=context)(request)


@never_cache
def accept_invitation(request: HttpRequest, token: str) -> Any:
    if request.user.is_authenticated or invitations.present(request, token):
        return sign_in(request, joining=True)
    return render(request, "account/invitation_closed.html", status=HTTPStatus.NOT_FOUND)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Show a button, so that a scanner or a chat app's preview does not spend the link."""
    link = signin.find_link(token)
    if link and request.method != "POST":
        return render(request, "account/link.html", {"email": link.subscriber.email})
    if link and signin.spend_link(token):
        return signin.sign_in(request, link.subscriber, trusted=link.trusted)
    return render(request, "account/link_closed.html", status=HTTPStatus.NOT_FOUND)


class EnrolView(ActivateTOTPView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        staff.note_enrolment(self.request)
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return reverse("admin:index")


@never_cache
@login_required
def enrol_totp(request: SubscriberRequest) -> Any:
    if not request.user.is_staff:
        raise PermissionDenied
    if is_mfa_enabled(request.user):
        return redirect("admin:index")
    return EnrolView.as_view()(request)
