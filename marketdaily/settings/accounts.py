"""Who may join, and how they sign in."""

from marketdaily.settings.environment import env

AUTH_USER_MODEL = "portfolios.Subscriber"
PUBLIC_SITE = env.bool("PUBLIC_SITE", False)
