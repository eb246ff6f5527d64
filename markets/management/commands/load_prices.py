from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from markets.loading import BadFileError, load_folder


class Command(BaseCommand):
    help = "Load instruments, daily bars and corporate actions from a folder of CSV files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, help="holds instruments.csv, actions.csv and SYMBOL.csv files"
        )

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        try:
            loaded = load_folder(folder, progress=partial(tqdm, unit=" instruments", disable=None))
        except BadFileError as error:
            raise CommandError(f"{error}. Nothing was loaded.") from error
        if loaded.skipped:
            self.stderr.write(f"Skipped, as not in instruments.csv: {', '.join(loaded.skipped)}.")
        self.stdout.write(
            f"Loaded {loaded.instruments:,} instruments, {loaded.bars:,} bars "
            f"and {loaded.actions:,} corporate actions."
        )
