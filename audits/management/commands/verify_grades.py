from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from audits.graders import panels
from audits.graders.scores import FullPanel


class Command(BaseCommand):
    help = "Check every stored grading result against the graders that were really present."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--mend",
            action="store_true",
            help="work a wrong result out again from its grades, and flag it if it is partial",
        )

    def handle(self, *, mend: bool, **options: Any) -> None:
        total = full = wrong = 0
        for panel in panels.settled().order_by("pk").iterator(chunk_size=500):
            if mend and panels.discrepancies(panel):
                panels.close(panel)
                self.stdout.write(f"{panel.edition}: worked out again from its grades.")
            found = panels.discrepancies(panel)
            for sentence in found:
                self.stdout.write(f"{panel.edition}: {sentence}")
            total += 1
            full += isinstance(panel.result, FullPanel)
            wrong += bool(found)
        self.stdout.write(f"Results: {total}. Full panels: {full}. Partial: {total - full}.")
        if wrong:
            raise CommandError(f"Results that do not match their grades: {wrong}.")
