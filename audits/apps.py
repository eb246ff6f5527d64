from django.apps import AppConfig
from django.core import checks

from audits.graders.roster import check_graders


class AuditsConfig(AppConfig):
    name = "audits"

    def ready(self) -> None:
        checks.register(check_graders)
