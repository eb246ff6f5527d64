"""The secret key, the site's address, and what follows from serving it over HTTPS."""

import secrets
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from marketdaily.private import private_file
from marketdaily.settings.environment import HOME, env


def _stored_key() -> str:
    path = HOME / "secret-key"
    if not path.exists():
        with private_file(path, replace=False) as draft:
            draft.write_text(secrets.token_urlsafe(48))
    return path.read_text().strip()


SECRET_KEY = env.str("SECRET_KEY", "") or _stored_key()

SITE_URL = (env.str("SITE_URL", "") or "http://127.0.0.1:8000").rstrip("/")
try:
    _site = urlsplit(SITE_URL)
except ValueError as error:
    raise ImproperlyConfigured(f"SITE_URL is not a URL: {error}.") from error

# Loopback stays allowed, for health checks and for an admin at the machine.
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *filter(None, [_site.hostname])]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]

_is_https = _site.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _is_https
SECURE_SSL_REDIRECT = _is_https
SECURE_REDIRECT_EXEMPT = [r"^health/"]
# Browsers' preload lists take only a year or more, so joining them remains the operator's choice.
SECURE_HSTS_SECONDS = env.int("HSTS_SECONDS", 30 * 24 * 3600) if _is_https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _is_https

# The one peer whose X-Forwarded-For and X-Forwarded-Proto the web server believes.
TRUSTED_PROXY = env.str("TRUSTED_PROXY", "")

CONTENT_SECURITY_POLICY = {
    "default-src": "'self'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self' data:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}
# Unfold's Alpine.js evaluates its attributes, and the console shows mails with their inline styles.
ADMIN_CONTENT_SECURITY_POLICY = CONTENT_SECURITY_POLICY | {
    "script-src": "'self' 'unsafe-eval'",
    "style-src": "'self' 'unsafe-inline'",
}
