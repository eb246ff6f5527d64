"""Django itself: apps, database, templates and languages."""

from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from marketdaily.isolation import DEMO_MARKER
from marketdaily.settings.environment import HOME, env

PACKAGE_DIR = Path(__file__).resolve().parent.parent
MARKETDAILY_HOME = HOME

SIMULATED = env.bool("MARKETDAILY_SIMULATED", False)
if not SIMULATED and (HOME / DEMO_MARKER).exists():
    raise ImproperlyConfigured(f"MARKETDAILY_HOME is {HOME}, which the demo may empty at any time.")

INSTALLED_APPS = [
    "marketdaily",
    "markets",
    "portfolios",
    "council",
    "audits",
    "reports",
    "simulator",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "anymail",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "marketdaily.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "portfolios.middleware.subscriber_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "portfolios.accounts.staff.AdminGuard",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "marketdaily.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_database_url = env.str("DATABASE_URL", "")
if _database_url and not _database_url.startswith(("postgres://", "postgresql://", "sqlite:///")):
    raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite:///.")
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(HOME / "marketdaily.sqlite3")}
}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # Without IMMEDIATE, a transaction that reads and then writes fails with "database is locked".
    DATABASES["default"]["OPTIONS"] = {
        "timeout": 20,
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout keeps them beside it.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "portfolios.context.installation",
            ]
        },
    }
]

STATIC_URL = "/static/"
# Served from where the apps keep them, so that an installation has no collectstatic step.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("zh-hant", "繁體中文"), ("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "Asia/Taipei"
