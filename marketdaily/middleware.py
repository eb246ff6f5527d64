from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    """Give each response the site's policy, unless it brings its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_admin = request.resolver_match and "admin" in request.resolver_match.app_names
        policy = (
            settings.ADMIN_CONTENT_SECURITY_POLICY if is_admin else settings.CONTENT_SECURITY_POLICY
        )
        response.setdefault("Content-Security-Policy", "; ".join(map(" ".join, policy.items())))
        return response

    return middleware
