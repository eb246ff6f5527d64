"""Noticing a late edition, and telling an outside monitor that the service is alive."""

import httpx
from django.conf import settings
from django.db.models import Q

from markets import clock
from markets.flags import raise_flag
from markets.models import Edition
from reports.editions import claims, timing
from reports.models import Report


def watch() -> None:
    """The ping stays away while an edition is late, in case our own alert cannot leave either."""
    running = Edition.objects.filter(mode=Edition.Mode.LIVE, state__in=claims.UNFINISHED)
    late = [edition for edition in running if flag_if_late(edition)]
    if settings.MONITOR_PING_URL and not late:
        _ping()


def flag_if_late(edition: Edition) -> bool:
    limit = edition.send_at + timing.GRACE
    if not edition.is_live or clock.now() <= limit:
        return False
    if edition.state == Edition.State.SENDING:
        unsent = Q(state__in=[Report.State.WAITING, Report.State.SENDING])
        late = edition.reports.filter(unsent | Q(sent_at__gt=limit))
        if not (count := late.count()):
            return False
        error = late.exclude(error="").values_list("error", flat=True).first()
        detail = f"{count} of its reports had not left" + (f" ({error})" if error else "")
    elif edition.expires_at and clock.now() >= edition.expires_at:
        # It is about to be skipped, which raises an alert of its own.
        return False
    else:
        detail = "its delivery had not begun"
    minutes = timing.GRACE.seconds // 60
    message = f"Edition {edition} is late: {minutes} minutes after its hour, {detail}."
    raise_flag("edition_late", message, edition=edition, urgent=True)
    return True


def _ping() -> None:
    try:
        httpx.get(settings.MONITOR_PING_URL, timeout=10).raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise_flag("monitor_ping", f"The outside monitor's ping failed: {type(error).__name__}.")
