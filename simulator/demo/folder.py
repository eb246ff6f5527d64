"""The demo's folder and environment. This runs before Django has its settings."""

import argparse
import os
import re
import shutil
import socket
import sys
from collections.abc import Callable
from pathlib import Path

from marketdaily.isolation import DEMO_MARKER, closed_environment

PURPOSE = "Run editions on a fictional market and serve the site, apart from any real data."
HOST = "127.0.0.1"
# What the operating system and Python need. Every other variable might point at real data.
_KEPT = re.compile(
    r"PATH|HOME|USER|LANG|LC_\w+|TERM|TZ|TE?MP(DIR)?|SYSTEMROOT|PYTHON\w*|VIRTUAL_ENV|NO_COLOR"
    r"|DJANGO_SETTINGS_MODULE|\w+_NUM_THREADS"
)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--home", type=Path, default=".demo", help="its folder (default: .demo)")
    parser.add_argument(
        "--port", type=_between(1, 65535), default=8000, help="its port (default: 8000)"
    )
    parser.add_argument(
        "--history", type=_between(1, 250), default=45, help="sessions to build (default: 45)"
    )
    parser.add_argument("--no-serve", action="store_true", help="build the data, and exit")
    parser.add_argument("--fresh", action="store_true", help="discard the data, and build anew")


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not from {least} to {most}")
        return int(text)

    return number


def isolate(arguments: list[str]) -> None:
    """Take the folder, and replace this process's environment with one that knows nothing real."""
    parser = argparse.ArgumentParser(prog="demo", description=PURPOSE)
    add_options(parser)
    options = parser.parse_args(arguments)
    home = options.home.expanduser().resolve()
    real_home = Path(os.environ.get("MARKETDAILY_HOME") or "~/.marketdaily").expanduser().resolve()
    if home == real_home:
        sys.exit(f"{home} is the real installation's home. Give --home another folder.")
    if not options.no_serve:
        _require_free(options.port)
    try:
        _take(home)
    except OSError as error:
        sys.exit(f"The demo cannot use {home}: {error.strerror}.")
    kept = {name: value for name, value in os.environ.items() if _KEPT.fullmatch(name)}
    os.environ.clear()
    os.environ.update(kept | closed_environment(home))
    os.environ.update(
        SITE_URL=f"http://{HOST}:{options.port}", MARKETDAILY_SIMULATED="true", PUBLIC_SITE="true"
    )


def _require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        sys.exit(f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Try --port.")


def _take(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (home / DEMO_MARKER).exists() and any(home.iterdir()):
        sys.exit(f"{home} holds files that are not the demo's. Give --home an empty folder.")
    (home / DEMO_MARKER).touch()


def empty(home: Path) -> None:
    """Remove what an earlier demo built. The secret key stays: this process has read it."""
    (home / DEMO_MARKER).write_text("")
    for database in home.glob("marketdaily.sqlite3*"):
        database.unlink()
    if (outbox := home / "outbox").exists():
        shutil.rmtree(outbox)
