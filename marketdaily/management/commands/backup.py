from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseError

from marketdaily.logs import redact
from marketdaily.operations import backups
from marketdaily.operations.locks import OperationError, mark_in_use


class Command(BaseCommand):
    help = "Write the database, secret key and roster to one file. The service may keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target", nargs="?", type=Path, help="a new file or a folder (default: HOME/backups)"
        )

    def handle(self, *, target: Path | None, **options: Any) -> None:
        if target and target.is_dir():
            target /= f"backup-{backups.stamp()}.zip"
        if target and target.exists():
            raise CommandError(f"{target} exists already. Give a new name.")
        if target and not target.parent.is_dir():
            raise CommandError(f"There is no folder {target.parent}.")
        try:
            mark_in_use()
            self.stdout.write(str(backups.back_up(target)))
        except (OperationError, OSError, DatabaseError) as error:
            raise CommandError(redact(str(error))) from error
