import datetime as dt
import json
import time
from argparse import ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from markets import clock
from markets.models import Edition
from markets.terms import Market
from portfolios.models import Subscriber
from reports import alerts
from reports.delivery import outbox
from reports.delivery.transports import goes_to_outbox
from reports.editions import grading, summary
from reports.editions.running import NoEditionError, NotDueError, run_edition
from reports.models import Report

LONGEST_DEADLINE = 24 * 3600
# Alerts get this long when the deadline leaves them less.
LAST_ALERT_SECONDS = 0.8


def day(text: str) -> dt.date:
    try:
        date = dt.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date of the form YYYY-MM-DD") from None
    if not 2000 <= date.year < 2100:
        raise ArgumentTypeError(f"{text} is outside the years 2000 to 2099")
    return date


def seconds(text: str) -> float:
    if not 0 < float(text) <= LONGEST_DEADLINE:
        raise ArgumentTypeError(f"must be above 0 and at most {LONGEST_DEADLINE} seconds")
    return float(text)


class Command(BaseCommand):
    help = "Run one edition to its end in this process. A past date is a replay, into the outbox."
    requires_system_checks = ("settings",)
    started: float | None = None

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("market", choices=Market.values)
        parser.add_argument("--date", type=day, help="YYYY-MM-DD; default: the edition that is due")
        parser.add_argument("--preview", metavar="EMAIL", help="send one marked mail, at any hour")
        parser.add_argument("--offline", action="store_true", help="leave the market feeds alone")
        parser.add_argument("--deadline", type=seconds, help="seconds from now to the last mail")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def run_from_argv(self, argv: list[str]) -> None:
        self.started = settings.PROCESS_STARTED
        super().run_from_argv(argv)

    def handle(self, *, market: str, as_json: bool, deadline: float | None, **options: Any) -> None:
        started = self.started or time.monotonic()
        began, email = clock.now(), options["preview"]
        try:
            edition = run_edition(
                market,
                options["date"],
                offline=options["offline"],
                deadline_seconds=deadline and deadline - (time.monotonic() - started),
                preview_for=None if email is None else _subscriber(email),
                show_progress=self.stderr.isatty(),
            )
        except NoEditionError as error:
            raise CommandError(error) from error
        except NotDueError as error:
            if options["date"]:
                raise CommandError(error) from error
            (self.stderr if as_json else self.stdout).write(str(error))
            if as_json:
                self.stdout.write(json.dumps(summary.empty_summary()))
            return

        if edition.is_live and deadline is None:
            alerts.send_due()
        elif edition.is_live and deadline:
            left = deadline - (time.monotonic() - started)
            alerts.send_urgent(seconds=max(left, LAST_ALERT_SECONDS))
        if deadline is None:
            grading.grade(edition)
        result = summary.summarise(edition, since=began)
        result["seconds"] = round(time.monotonic() - started, 2)
        if as_json:
            self.stdout.write(json.dumps(result, ensure_ascii=False))
        else:
            self._describe(edition, result)
        _fail_if_unfinished(edition)

    def _describe(self, edition: Edition, result: dict[str, Any]) -> None:
        bases = ", ".join(f"{count} {basis}" for basis, count in result["basis"].items() if count)
        where = f"written to {outbox.folder()}" if goes_to_outbox(edition) else "sent"
        self.stdout.write(f"Edition {edition}, in {result['seconds']} s")
        self.stdout.write(f"Instruments: {result['instruments']} ({bases or 'none'})")
        self.stdout.write(f"Model calls: {result['calls']}")
        self.stdout.write(f"Reports: {result['reports']}, of which {result['sent']} now {where}")
        for message in result["flags"]:
            self.stdout.write(f"Flag: {message}")


def _fail_if_unfinished(edition: Edition) -> None:
    unsent = edition.reports.filter(sent_at=None).exclude(state=Report.State.CANCELLED)
    if (count := unsent.count()) or edition.state != Edition.State.DONE:
        error = unsent.exclude(error="").values_list("error", flat=True).first()
        raise CommandError(
            f"Edition {edition} is {edition.state}, with {count} of its reports not sent"
            + (f" ({error})." if error else ".")
        )


def _subscriber(email: str) -> Subscriber:
    subscriber = Subscriber.objects.filter(email__iexact=email.strip()).first()
    if subscriber is None:
        raise CommandError(f"No subscriber has the address {email!r}.")
    if subscriber.confirmed_at is None:
        raise CommandError(f"{email} is not confirmed, so no report may go to it.")
    if subscriber.stopped:
        raise CommandError(f"Mail to {email} is stopped: {subscriber.stopped}.")
    return subscriber
