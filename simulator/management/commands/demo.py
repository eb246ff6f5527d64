import datetime as dt
import logging
import warnings
from contextlib import suppress
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.template.loader import render_to_string

from markets import clock
from markets.terms import Market
from simulator.demo import folder, stamp


class Command(BaseCommand):
    help = folder.PURPOSE
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        folder.add_options(parser)

    def handle(self, *, port: int, no_serve: bool, fresh: bool, **options: Any) -> None:
        if settings.SETTINGS_MODULE != "simulator.demo.settings":
            raise CommandError("Start it as `marketdaily demo`, which keeps it from real data.")
        from marketdaily.service import run_service
        from simulator.graders import simulated_graders
        from simulator.market.companies import company

        # The simulated market's index fund and first three stocks, in place of real companies.
        settings.FEATURED_SYMBOLS = {
            market.value: [company(market, at).symbol for at in range(4)] for market in Market
        }
        with simulated_graders():
            present = (None if fresh else stamp.present()) or self._build(options["history"])
            about = {"settings": settings, "serving": not no_serve, "present": present}
            welcome = render_to_string("demo/welcome.txt", about)
            if no_serve:
                self.stdout.write(welcome)
                return
            # Celery's advice to root names an option that the demo does not have.
            warnings.simplefilter("ignore", SecurityWarning)
            with clock.simulated(present), suppress(KeyboardInterrupt):
                run_service(folder.HOST, port, on_ready=lambda: self._say(welcome))

    def _build(self, sessions: int) -> dt.datetime:
        from simulator.demo.building import build

        self.stderr.write("Building a fictional market and running its editions…", str)
        connections.close_all()
        folder.empty(settings.MARKETDAILY_HOME)
        call_command("migrate", verbosity=0)
        # The incidents are staged, and their warnings would read as faults of the demo.
        logging.disable(logging.WARNING)
        present = build(history_sessions=sessions)
        logging.disable(logging.NOTSET)
        stamp.mark_built(present)
        return present

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
