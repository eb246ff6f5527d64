import json
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import translation

from markets.models import Instrument
from markets.terms import Language
from portfolios.importing import files, history
from portfolios.importing.plans import Plan
from portfolios.importing.positions import settle
from portfolios.importing.reading import read
from portfolios.importing.values import Answers, CostIs, RefusedError, Skipped, Statement
from portfolios.subscribers import enrol


class Command(BaseCommand):
    help = "Add and update a subscriber's holdings from a broker's file or a typed list."
    # The full set loads every view, which would double the time to start.
    requires_system_checks = ("settings",)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the subscriber, who is made and confirmed if new")
        parser.add_argument("file", type=Path, help="CSV, TSV, text or .xlsx")
        parser.add_argument("--language", choices=Language.values, help="of their reports")
        parser.add_argument(
            "--cost-is", choices=CostIs.values, help='what a column called just "Cost" holds'
        )
        parser.add_argument("--dry-run", action="store_true", help="save nothing")
        parser.add_argument("--json", action="store_true", help="print the file's holdings as JSON")

    @translation.override(Language.EN)
    def handle(self, *args: Any, email: str, file: Path, **options: Any) -> None:
        statement = _read(file, Answers(cost_is=options["cost_is"]))
        for skipped in statement.skipped:
            self._remark(f"Skipped line {skipped.place.line}: {_why(skipped)}")
        for position in statement.positions:
            for note in position.notes:
                self._remark(f"{position.listing.symbol}: {note.label}")
        plan = _save(email, statement, options["language"], dry_run=options["dry_run"])
        self.stdout.write(_as_json(statement) if options["json"] else _as_text(statement))
        if plan is None:
            raise CommandError(f"{file} has no holding that can be imported. Nothing was changed.")
        self._remark(
            f"{len(plan.added)} added, {len(plan.changed)} changed, {len(plan.unchanged)} "
            f"unchanged, {len(statement.skipped)} skipped."
            + (" A dry run: nothing was saved." if options["dry_run"] else "")
        )

    def _remark(self, text: str) -> None:
        self.stderr.write(text, style_func=str)


def _read(file: Path, answers: Answers) -> Statement:
    try:
        with file.open("rb") as stream:
            return settle(read(stream.read(files.MAX_BYTES + 1)), answers)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    except RefusedError as error:
        hint = "" if Instrument.objects.exists() else " (`serve` and `load_prices` load the list.)"
        raise CommandError(f"{file}: {error}{hint}") from error


@transaction.atomic
def _save(email: str, statement: Statement, language: str | None, *, dry_run: bool) -> Plan | None:
    """A dry run does the same work and rolls it back, so it meets the same refusals."""
    try:
        subscriber = enrol(email, language=language)
    except ValidationError as error:
        raise CommandError(f"{email} is not an e-mail address.") from error
    try:
        plan = history.apply(subscriber, statement) if statement.positions else None
    except ValidationError as error:
        raise CommandError(error.messages[0]) from error
    transaction.set_rollback(dry_run or plan is None)
    return plan


def _why(skipped: Skipped) -> str:
    sheet = f", sheet {skipped.place.sheet}" if skipped.place.sheet else ""
    return f"{skipped.reason.label} ({skipped.place.text}{sheet})"


def _plain(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:f}"


def _as_json(statement: Statement) -> str:
    holdings = [
        {
            "symbol": each.listing.symbol,
            "quantity": _plain(each.quantity),
            "cost": _plain(each.cost),
        }
        for each in statement.positions
    ]
    skipped = [{"line": each.place.line, "reason": _why(each)} for each in statement.skipped]
    return json.dumps({"holdings": holdings, "skipped": skipped}, ensure_ascii=False)


def _as_text(statement: Statement) -> str:
    return "\n".join(
        f"{each.listing.symbol:<8}{_plain(each.quantity) or '-':>14} @ "
        f"{_plain(each.cost) or '-':<14}{each.listing.name or each.listing.name_zh}"
        for each in statement.positions
    )
