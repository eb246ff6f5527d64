"""Market data services."""

from marketdaily.settings.environment import env

# One prefix for every service, each under its own name: {prefix}/twse/…, {prefix}/yahoo/…
FEEDS_BASE_URL = env.str("FEEDS_BASE_URL", "").rstrip("/")
# Multiplies the pause between two requests to one service.
FEEDS_PACE = env.float("FEEDS_PACE", 1.0)
FEEDS_TIMEOUT_SECONDS = env.float("FEEDS_TIMEOUT_SECONDS", 15.0)
# Yahoo and Nasdaq refuse the default agents of HTTP libraries.
FEEDS_USER_AGENT = env.str("FEEDS_USER_AGENT", "Mozilla/5.0")
HISTORY_YEARS = env.int("HISTORY_YEARS", 3)
TIINGO_API_KEY = env.str("TIINGO_API_KEY", "")
