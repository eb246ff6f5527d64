"""Copying a live database to a file and back, with each engine's own tool."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.db import connection

from marketdaily.operations.locks import OperationError


def dump(target: Path) -> None:
    """Write a consistent copy, while other processes go on writing."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(target)) as copy:
            connection.connection.backup(copy)
    else:
        _postgres("pg_dump", "--no-owner", "--no-privileges", f"--file={target}")


def load(source: Path) -> None:
    """Replace the whole database, or leave it as it is."""
    if connection.vendor == "sqlite":
        connection.close()
        path = Path(connection.settings_dict["NAME"])
        for suffix in ("-wal", "-shm"):
            path.with_name(path.name + suffix).unlink(missing_ok=True)
        source.chmod(0o600)
        source.replace(path)
        return
    # Tables of a later release are not in the dump, and would block their own migration.
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    connection.close()
    drop = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
    options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    _postgres("psql", *options, *drop, f"--file={source}")


def set_aside(folder: Path, stamp: str) -> Path:
    """Move a SQLite file that is too damaged to copy out of the way, with its log."""
    connection.close()
    path = Path(connection.settings_dict["NAME"])
    for file in path.parent.glob(f"{path.name}*"):
        file.replace(folder / f"damaged-{stamp}-{file.name}")
    return folder / f"damaged-{stamp}-{path.name}"


def _postgres(program: str, *options: str) -> None:
    command, environment = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, options
    )
    try:
        subprocess.run(
            [program, "--no-password", *command[1:]],
            env=os.environ | (environment or {}),
            capture_output=True,
            text=True,
            check=True,
        )
    except FileNotFoundError as error:
        raise OperationError(f"{program} is missing. Install postgresql-client.") from error
    except subprocess.CalledProcessError as error:
        raise OperationError(f"{program} failed: {error.stderr.strip()}") from error
