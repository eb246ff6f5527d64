"""Bringing the database up to date before any command or service uses it."""

import logging
import sys
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from marketdaily import PRODUCT_APPS
from marketdaily.logs import redact
from marketdaily.operations import locks
from marketdaily.operations.locks import OperationError
from markets import clock
from markets.models import Flag
from portfolios.deletions import repeat_deletions
from portfolios.models import Subscriber

logger = logging.getLogger(__name__)

UPGRADE_BACKUPS_KEPT = 3


@cache
def prepare_or_exit() -> None:
    """Run once a process, for commands, the WSGI app, workers and beat."""
    try:
        locks.mark_in_use()
        prepare()
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {redact(str(error))}")
    except (OperationError, OSError) as error:
        sys.exit(redact(str(error)))


def prepare() -> None:
    """Back up and migrate if the code is newer than the database, and finish any restore."""
    with locks.one_at_a_time():
        file = Path(connection.settings_dict["NAME"])
        if connection.vendor == "sqlite" and not file.exists():
            file.touch(mode=0o600)
        loader = MigrationLoader(connection)
        refuse_newer(loader.applied_migrations, loader)
        if loader.graph.nodes.keys() - loader.applied_migrations.keys():
            if loader.applied_migrations:
                _back_up()
            call_command("migrate", verbosity=0, interactive=False)
        if restore_marker().exists():
            repeat_deletions()
            _skip_account_numbers()
            _forget_unsent_mail()
            restore_marker().unlink()


def refuse_newer(applied: Iterable[tuple[str, str]], loader: MigrationLoader) -> None:
    known = set(loader.disk_migrations)
    known.update(old for migration in loader.disk_migrations.values() for old in migration.replaces)
    if unknown := [key for key in applied if key[0] in PRODUCT_APPS and key not in known]:
        raise OperationError(
            f"The data is from a later release of MarketDaily (it has {'.'.join(unknown[0])}). "
            "Install that release, or restore a backup from before the upgrade."
        )


def restore_marker() -> Path:
    """The file that outlives a restore cut short, so that the next start-up finishes it."""
    path: Path = settings.MARKETDAILY_HOME / ".restoring"
    return path


def _back_up() -> None:
    from marketdaily.operations import backups  # Needed once a release, so not at each start.

    try:
        logger.info("Backed up to %s before migrating", backups.back_up(label="upgrade"))
    except (OperationError, OSError) as error:
        raise OperationError(
            f"The backup before the upgrade failed, so nothing was migrated. {error} "
            "Or make a backup yourself, and run `migrate`."
        ) from error
    for old in sorted(backups.folder().glob("upgrade-*.zip"))[:-UPGRADE_BACKUPS_KEPT]:
        old.unlink()


@transaction.atomic
def _skip_account_numbers() -> None:
    """An unsubscribe link names an account's number, so none given since the backup may be reused.

    Numbering goes on from the present time in milliseconds, which is past them all.
    """
    marker = Subscriber.objects.create(pk=time.time_ns() // 10**6, email="restore@invalid")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Subscriber]):
            cursor.execute(statement)
    marker.delete()


@transaction.atomic
def _forget_unsent_mail() -> None:
    """What the backup knows as unsent may have left since."""
    from reports.editions.restoring import close_editions_due_until  # Loads the whole pipeline.

    Flag.objects.filter(alerted_at=None).update(alerted_at=clock.now())
    close_editions_due_until(clock.now())
