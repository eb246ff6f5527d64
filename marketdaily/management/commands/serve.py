import errno
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from marketdaily.service import run_service


class Command(BaseCommand):
    help = "Run the site, the worker and beat in this process."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--web-only", action="store_true", help="when worker and beat are other processes"
        )

    def handle(self, *, host: str, port: int, web_only: bool, **options: Any) -> None:
        greeting = f"MarketDaily is listening on {host}:{port}, for {settings.SITE_URL}"
        try:
            run_service(
                host, port, schedule=not web_only, on_ready=lambda: self.stdout.write(greeting)
            )
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
            raise
