"""Settings of the processes that a drill starts: the product's own, on a fast, shared clock."""

import datetime as dt
import json
import os
import sys
import time

from marketdaily.settings import *
from markets import clock
from tests.isolation import refuse_outside_addresses

sys.addaudithook(refuse_outside_addresses)

_start, _began, _speed = json.loads(os.environ["DRILL_CLOCK"])
_now = dt.datetime.fromisoformat(_start) + dt.timedelta(seconds=(time.time() - _began) * _speed)
_clock = clock.simulated(_now, speed=_speed)
_clock.__enter__()

CELERY_BEAT_SCHEDULE = {
    name: {**CELERY_BEAT_SCHEDULE[name], "schedule": 1.0}
    for name in ("reports.tick", "reports.watch")
}
