"""A column is said once, and serves a list, its export and a record's own page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from marketdaily.console.blocks import Cell, Table, Text
from marketdaily.console.wording import counted, edition_link, punctuality, state_cell
from markets.models import Edition, Flag
from markets.terms import Basis
from reports.models import Report
from reports.models.rollups import Counts
from reports.rollups import count_output


@dataclass(frozen=True)
class Column:
    label: Text
    value: Callable[[Any], object]
    order: str | None = None
    wraps: bool = False

    def for_list(self, position: int) -> Callable[[Any], str]:
        """Return the column as an entry of `list_display`."""

        def show(row: Any) -> str:
            cell = Cell.of(self.value(row))
            # The list itself links its first column to the row's page.
            cell = cell if position else replace(cell, link="")
            return render_to_string("admin/console/list_cell.html", {"cell": cell, "column": self})

        show.__name__ = f"column_{position}"
        vars(show).update(short_description=self.label, admin_order_field=self.order)
        return show


def field(
    label: Text, path: str, shown: Callable[[Any], object] | None = None, *, wraps: bool = False
) -> Column:
    """Return a sortable column of one field, such as `edition.date`."""
    read = attrgetter(path)
    value = (lambda row: shown(read(row))) if shown else read
    return Column(label, value, path.replace(".", "__"), wraps)


def choice(label: Text, name: str) -> Column:
    return Column(label, lambda row: getattr(row, f"get_{name}_display")(), name)


def yes_or_no(value: bool) -> str:
    return str(_("Yes") if value else _("No"))


def urgency(flag: Flag) -> Cell:
    if flag.reviewed_at:
        return Cell(_("Reviewed"), tone="good")
    return Cell(_("Urgent"), tone="bad") if flag.urgent else Cell(_("Routine"), tone="warn")


def runs() -> QuerySet[Edition]:
    """Return editions with all that `RUN_COLUMNS` reads."""
    flags = Flag.objects.filter(editions=OuterRef("pk"), reviewed_at=None)
    open_flags = Subquery(flags.values("editions").annotate(count=Count("pk")).values("count"))
    return Edition.objects.select_related("rollup").defer("context").annotate(open_flags=open_flags)


def _counts(edition: Edition) -> Counts:
    """A run that waits for the admin has no rollup yet, and one that is resent has an old one."""
    if edition.state == Edition.State.SENDING:
        return count_output(edition)
    return edition.rollup.counts if hasattr(edition, "rollup") else Counts()


RUN_COLUMNS = [
    Column(_("Edition"), edition_link, "date"),
    Column(_("State"), state_cell, "state"),
    Column(_("Timing"), punctuality),
    Column(_("Cards"), lambda run: counted(_counts(run).cards, Basis), wraps=True),
    Column(_("Reports"), lambda run: counted(_counts(run).reports, Report.State)),
    Column(_("Open flags"), lambda run: run.open_flags and Cell(str(run.open_flags), tone="warn")),
]


def run_table(title: Text, editions: Iterable[Edition]) -> Table:
    rows = [[column.value(edition) for column in RUN_COLUMNS] for edition in editions]
    return Table("runs", title, [column.label for column in RUN_COLUMNS], rows)
