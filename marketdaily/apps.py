from django.apps import AppConfig
from django.core import checks

from marketdaily.operations.checks import check_settings


class MarketDailyConfig(AppConfig):
    name = "marketdaily"

    def ready(self) -> None:
        checks.register(check_settings, "settings")
