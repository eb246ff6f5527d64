"""The mail service."""

MAIL_LEAVES = False
MAIL_DAILY_LIMIT = 0
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
