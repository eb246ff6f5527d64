"""Model vendors and the council."""

from marketdaily.settings.environment import env

COUNCIL_LANGUAGE = env.str("COUNCIL_LANGUAGE", "zh-hant")
