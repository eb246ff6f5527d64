"""Who may join: anyone on a public installation, and the invited on a private one."""

from datetime import timedelta

from allauth.core import ratelimit
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest

from markets import clock
from portfolios.models import Invitation, Subscriber
from portfolios.subscribers import usual_colours

SESSION_KEY = "invitation"
ABANDONED_AFTER = timedelta(days=1)


def create_invitation(*, note: str = "", uses: int = 1, days: int = 14) -> Invitation:
    expires_at = clock.now() + timedelta(days=days)
    return Invitation.objects.create(note=note, uses_left=uses, expires_at=expires_at)


def present(request: HttpRequest, token: str) -> bool:
    """Remember this invitation for the visit, if it is open."""
    invitation = Invitation.objects.open().filter(token=token).first()
    if invitation:
        request.session[SESSION_KEY] = invitation.pk
    return invitation is not None


def may_join(request: HttpRequest) -> bool:
    return settings.PUBLIC_SITE or _presented(request).exists()


def has_room(request: HttpRequest, *, take: bool = False) -> bool:
    """Say whether a newcomer can be mailed a code today. The invited always can."""
    if not settings.PUBLIC_SITE or _presented(request).exists():
        return True
    return bool(ratelimit.consume(request, action="newcomer_code", key="*", dry_run=not take))


def candidate(request: HttpRequest, email: str) -> Subscriber | None:
    """Return the account that a code mailed to this address would open, if there may be one."""
    active = Subscriber.objects.filter(email=email, is_active=True)
    if not may_join(request):
        return active.exclude(confirmed_at=None).first()
    now, language = clock.now(), request.LANGUAGE_CODE
    unconfirmed = Subscriber.objects.filter(confirmed_at=None, is_staff=False)
    unconfirmed.filter(joined_at__lt=now - ABANDONED_AFTER, holdings=None).delete()
    Subscriber.objects.get_or_create(email=email)
    unconfirmed.filter(email=email).update(
        joined_at=now, language=language, colours=usual_colours(language)
    )
    return active.first()


@transaction.atomic
def admit(request: HttpRequest, newcomer: Subscriber) -> bool:
    """Confirm someone who has entered their code, if they may still join.

    An invitation is used only now, so that a mistyped address does not spend it.
    """
    invited = _presented(request).update(uses_left=F("uses_left") - 1)
    if not (invited or settings.PUBLIC_SITE):
        return False
    newcomer.confirmed_at = clock.now()
    newcomer.save(update_fields=["confirmed_at"])
    return True


def _presented(request: HttpRequest) -> QuerySet[Invitation]:
    return Invitation.objects.open().filter(pk=request.session.get(SESSION_KEY, 0))
