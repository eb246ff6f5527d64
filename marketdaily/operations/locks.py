"""Locks between this installation's processes. The system frees them if a process dies."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import IO

from django.conf import settings
from django.db import connection

# Any number that no other program on the Postgres server locks.
ADVISORY_LOCK = 0x4D44_0001


class OperationError(Exception):
    """Something that the operator must mend. The message says what."""


def _open(name: str) -> IO[bytes]:
    file: IO[bytes] = (settings.MARKETDAILY_HOME / f".{name}.lock").open("ab")
    return file


@cache
def mark_in_use() -> IO[bytes]:
    """Keep a restore out until this process ends, waiting for one that has begun."""
    file = _open("in-use")
    fcntl.flock(file, fcntl.LOCK_SH)
    return file


@contextmanager
def sole_use() -> Iterator[None]:
    with _open("in-use") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            message = "MarketDaily is running. Stop the web server, workers and beat first."
            raise OperationError(message) from error
        yield


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Admit one process of this machine and, on Postgres, of all that share the database."""
    with _open("start-up") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if connection.vendor != "postgresql":
            yield
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            connection.close()
