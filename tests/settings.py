"""The product's settings, cut off from the developer's data, keys and network."""

import os
import tempfile

from marketdaily.isolation import closed_environment

_home = tempfile.TemporaryDirectory(prefix="marketdaily-test-")
os.environ.update(closed_environment(_home.name))

from marketdaily.settings import *

if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # A file, so that threads meet the same locking as in the service.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home.name}/test.sqlite3"}
