"""The doctor's examinations of the mail service."""

from collections.abc import Iterator

from anymail.exceptions import AnymailError
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import get_connection, send_mail
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from marketdaily.logs import redact
from marketdaily.operations.diagnoses import Diagnosis, Status
from markets.terms import Market
from portfolios.models import Subscriber
from reports.delivery import outbox

NEARLY_FULL = 0.8


def service(*, send: bool) -> Iterator[Diagnosis]:
    """Mail the admins. Without `send`, only sign in, which tries SMTP and no API."""
    admins = list(Subscriber.objects.filter(is_staff=True, is_active=True)) if send else []
    try:
        with get_connection() as connection:
            for admin in admins:
                with translation.override(admin.language):
                    body = render_to_string("operations/test_mail.txt", {"url": settings.SITE_URL})
                    send_mail(
                        _("MarketDaily test mail"), body, None, [admin.email], connection=connection
                    )
    except (AnymailError, ImproperlyConfigured, ImportError, OSError) as error:
        problem = redact(" ".join(str(error).split()))[:300]
        advice = "Check the service's key or SMTP_URL, and that it lets you send as MAIL_FROM."
        yield Diagnosis("mail", Status.FAIL, f"{problem} {advice}", urgent=True)
        return
    if not settings.MAIL_LEAVES:
        message = f"No mail leaves: it is written to {outbox.folder()}. `setup` takes a service."
        yield Diagnosis("mail", Status.WARN, message)
    elif admins:
        message = f"{settings.MAIL_SERVICE} accepted a test mail to the admin. See that it arrives."
        yield Diagnosis("mail", Status.OK, message)
    else:
        yield Diagnosis("mail", Status.WARN, "No test mail was sent.")
    if settings.MAIL_SERVICE not in ("", "smtp") and not settings.ANYMAIL.get("WEBHOOK_SECRET"):
        message = "Bounces cannot be reported without ANYMAIL_WEBHOOK_SECRET. Run `setup`."
        yield Diagnosis("bounces", Status.WARN, message)


def limit() -> Iterator[Diagnosis]:
    if not settings.MAIL_LEAVES:
        return
    reports = sum(Subscriber.objects.receiving(market).count() for market in Market)
    needed, allowed = reports + settings.MAIL_RESERVE, settings.MAIL_DAILY_LIMIT
    need = f"A day takes {reports:,} reports and a reserve of {settings.MAIL_RESERVE}"
    if not allowed:
        yield Diagnosis("mail limit", Status.OK, f"{need}. MAIL_DAILY_LIMIT sets no limit.")
    elif needed > allowed:
        message = f"{need}, but MAIL_DAILY_LIMIT is {allowed:,}, so reports will be held back."
        yield Diagnosis("mail limit", Status.FAIL, f"{message} Move to a larger plan.", urgent=True)
    else:
        status = Status.WARN if needed > allowed * NEARLY_FULL else Status.OK
        yield Diagnosis("mail limit", status, f"{need}, of the {allowed:,} allowed.")
