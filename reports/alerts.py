"""Telling the admins: urgent flags at once, and the rest in at most one digest a day."""

import datetime as dt
import logging
from collections.abc import Callable, Sequence

import httpx
from anymail.exceptions import AnymailError
from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone, translation

from markets import clock
from markets.flags import raise_flag
from markets.models import Flag
from portfolios.models import Subscriber
from reports.models import Digest
from reports.threads import DaemonExecutor

logger = logging.getLogger(__name__)

# After the evening's edition, so that one digest covers the whole day.
DIGEST_TIME = dt.time(21, 0)
PATIENCE_SECONDS = 120


def send_due() -> None:
    send_urgent()
    now = timezone.localtime(clock.now())
    if now.time() >= DIGEST_TIME and _untold(urgent=False):
        digest, is_first = Digest.objects.get_or_create(date=now.date())
        if is_first and not _send(urgent=False, seconds=PATIENCE_SECONDS):
            digest.delete()


def send_urgent(*, seconds: float = PATIENCE_SECONDS) -> None:
    """Return within about this many seconds, whatever hangs."""
    _send(urgent=True, seconds=seconds)


def _untold(*, urgent: bool) -> list[Flag]:
    return list(
        Flag.objects.filter(urgent=urgent, alerted_at=None, reviewed_at=None).order_by("pk")
    )


def _send(*, urgent: bool, seconds: float) -> bool:
    """Claim the flags and tell of them. They are released again if no channel took them."""
    unclaimed = Flag.objects.filter(alerted_at=None)
    flags = [
        flag
        for flag in _untold(urgent=urgent)
        if unclaimed.filter(pk=flag.pk).update(alerted_at=clock.now())
    ]
    if not flags:
        return False
    admins = Subscriber.objects.filter(is_staff=True, is_active=True)
    share = seconds / (len(admins) + 1)
    told = []
    try:
        if urgent and settings.ALERT_WEBHOOK_URL:
            told.append(_post(flags, seconds=share))
        told += [_mail(admin, flags, urgent=urgent, seconds=share) for admin in admins]
    finally:
        if not any(told):
            Flag.objects.filter(pk__in=[flag.pk for flag in flags]).update(alerted_at=None)
    return any(told)


def _mail(admin: Subscriber, flags: Sequence[Flag], *, urgent: bool, seconds: float) -> bool:
    context = {
        "flags": flags,
        "urgent": urgent,
        "site_url": settings.SITE_URL,
        "simulated": settings.SIMULATED,
    }
    with translation.override(admin.language):
        subject = " ".join(render_to_string("alerts/subject.txt", context).split())
        body = render_to_string("alerts/body.txt", context)
    return _attempt("mail", lambda: send_mail(subject, body, None, [admin.email]), seconds)


def _post(flags: Sequence[Flag], *, seconds: float) -> bool:
    text = "\n".join(f"MarketDaily: {flag.message}" for flag in flags)
    payload = {"text": text, "causes": [flag.cause for flag in flags]}
    url = settings.ALERT_WEBHOOK_URL
    return _attempt(
        "webhook", lambda: httpx.post(url, json=payload, timeout=10).raise_for_status(), seconds
    )


def _attempt(channel: str, send: Callable[[], object], seconds: float) -> bool:
    try:
        DaemonExecutor().submit(send).result(timeout=seconds)
    except (AnymailError, OSError, httpx.HTTPError, httpx.InvalidURL) as error:
        message = f"An alert could not be sent by {channel}: {type(error).__name__}."
        logger.error(message)
        raise_flag(f"alert_failed:{channel}", message)
        return False
    return True
