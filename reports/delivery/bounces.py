"""Bounces and complaints, which the mail service reports by webhook."""

import re
from typing import Any

from anymail.signals import AnymailTrackingEvent, EventType, RejectReason, tracking
from django.conf import settings
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt

from portfolios.models import Subscriber

Stopped = Subscriber.Stopped
BY_EVENT = {EventType.COMPLAINED: Stopped.COMPLAINED, EventType.UNSUBSCRIBED: Stopped.UNSUBSCRIBED}
BY_REJECT_REASON = {
    RejectReason.BOUNCED: Stopped.BOUNCED,
    RejectReason.INVALID: Stopped.BOUNCED,
    RejectReason.UNSUBSCRIBED: Stopped.UNSUBSCRIBED,
}
# Anymail reports soft and hard bounces alike; the service's own word for it tells them apart.
SOFT_BOUNCE = re.compile(r"'(soft[_ ]?bounced?|transient)'", re.IGNORECASE)


@csrf_exempt
def webhook(request: HttpRequest) -> HttpResponse:
    """Hand the request to Anymail's view for the chosen service, which is open without a secret."""
    if not settings.ANYMAIL.get("WEBHOOK_SECRET"):
        raise Http404
    view = resolve(f"/{settings.MAIL_SERVICE}/tracking/", urlconf="anymail.urls").func
    response: HttpResponse = view(request)
    return response


@receiver(tracking)
def stop_mail(event: AnymailTrackingEvent, **kwargs: Any) -> None:
    if event.recipient and (reason := _reason_to_stop(event)):
        Subscriber.objects.filter(email__iexact=event.recipient).update(stopped=reason)


def _reason_to_stop(event: AnymailTrackingEvent) -> str | None:
    """A soft bounce or a refusal of our content says nothing about the address."""
    if SOFT_BOUNCE.search(str(event.esp_event)):
        return None
    if event.event_type == EventType.BOUNCED:
        return BY_REJECT_REASON.get(event.reject_reason or RejectReason.BOUNCED)
    if event.event_type == EventType.REJECTED:
        return BY_REJECT_REASON.get(event.reject_reason)
    return BY_EVENT.get(event.event_type)
