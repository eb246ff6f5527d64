"""The audit and the graders."""

from marketdaily.settings.environment import env

# Checks whose findings are recorded, and stop nothing.
AUDIT_SHADOW_CHECKS = env.list("AUDIT_SHADOW_CHECKS", default=[])

# NAME:MODEL:PRICE_IN:PRICE_OUT[:CAP], with prices in US dollars per million tokens.
GRADERS = env.list(
    "GRADERS", default=["sonnet:claude-sonnet-5-5:2:10", "opus:claude-opus-5-5:4:20"]
)
# US dollars: the most that one call may cost, and that all graders may spend in 24 hours.
GRADER_CAP = env.float("GRADER_CAP", 1.5)
GRADER_DAILY_CAP = env.float("GRADER_DAILY_CAP", 6.0)
GRADER_SAMPLE = env.int("GRADER_SAMPLE", 12)
GRADER_SECONDS = env.int("GRADER_SECONDS", 120)
