"""Accounts that the operator makes from the command line."""

from django.core.validators import validate_email

from markets import clock
from markets.terms import Language
from portfolios.models import Subscriber


def usual_colours(language: str) -> Subscriber.Colours:
    return (
        Subscriber.Colours.RED_UP if language == Language.ZH_HANT else Subscriber.Colours.GREEN_UP
    )


def enrol(email: str, *, language: str | None = None) -> Subscriber:
    """Return this address's subscriber, making a confirmed one if there is none.

    The operator vouches for the address. Raises ValidationError if it is not one.
    """
    email = email.strip().lower()
    validate_email(email)
    subscriber, is_new = Subscriber.objects.get_or_create(email=email)
    subscriber.language = language or subscriber.language
    if is_new:
        subscriber.colours = usual_colours(subscriber.language)
    subscriber.confirmed_at = subscriber.confirmed_at or clock.now()
    subscriber.save(update_fields=["language", "colours", "confirmed_at"])
    return subscriber


def enrol_admin(email: str) -> Subscriber:
    admin = enrol(email)
    admin.is_staff = admin.is_superuser = True
    admin.save(update_fields=["is_staff", "is_superuser"])
    return admin
