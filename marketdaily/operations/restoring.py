"""Putting a backup back."""

import shutil
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from council.roster import roster_path
from marketdaily.operations import backups, databases, locks, startup
from marketdaily.operations.locks import OperationError
from marketdaily.private import private_file
from portfolios.models import Subscriber

# The ways in which an account's mail is turned off.
_SILENCES: list[Mapping[str, object]] = [
    *({"stopped": reason} for reason in Subscriber.Stopped.values),
    {"paused": True},
    {"takes_tw": False},
    {"takes_us": False},
    {"is_active": False},
]
Silenced = list[tuple[str, Mapping[str, object]]]


class Restored(NamedTuple):
    manifest: backups.Manifest
    # Where the data that the backup replaced has been kept.
    replaced: Path | None


def restore(backup: Path) -> Restored:
    with locks.sole_use(), backups.unpacked(backup) as (manifest, files):
        if manifest.engine != connection.vendor:
            raise OperationError(
                f"The backup is of {manifest.engine}, and DATABASE_URL names {connection.vendor}."
            )
        startup.refuse_newer(manifest.migrations, MigrationLoader(None))
        replaced, silenced = _keep_current()
        startup.restore_marker().touch()
        try:
            databases.load(files / backups.DATABASE)
        except OperationError:
            startup.restore_marker().unlink()
            raise
        key_path = settings.MARKETDAILY_HOME / backups.KEY
        for name, path in [(backups.KEY, key_path), (backups.ROSTER, roster_path())]:
            if (files / name).exists():
                with private_file(path) as draft:
                    shutil.copyfile(files / name, draft)
        startup.prepare()
        # Whoever has turned mail off since the backup must not get it again.
        for email, silence in silenced:
            Subscriber.objects.filter(email=email).update(**silence)
    return Restored(manifest, replaced)


def _keep_current() -> tuple[Path | None, Silenced]:
    """Save the present data, and return where, with the addresses whose mail is turned off."""
    try:
        if not MigrationRecorder(connection).applied_migrations():
            return None, []
        kept = backups.back_up(label="replaced")
        return kept, [
            (email, silence)
            for silence in _SILENCES
            for email in Subscriber.objects.filter(**silence).values_list("email", flat=True)
        ]
    except (DatabaseError, sqlite3.DatabaseError):
        if connection.vendor != "sqlite":
            raise
        return databases.set_aside(backups.folder(), backups.stamp()), []
