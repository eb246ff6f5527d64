from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseError

from marketdaily.logs import redact
from marketdaily.operations.locks import OperationError
from marketdaily.operations.restoring import restore


class Command(BaseCommand):
    help = "Replace the data with a backup's, keeping a copy of it. Stop the service first."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("backup", type=Path, help="a file that `backup` wrote")

    def handle(self, *, backup: Path, **options: Any) -> None:
        try:
            manifest, replaced = restore(backup)
        except (OperationError, OSError, DatabaseError) as error:
            raise CommandError(redact(str(error))) from error
        self.stdout.write(f"Restored the backup of {manifest.made_at:%Y-%m-%d %H:%M %Z}.")
        if replaced:
            self.stdout.write(f"The data that it replaced is in {replaced}.")
        self.stdout.write("Editions that were due by now are closed, so none is sent again.")
