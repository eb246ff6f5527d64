"""The council. Its seats, chains and limits are in the roster file, not here."""

from marketdaily.settings.environment import env

COUNCIL_LANGUAGE = env.str("COUNCIL_LANGUAGE", "zh-hant")
MODEL_REPLY_DAYS = env.int("MODEL_REPLY_DAYS", 14)
