"""The entry point behind both `marketdaily` and `manage.py`."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

from marketdaily import PRODUCT_APPS

# These bring their own database, or must find the real one as it is.
UNPREPARED = {"demo", "bench", "backup", "restore"}


def main() -> None:
    name = sys.argv[1] if sys.argv[1:] else "help"
    if name == "demo":
        # The real settings would read the real `.env` and open the real home folder.
        os.environ["DJANGO_SETTINGS_MODULE"] = "simulator.demo.settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "marketdaily.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"A setting is wrong, in the environment or in .env: {error}")
    wants_help = {"-h", "--help"} & set(sys.argv)
    if get_commands().get(name) in PRODUCT_APPS and name not in UNPREPARED and not wants_help:
        from marketdaily.operations.startup import prepare_or_exit  # Needs the apps loaded.

        prepare_or_exit()
    execute_from_command_line(sys.argv)
