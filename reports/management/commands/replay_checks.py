import datetime as dt
import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from audits.review import Auditor, unknown_checks
from markets import clock
from markets.models import Edition
from reports.replaying import replay


class Command(BaseCommand):
    help = "Show what the checks, those in shadow too, would have rejected in stored editions."

    def add_arguments(self, parser: CommandParser) -> None:
        day = dt.date.fromisoformat
        parser.add_argument("checks", nargs="*", metavar="CHECK", help="default: every check")
        parser.add_argument("--from", dest="start", type=day, help="default: a week before --to")
        parser.add_argument("--to", dest="end", type=day, help="default: tomorrow")
        parser.add_argument("--json", dest="as_json", action="store_true")

    def handle(self, *args: Any, checks: list[str], as_json: bool, **options: Any) -> None:
        if unknown := unknown_checks(checks):
            raise CommandError(f"No check is named {unknown[0]}; `list_checks` prints the names.")
        end = options["end"] or clock.now().date() + dt.timedelta(days=1)
        start = options["start"] or end - dt.timedelta(days=7)
        if start > end:
            raise CommandError(f"--from {start} is after --to {end}.")

        auditor = Auditor.load(shadow=())
        editions = Edition.objects.filter(date__range=(start, end)).order_by("send_at")
        read, rejected, found = 0, 0, []
        for edition in editions:
            for subject, faults in replay(edition, auditor):
                faults = tuple(fault for fault in faults if not checks or fault.check in checks)
                read, rejected = read + 1, rejected + any(fault.blocks for fault in faults)
                where = {"edition": str(edition), "subject": subject}
                found += [
                    where | f.model_dump(include={"check", "severity", "detail"}) for f in faults
                ]

        if as_json:
            totals = {"editions": len(editions), "read": read, "rejected": rejected}
            self.stdout.write(json.dumps(totals | {"findings": found}, ensure_ascii=False))
            return
        for each in found:
            self.stdout.write("{edition}  {subject}  {check} ({severity}): {detail}".format(**each))
        self.stdout.write(f"{rejected} of {read} would be rejected, in {len(editions)} editions.")
