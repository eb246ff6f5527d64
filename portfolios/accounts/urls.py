"""allauth finds its pages by these names. Those for passwords and extra addresses are left out."""

from allauth.account.views import confirm_login_code
from allauth.mfa.base.views import authenticate, reauthenticate
from django.contrib.auth.views import LogoutView
from django.urls import path

from portfolios.accounts import views

urlpatterns = [
    path("login/", views.sign_in, name="account_login"),
    path("login/", views.sign_in, name="account_request_login_code"),
    path("signup/", views.sign_in, {"joining": True}, name="account_signup"),
    path("join/<slug:token>/", views.accept_invitation, name="account_invitation"),
    path("code/", confirm_login_code, name="account_confirm_login_code"),
    path("link/<slug:token>/", views.follow_link, name="account_link"),
    path("logout/", LogoutView.as_view(), name="account_logout"),
    path("totp/", authenticate, name="mfa_authenticate"),
    path("totp/again/", reauthenticate, name="mfa_reauthenticate"),
    path("totp/enrol/", views.enrol_totp, name="mfa_activate_totp"),
]
