"""Who may open a page."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest, HttpResponseBase

from portfolios.models import Subscriber

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class SubscriberRequest(HttpRequest):
    """The request of a view behind `login_required`."""

    user: Subscriber


def public_or_signed_in(view: View) -> View:
    """Open a page to everyone on a public installation, and to subscribers on a private one."""
    return user_passes_test(lambda user: settings.PUBLIC_SITE or user.is_authenticated)(view)
