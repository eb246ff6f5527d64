"""The entry point behind both `marketdaily` and `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    if sys.argv[1:2] == ["demo"]:
        # The real settings would read the real `.env` and open the real home folder.
        os.environ["DJANGO_SETTINGS_MODULE"] = "simulator.demo.settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "marketdaily.settings")
    execute_from_command_line(sys.argv)
