from typing import Any

from django.core.management.base import BaseCommand

from audits.table import table_of_checks


class Command(BaseCommand):
    help = "Print every check of the audit, as the Markdown table in docs/checks.md."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(table_of_checks())
