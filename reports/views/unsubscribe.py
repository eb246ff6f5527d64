from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from portfolios.models import Subscriber
from reports import links
from reports.views.doors import speak, unlisted


# A mail client posts with no cookie (RFC 8058); the signed token is the proof.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Show a button, and act only on a POST: link scanners open every link in a mail."""
    subscriber_id = links.unsubscriber(token)
    if subscriber_id is None:
        return render(request, "reports/unsubscribe.html", {"is_invalid": True}, status=404)
    subscriber = Subscriber.objects.filter(pk=subscriber_id)
    receiving = subscriber.filter(stopped="")
    if request.method == "POST":
        receiving.update(stopped=Subscriber.Stopped.UNSUBSCRIBED)
    speak(request, subscriber.values_list("language", flat=True).first())
    return unlisted(render(request, "reports/unsubscribe.html", {"receives": receiving.exists()}))
