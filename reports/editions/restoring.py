"""After a restore, the database no longer knows which mails left since its backup."""

import datetime as dt

from django.db import transaction

from markets import calendars, clock
from markets.flags import raise_flag
from markets.models import Edition
from markets.terms import Market
from reports.editions import claims, opening, timing
from reports.models import Report


@transaction.atomic
def close_editions_due_until(moment: dt.datetime) -> None:
    """End every edition that could have been sent by `moment`, so that none is sent again."""
    today = moment.astimezone(calendars.ZONES[Market.TW]).date()
    for market in Market:
        if calendars.has_edition(market, today) and timing.starts_at(market, today) <= moment:
            opening.open_live(market, today)

    for edition in Edition.objects.filter(state__in=claims.UNFINISHED):
        edition.reports.filter(state__in=[Report.State.WAITING, Report.State.SENDING]).update(
            state=Report.State.UNKNOWN, error="The database was restored from a backup"
        )
        sending = edition.state == Edition.State.SENDING
        edition.state = Edition.State.DONE if sending else Edition.State.SKIPPED
        edition.finished_at = clock.now()
        edition.save(update_fields=["state", "finished_at"])
        message = f"A restore closed edition {edition}, because its mail may have left already."
        raise_flag("restored", message, edition=edition)
