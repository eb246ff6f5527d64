"""Putting a backup back."""

import shutil
import sqlite3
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
        replaced, stopped = _keep_current()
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
        # Whoever has unsubscribed or bounced since the backup must not get mail again.
        for email, reason in stopped:
            Subscriber.objects.filter(email=email, stopped="").update(stopped=reason)
    return Restored(manifest, replaced)


def _keep_current() -> tuple[Path | None, list[tuple[str, str]]]:
    """Save the present data, and return where, with the addresses whose mail is stopped."""
    try:
        if not MigrationRecorder(connection).applied_migrations():
            return None, []
        kept = backups.back_up(label="replaced")
        return kept, list(Subscriber.objects.exclude(stopped="").values_list("email", "stopped"))
    except (DatabaseError, sqlite3.DatabaseError):
        if connection.vendor != "sqlite":
            raise
        return databases.set_aside(backups.folder(), backups.stamp()), []
