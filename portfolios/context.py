"""What every page knows about the installation."""

from django.conf import settings
from django.http import HttpRequest


def installation(request: HttpRequest) -> dict[str, dict[str, bool | str]]:
    return {
        "installation": {
            "public": settings.PUBLIC_SITE,
            "simulated": settings.SIMULATED,
            "mail_leaves": settings.MAIL_LEAVES,
            "demo_door": settings.DEMO_DOOR_URL,
        }
    }
