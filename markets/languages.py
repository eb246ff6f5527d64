from django.conf import settings
from django.utils.translation import get_language


def active_language() -> str:
    """Like `get_language`, which gives None while translation is switched off."""
    return get_language() or settings.LANGUAGE_CODE
