import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from marketdaily.operations.diagnoses import Status
from marketdaily.operations.doctor import examine


class Command(BaseCommand):
    help = "Try each model, feed, the broker, the site and the mail service, and say what to mend."
    # It reports them among its own results.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--no-mail", action="store_true", help="send the admin no test mail")
        parser.add_argument("--json", action="store_true", help="print the results as JSON")

    def handle(self, *, no_mail: bool, **options: Any) -> None:
        styles = dict(
            zip(Status, [self.style.SUCCESS, self.style.WARNING, self.style.ERROR], strict=True)
        )
        diagnoses = []
        for each in examine(send_mail=not no_mail):
            diagnoses.append(each)
            if not options["json"]:
                label = styles[each.status](f"{each.status.upper():<4}")
                self.stdout.write(f"{label}  {each.subject}: {' '.join(each.message.split())}")
        if options["json"]:
            self.stdout.write(json.dumps([each._asdict() for each in diagnoses]))
        if failed := [each.subject for each in diagnoses if each.status == Status.FAIL]:
            raise CommandError(f"To be mended: {', '.join(failed)}.")
