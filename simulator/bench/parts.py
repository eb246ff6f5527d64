"""Running the benchmark's parts, each in its own process and on its own scratch database."""

import json
import os
import pkgutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from marketdaily.isolation import closed_environment
from simulator.bench.figures import Figure


def part_names() -> list[str]:
    folder = Path(__file__).parent
    names = (module.name for module in pkgutil.iter_modules([str(folder)]))
    return [name for name in names if hasattr(import_module(f"simulator.bench.{name}"), "measure")]


def run_part(name: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="marketdaily-bench-") as home, _database() as url:
        environment = os.environ | closed_environment(home)
        environment |= {"DATABASE_URL": url or f"sqlite:///{home}/bench.sqlite3"}
        environment |= {"BENCH_REDIS_URL": settings.REDIS_URL, "MARKETDAILY_SIMULATED": "true"}
        environment |= {"LOG_LEVEL": "error"}
        command = [sys.executable, "-m", __name__, name]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            yield from (Figure(**json.loads(line)) for line in process.stdout or [])
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)


@contextmanager
def _database() -> Iterator[str | None]:
    """Yield the URL of a new database on the configured Postgres server, or None on SQLite."""
    if connection.vendor != "postgresql":
        yield None
        return
    name = f"marketdaily_bench_{os.getpid()}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
        finally:
            cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    figures, sys.stdout = sys.stdout, sys.stderr
    for figure in import_module(f"simulator.bench.{sys.argv[1]}").measure():
        figures.write(json.dumps(asdict(figure)) + "\n")
        figures.flush()
