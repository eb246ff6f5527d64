"""Whether the folder holds a finished demo that this version of the code can serve."""

import datetime as dt
import hashlib
from pathlib import Path

from django.apps import apps
from django.conf import settings
from pydantic import ValidationError

from marketdaily.isolation import DEMO_MARKER
from markets.facts import Frozen


class Stamp(Frozen):
    present: dt.datetime
    # Stored mails link to the site, port included.
    site_url: str
    schema_digest: str


def _stamp(present: dt.datetime) -> Stamp:
    files = (Path(app.path).glob("migrations/*.py") for app in apps.get_app_configs())
    migrations = b"".join(path.read_bytes() for found in files for path in sorted(found))
    digest = hashlib.sha256(migrations).hexdigest()
    return Stamp(present=present, site_url=settings.SITE_URL, schema_digest=digest)


def present() -> dt.datetime | None:
    """Return where the demo's clock starts, or None if the data has to be built again."""
    try:
        stored = Stamp.model_validate_json((settings.MARKETDAILY_HOME / DEMO_MARKER).read_bytes())
    except ValidationError:
        return None
    return stored.present if stored == _stamp(stored.present) else None


def mark_built(present: dt.datetime) -> None:
    (settings.MARKETDAILY_HOME / DEMO_MARKER).write_text(_stamp(present).model_dump_json())
