"""Settings of an installation's processes: the product's own, on loopback and at a set hour."""

import datetime as dt
import os
import sys

from marketdaily.settings import *  # noqa: F403
from markets import clock
from tests.isolation import refuse_outside_addresses

sys.addaudithook(refuse_outside_addresses)

_clock = clock.simulated(dt.datetime.fromisoformat(os.environ["INSTALLATION_CLOCK"]))
_clock.__enter__()
