"""A backup is one zip file: the database, the secret key and the roster.

`.env` is left out, so that restoring on a test machine never points it at real mail or data.
"""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from pydantic import AwareDatetime, BaseModel, ValidationError
from tqdm import tqdm

from council.roster import roster_path
from marketdaily.operations import databases
from marketdaily.operations.locks import OperationError
from marketdaily.private import private_file
from markets import clock

MANIFEST, DATABASE, KEY, ROSTER = "manifest.json", "database", "secret-key", "roster.toml"


class Manifest(BaseModel):
    made_at: AwareDatetime
    engine: str
    migrations: list[tuple[str, str]]


def folder() -> Path:
    path: Path = settings.MARKETDAILY_HOME / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def stamp() -> str:
    return f"{clock.now():%Y%m%dT%H%M%S.%f}"[:-3]


def back_up(target: Path | None = None, *, label: str = "backup") -> Path:
    target = target or folder() / f"{label}-{stamp()}.zip"
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    if not applied:
        raise OperationError(
            "There is nothing to back up. Check MARKETDAILY_HOME and DATABASE_URL."
        )
    manifest = Manifest(made_at=clock.now(), engine=connection.vendor, migrations=applied)
    with tempfile.TemporaryDirectory(dir=folder()) as scratch, private_file(target) as draft:
        databases.dump(copy := Path(scratch, DATABASE))
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json())
            archive.writestr(KEY, settings.SECRET_KEY)
            if roster_path().exists():
                archive.write(roster_path(), ROSTER)
            with copy.open("rb") as source, archive.open(DATABASE, "w", force_zip64=True) as packed:
                _copy(source, packed, copy.stat().st_size)
    return target


@contextmanager
def unpacked(backup: Path) -> Iterator[tuple[Manifest, Path]]:
    """Yield a folder with the backup's files, each of which has passed its checksum."""
    # Beside the SQLite file, so that putting the copy in its place is one rename.
    is_sqlite = connection.vendor == "sqlite"
    beside = Path(connection.settings_dict["NAME"]).parent if is_sqlite else folder()
    with tempfile.TemporaryDirectory(dir=beside) as scratch:
        try:
            with zipfile.ZipFile(backup) as archive:
                manifest = Manifest.model_validate_json(archive.read(MANIFEST))
                for name in {DATABASE, KEY} | ({ROSTER} & set(archive.namelist())):
                    with archive.open(name) as source, Path(scratch, name).open("wb") as file:
                        _copy(source, file, archive.getinfo(name).file_size)
        except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValidationError) as error:
            raise OperationError(f"{backup} is damaged, or is not a MarketDaily backup.") from error
        yield manifest, Path(scratch)


def _copy(source: IO[bytes], target: IO[bytes], size: int) -> None:
    with tqdm.wrapattr(source, "read", total=size, disable=None, delay=1, leave=False) as watched:
        shutil.copyfileobj(watched, target, 2**20)
