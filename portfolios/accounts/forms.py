from typing import Any

from allauth.account.forms import ConfirmLoginCodeForm, RequestLoginCodeForm
from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm, ReauthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms
from django.utils.translation import gettext_lazy as _

from markets.symbols import fold
from portfolios import invitations


class AddressForm(RequestLoginCodeForm):  # type: ignore[misc]
    """One form for members and newcomers, so that no answer tells them apart."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = forms.EmailField(
            label=_("E-mail address"),
            max_length=254,
            widget=forms.EmailInput({"autocomplete": "email", "autofocus": True}),
        )

    def clean_email(self) -> str:
        email: str = super().clean_email().lower()
        self._user = invitations.candidate(context.request, email)
        return email


class CodeField(forms.CharField):
    widget = forms.TextInput(
        {"autocomplete": "one-time-code", "inputmode": "numeric", "autofocus": True}
    )

    def to_python(self, value: Any) -> str:
        """Accept the full-width digits of a Chinese keyboard."""
        return fold(value or "")


class MailedCodeForm(ConfirmLoginCodeForm):  # type: ignore[misc]
    code = CodeField(label=_("Code from the mail"))


class AppCodeForm(forms.Form):
    code = CodeField(label=_("Code from the app"))


class EnrolForm(AppCodeForm, ActivateTOTPForm):  # type: ignore[misc]
    pass


class TOTPForm(AppCodeForm, AuthenticateForm):  # type: ignore[misc]
    pass


class TOTPAgainForm(AppCodeForm, ReauthenticateForm):  # type: ignore[misc]
    pass
