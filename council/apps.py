from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks

from council.roster import RosterError, load_roster
from markets.terms import Language


class CouncilConfig(AppConfig):
    name = "council"

    def ready(self) -> None:
        checks.register(check_council)


def check_council(**kwargs: Any) -> list[checks.CheckMessage]:
    errors: list[checks.CheckMessage] = []
    try:
        load_roster()
    except RosterError as exc:
        hint = "docs/council.md explains the file. Without it, the default nine seats apply."
        errors.append(checks.Error(str(exc), hint=hint, id="council.E001"))
    if settings.COUNCIL_LANGUAGE not in Language.values:
        hint = f"Use one of: {', '.join(Language.values)}."
        errors.append(checks.Error("COUNCIL_LANGUAGE is unknown.", hint=hint, id="council.E002"))
    return errors
