from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks

from audits.graders.roster import check_graders


class AuditsConfig(AppConfig):
    name = "audits"

    def ready(self) -> None:
        checks.register(check_graders)
        checks.register(check_shadow_list)


def check_shadow_list(**options: Any) -> list[checks.CheckMessage]:
    if not settings.AUDIT_SHADOW_CHECKS:
        return []
    # Compiling the lexicons takes a moment, which only an operator with a shadow list pays.
    from audits.review import unknown_checks

    hint = "`list_checks` prints the names."
    return [
        checks.Error(f"AUDIT_SHADOW_CHECKS names no check: {name}", hint, id="audits.E001")
        for name in unknown_checks(settings.AUDIT_SHADOW_CHECKS)
    ]
