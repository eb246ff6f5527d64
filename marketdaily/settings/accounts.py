"""Who may join, and how they sign in."""

from marketdaily.settings.environment import env
from marketdaily.settings.mail import MAIL_NEWCOMER_LIMIT

AUTH_USER_MODEL = "portfolios.Subscriber"
PUBLIC_SITE = env.bool("PUBLIC_SITE", False)
# Set by the demo alone: its page for entering without mail.
DEMO_DOOR_URL = ""

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "reports:holdings"
LOGOUT_REDIRECT_URL = "portfolios:home"
SESSION_COOKIE_AGE = 30 * 24 * 3600

ACCOUNT_ADAPTER = "portfolios.accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {"confirm_login_code": "portfolios.accounts.forms.MailedCodeForm"}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_FORMAT = {"numeric": True, "length": 8, "dashed": False}
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 600
# The sign-in code proves the address, so there is no second mail to verify it.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_REAUTHENTICATION_METHODS = ["mfa"]
ACCOUNT_RATE_LIMITS = {
    "request_login_code": "10/m/ip,60/h/ip,3/m/key,10/h/key,20/d/key",
    "newcomer_code": f"{MAIL_NEWCOMER_LIMIT}/d/key",
    "unknown_account": "10/d/key",
    "import_holdings": "20/m/user",
    "export": "5/h/user",
}

MFA_ADAPTER = "portfolios.accounts.adapters.MFAAdapter"
MFA_FORMS = {
    "activate_totp": "portfolios.accounts.forms.EnrolForm",
    "authenticate": "portfolios.accounts.forms.TOTPForm",
    "reauthenticate": "portfolios.accounts.forms.TOTPAgainForm",
}
# `admin_link --reset-totp` takes the place of recovery codes.
MFA_SUPPORTED_TYPES = ["totp"]
MFA_TOTP_ISSUER = "MarketDaily"
MFA_TOTP_TOLERANCE = 1
MFA_REAUTHENTICATION_REQUIRED = False

# Rate limits and spent TOTP codes live here, so that they hold across processes and restarts.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
