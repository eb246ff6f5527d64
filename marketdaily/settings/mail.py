"""The mail service, and where alerts go."""

import os

from marketdaily.settings.environment import env

# Empty for the local outbox, `smtp`, or the name of one of Anymail's backends.
MAIL_SERVICE = env.str("MAIL_SERVICE", "").strip().lower()
MAIL_LEAVES = bool(MAIL_SERVICE)
DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.str("MAIL_FROM", "MarketDaily <marketdaily@localhost>")
EMAIL_TIMEOUT = env.int("MAIL_TIMEOUT", 20)

# Mails a UTC day that the service allows (0: no limit), and how many of them reports leave alone.
MAIL_DAILY_LIMIT = env.int("MAIL_DAILY_LIMIT", 0)
MAIL_RESERVE = env.int("MAIL_RESERVE", 20)
# Codes a day for a public site's newcomers. The rest of the reserve is for members and alerts.
MAIL_NEWCOMER_LIMIT = env.int("MAIL_NEWCOMER_LIMIT", MAIL_RESERVE // 2 if MAIL_DAILY_LIMIT else 200)
# SMTP servers allow few connections from one client.
MAIL_CONNECTIONS = env.int("MAIL_CONNECTIONS", 4 if MAIL_SERVICE == "smtp" else 24)

ANYMAIL = {"REQUESTS_TIMEOUT": EMAIL_TIMEOUT} | {
    name.removeprefix("ANYMAIL_"): value
    for name, value in os.environ.items()
    if name.startswith("ANYMAIL_") and value
}

if MAIL_SERVICE == "smtp":
    vars().update(env.email_url("SMTP_URL"))
elif MAIL_SERVICE:
    EMAIL_BACKEND = f"anymail.backends.{MAIL_SERVICE}.EmailBackend"
else:
    EMAIL_BACKEND = "reports.delivery.outbox.OutboxBackend"

ALERT_WEBHOOK_URL = env.str("ALERT_WEBHOOK_URL", "")
MONITOR_PING_URL = env.str("MONITOR_PING_URL", "")
