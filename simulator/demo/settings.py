"""The product's settings, in the demo's own environment. The command line selects this module."""

import sys

from simulator.demo.folder import isolate

isolate(sys.argv[2:])

from marketdaily.settings import *  # noqa: E402, F403

ROOT_URLCONF = "simulator.demo.urls"
DEMO_DOOR_URL = "/demo/"
# The worker serves the console's resume and resend. Nothing starts by itself.
CELERY_BEAT_SCHEDULE = {}
# Cookies are shared between ports, so a real installation on this machine keeps its own.
SESSION_COOKIE_NAME = "demo_session"
CSRF_COOKIE_NAME = "demo_csrf"
