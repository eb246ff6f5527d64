"""Reading the roster: the packaged defaults, the operator's file over them, then the keys."""

import os
import tomllib
from pathlib import Path
from typing import Any

from django.conf import settings
from pydantic import ValidationError

from council.roster.schema import Roster

DEFAULTS = Path(__file__).with_name("defaults.toml")


class RosterError(Exception):
    """The roster file cannot be used. The message says what to mend."""


def roster_path() -> Path:
    return Path(settings.MARKETDAILY_HOME) / "roster.toml"


def roster_text() -> str:
    try:
        return roster_path().read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except (OSError, UnicodeError) as exc:
        raise RosterError(f"{roster_path()} cannot be read: {exc}") from exc


def load_roster() -> Roster:
    return parse_roster(roster_text())


def parse_roster(text: str) -> Roster:
    """Return the roster that an operator's file with this text gives."""
    try:
        tables = _overlay(tomllib.loads(DEFAULTS.read_text(encoding="utf-8")), tomllib.loads(text))
        roster = Roster.model_validate(tables)
    except tomllib.TOMLDecodeError as exc:
        raise RosterError(f"{roster_path()} is not valid TOML: {exc}") from None
    except ValidationError as exc:
        # Pydantic's own message quotes the input, where someone may have pasted a key.
        problems = [
            ".".join(map(str, error["loc"])) + ": " * bool(error["loc"]) + error["msg"]
            for error in exc.errors()
        ]
        message = "; ".join(problems).replace("Value error, ", "")
        raise RosterError(f"{roster_path()} is refused: {message}.") from None
    vendors = {name: vendor.reached_by(name, os.environ) for name, vendor in roster.vendors.items()}
    return roster.model_copy(update={"vendors": vendors})


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Merge tables key by key. An empty table replaces, so `limits = {}` lifts all limits."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = value and isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if both_tables else value
    return merged
