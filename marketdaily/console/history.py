"""Who did what in the console, in the admin's own log."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import gettext as _

from marketdaily.console.blocks import Table, Text
from marketdaily.console.wording import moment
from markets import clock
from portfolios.models import Subscriber


def record(request: HttpRequest, subject: Model, message: Text, *, kind: int = CHANGE) -> LogEntry:
    # A subscriber goes by number, so that no address outlives a deleted account.
    name = f"#{subject.pk}" if isinstance(subject, Subscriber) else str(subject)
    return LogEntry.objects.create(
        action_time=clock.now(),
        user_id=str(request.user.pk),
        content_type=get_content_type_for_model(subject),
        object_id=str(subject.pk),
        object_repr=name[:200],
        action_flag=kind,
        change_message=str(message),
    )


def history_table(subject: Model) -> Table:
    kind = get_content_type_for_model(subject)
    entries = LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk))
    rows = [
        [entry.get_change_message(), entry.user, moment(entry.action_time)]
        for entry in entries.select_related("user")
    ]
    columns = [_("What was done"), _("By"), _("When")]
    return Table("history", _("Admin history"), columns, rows, empty=_("Nobody has acted on it."))
