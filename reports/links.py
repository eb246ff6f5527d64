"""The signed links in a mail. Each opens one page, and signs nobody in."""

import datetime as dt
import re
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.urls import reverse

from markets import clock

LINK_LIFE = dt.timedelta(days=30)
UNSUBSCRIBE_SALT = "reports.unsubscribe"
# By its shape, as a stored mail may have been signed with another key, for another address.
UNSUBSCRIBE_PATH = re.compile(r"/unsubscribe/\d+:[\w-]+/")


def absolute(name: str, *args: object) -> str:
    return f"{settings.SITE_URL}{reverse(name, args=args)}"


def last_day() -> dt.date:
    """Return the last day on which a link made now opens."""
    return clock.now().date() + LINK_LIFE


def signed_url(path: str, *, until: dt.date, **query: str) -> str:
    token = _page_signer(path).sign(signing.b62_encode(until.toordinal()))
    return f"{settings.SITE_URL}{path}?{urlencode({'t': token, **query}, safe=':')}"


def opens(path: str, token: str) -> bool:
    """Say whether this token was made for this page and has not expired."""
    try:
        until = signing.b62_decode(_page_signer(path).unsign(token))
    except signing.BadSignature:
        return False
    return clock.now().date().toordinal() <= until


def evidence_path(edition_id: int, symbol: str) -> str:
    return reverse("reports:evidence", args=[edition_id, symbol])


def report_path(key: UUID) -> str:
    return reverse("reports:report", args=[key])


def unsubscribe_url(subscriber_id: int) -> str:
    """Return the same link on each call. It never expires: an old mail must still stop new ones."""
    token = signing.Signer(salt=UNSUBSCRIBE_SALT).sign(str(subscriber_id))
    return absolute("reports:unsubscribe", token)


def unsubscriber(token: str) -> int | None:
    """Return the id of the subscriber whose link this is."""
    try:
        return int(signing.Signer(salt=UNSUBSCRIBE_SALT).unsign(token))
    except signing.BadSignature:
        return None


def without_unsubscribe(part: str) -> str:
    """Point a mail's unsubscribe link at the settings, which need a sign-in."""
    return UNSUBSCRIBE_PATH.sub(reverse("portfolios:settings"), part)


def _page_signer(path: str) -> signing.Signer:
    return signing.Signer(salt=f"reports.page:{path}")
