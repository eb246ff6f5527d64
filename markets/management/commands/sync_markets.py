from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from markets.models import Instrument


class Command(BaseCommand):
    help = "Fetch the directory, prices and context now, as the service does by itself each minute."

    def handle(self, *args: Any, **options: Any) -> None:
        from markets.sync import is_unfinished, sync  # Its clients are slow to import.

        if settings.SIMULATED:
            raise CommandError("This installation is simulated, and asks no market data service.")
        # An index that no source gives is left out of editions, and is no failure.
        tracked = Instrument.objects.holdable().exclude(history=Instrument.History.UNWANTED)
        ready = tracked.filter(history=Instrument.History.READY)
        with tqdm(desc="History", unit=" instruments", disable=None) as progress:
            while True:
                left = sync()
                progress.total = tracked.count()
                progress.update(ready.count() - progress.n)
                if not is_unfinished(left):
                    break
        for what, why in sorted(left.items()):
            self.stderr.write(f"Left out {what}: {why}.")
        listed = Instrument.objects.holdable().filter(delisted_on=None).count()
        summary = (
            f"{listed} listings; {ready.count()} of {tracked.count()} tracked have their history."
        )
        if not listed or ready.count() < tracked.count():
            raise CommandError(f"{summary} `doctor` tries each feed and says what is wrong.")
        self.stdout.write(summary)
