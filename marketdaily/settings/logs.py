"""Logs go to standard error: JSON lines for a machine, plain lines on a terminal."""

import sys

from marketdaily import PRODUCT_APPS
from marketdaily.settings.environment import env

LOG_FORMAT = env.choice("LOG_FORMAT", ["json", "text"], "text" if sys.stderr.isatty() else "json")
LOG_LEVEL = env.choice("LOG_LEVEL", ["debug", "info", "warning", "error"], "info").upper()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {"()": "marketdaily.logs.SafeFormatter", "as_json": LOG_FORMAT == "json"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "safe"}},
    # Below WARNING, libraries log whole URLs and queries.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # It warns of each request that waits for a thread.
        "waitress.queue": {"level": "ERROR"},
        **{app: {"level": LOG_LEVEL} for app in PRODUCT_APPS},
    },
}
