from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from portfolios.invitations import create_invitation


class Command(BaseCommand):
    help = "Print a link by which people can join."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--uses", type=int, default=1, help="how many may join (1)")
        parser.add_argument("--days", type=int, default=14, help="how long it is valid (14)")
        parser.add_argument("--note", default="", help="whom it is for, shown in the console")

    def handle(self, *args: Any, uses: int, days: int, note: str, **options: Any) -> None:
        if not 1 <= uses <= 100_000:
            raise CommandError("--uses must be from 1 to 100000.")
        if not 1 <= days <= 365:
            raise CommandError("--days must be from 1 to 365.")
        if len(note) > 200:
            raise CommandError("--note must be at most 200 characters.")
        self.stdout.write(create_invitation(note=note, uses=uses, days=days).url)
