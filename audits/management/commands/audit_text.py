from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from audits.cases import CaseError, audit_cases, read_cases


class Command(BaseCommand):
    help = "Repair and audit each line's text as the reason on a card, and print a JSON line each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="JSON lines: id, symbol, date, language, text")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open(encoding="utf-8-sig") as lines:
                cases = read_cases(lines)
            for result in audit_cases(cases):
                self.stdout.write(result.model_dump_json())
        except (OSError, UnicodeDecodeError, CaseError) as error:
            raise CommandError(f"{file}: {error}") from error
