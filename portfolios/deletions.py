"""A list of deleted accounts, kept outside the database so that no restore brings one back.

A line is the account's number and when it joined: no address, and no other installation's account.
"""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from portfolios.models import Subscriber


def note_deletion(instance: Subscriber, **signal: Any) -> None:
    if instance.confirmed_at:
        line = _line(instance)
        transaction.on_commit(lambda: _append(line))


def repeat_deletions() -> None:
    """Delete the listed accounts that the database has again."""
    if _path().exists():
        listed = set(_path().read_text(encoding="ascii").splitlines())
        for subscriber in Subscriber.objects.all():
            if _line(subscriber) in listed:
                subscriber.delete()


def _line(subscriber: Subscriber) -> str:
    return f"{subscriber.pk} {subscriber.joined_at.timestamp():.6f}"


def _append(line: str) -> None:
    with _path().open("a", encoding="ascii") as file:
        file.write(f"{line}\n")


def _path() -> Path:
    path: Path = settings.MARKETDAILY_HOME / "deleted-accounts"
    return path
