from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from simulator.bench.figures import Figure
from simulator.bench.parts import part_names, run_part


class Command(BaseCommand):
    help = "Measure the product against the simulator, on scratch databases."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("parts", nargs="*", metavar="PART", help="default: all of them")

    def handle(self, *, parts: list[str], **options: Any) -> None:
        known = part_names()
        if unknown := set(parts) - set(known):
            raise CommandError(f"No part is named {min(unknown)}. There are: {', '.join(known)}.")
        missed = 0
        for part in parts or known:
            self.stdout.write(self.style.MIGRATE_HEADING(f"{part}, on {connection.display_name}"))
            for figure in run_part(part):
                missed += figure.missed
                self.stdout.write(self._line(figure))
                self.stdout.flush()
        if missed:
            raise CommandError(f"{missed} figures missed their targets.")

    def _line(self, figure: Figure) -> str:
        value = f"{figure.value:,.2f}".removesuffix(".00")
        line = f"  {figure.name:<72} {value:>10} {figure.unit:<8}"
        if figure.target is None:
            return line.rstrip()
        verdict = self.style.ERROR("MISSED") if figure.missed else self.style.SUCCESS("ok")
        return f"{line} at most {figure.target:,g}: {verdict}"
