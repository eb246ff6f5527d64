"""The audit and the graders."""

from marketdaily.settings.environment import env

# Checks whose findings are recorded, and stop nothing.
AUDIT_SHADOW_CHECKS = env.list("AUDIT_SHADOW_CHECKS", default=[])
