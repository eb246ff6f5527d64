"""The demo's way in, which needs neither mail nor an authenticator app."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from portfolios.models import Subscriber
from portfolios.signin import is_demo, sign_in
from simulator.demo.people import ADMINS, READERS

VISITORS = [reader.email for reader in READERS[:2]] + list(ADMINS)


def door(request: HttpRequest) -> HttpResponse:
    if not is_demo():
        raise Http404
    visitors = Subscriber.objects.filter(email__in=VISITORS, is_active=True).order_by("pk")
    if request.method != "POST":
        return render(request, "demo/door.html", {"visitors": visitors})
    visitor = get_object_or_404(visitors, email=request.POST.get("email"))
    entered = sign_in(request, visitor, trusted=True)
    latest = visitor.reports.order_by("edition__send_at").last()
    return redirect("reports:report", latest.key) if latest and "mail" in request.POST else entered
