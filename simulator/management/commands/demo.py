import datetime as dt
import logging
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.template.loader import render_to_string

from markets import calendars, clock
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
            built_at = (None if fresh else stamp.built_at()) or self._build(options["history"])
            is_old = any(
                calendars.closes_at(market, calendars.last_closed_session(market, clock.now()))
                > built_at
                for market in Market
            )
            about = {"settings": settings, "serving": not no_serve, "held_at": is_old and built_at}
            welcome = render_to_string("demo/welcome.txt", about)
            if no_serve:
                self.stdout.write(welcome)
                return
            # On a later day the clock goes back to the data, whose prices would otherwise be stale.
            with (
                clock.simulated(built_at) if is_old else nullcontext(),
                suppress(KeyboardInterrupt),
            ):
                run_service(folder.HOST, port, schedule=False, on_ready=lambda: self._say(welcome))

    def _build(self, sessions: int) -> dt.datetime:
        from simulator.demo.building import build

        self.stderr.write("Building a fictional market and running its editions…", str)
        connections.close_all()
        folder.empty(settings.MARKETDAILY_HOME)
        call_command("migrate", verbosity=0)
        # The incidents are staged, and their warnings would read as faults of the demo.
        logging.disable(logging.WARNING)
        build(history_sessions=sessions)
        logging.disable(logging.NOTSET)
        return stamp.mark_built()

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
