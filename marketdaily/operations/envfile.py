"""The home folder's `.env`, which `setup` edits without disturbing the operator's own lines."""

import re
from collections.abc import Mapping
from pathlib import Path

import environ
from django.conf import settings

from marketdaily.private import private_file


def path() -> Path:
    file: Path = settings.MARKETDAILY_HOME / ".env"
    return file


def read() -> dict[str, str]:
    class Scratch(environ.Env):  # type: ignore[misc]
        ENVIRON: dict[str, str] = {}

    Scratch.read_env(path())
    return Scratch.ENVIRON


def update(values: Mapping[str, str]) -> None:
    lines = path().read_text(encoding="utf-8").splitlines() if path().exists() else []
    for name, value in values.items():
        places = [n for n, line in enumerate(lines) if re.match(rf"(?:export )?{name}=", line)]
        # Of several lines for one name, the last counts.
        at = places[-1] if places else len(lines)
        lines[at : at + 1] = [f"{name}={_quoted(value)}"]
    with private_file(path()) as draft:
        draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def _quoted(value: str) -> str:
    return value if re.fullmatch(r"[\w.:/@+=,%-]*", value) else f"'{value}'"
