"""Whether the folder holds a finished demo that this version of the code can serve."""

import datetime as dt
import hashlib
from pathlib import Path

from django.apps import apps
from django.conf import settings
from pydantic import ValidationError

from markets import clock
from markets.facts import Frozen
from simulator.demo.folder import MARKER


class Stamp(Frozen):
    built_at: dt.datetime
    # Stored mails link to the site, port included.
    site_url: str
    schema_digest: str


def _current() -> Stamp:
    files = (Path(app.path).glob("migrations/*.py") for app in apps.get_app_configs())
    migrations = b"".join(path.read_bytes() for found in files for path in sorted(found))
    digest = hashlib.sha256(migrations).hexdigest()
    return Stamp(built_at=clock.now(), site_url=settings.SITE_URL, schema_digest=digest)


def built_at() -> dt.datetime | None:
    """Return when the data was built, or None if it has to be built again."""
    try:
        stored = Stamp.model_validate_json((settings.MARKETDAILY_HOME / MARKER).read_bytes())
    except ValidationError:
        return None
    fits = stored == _current().model_copy(update={"built_at": stored.built_at})
    return stored.built_at if fits else None


def mark_built() -> dt.datetime:
    stamp = _current()
    (settings.MARKETDAILY_HOME / MARKER).write_text(stamp.model_dump_json())
    return stamp.built_at
