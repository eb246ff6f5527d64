"""The Celery app, for `celery -A marketdaily.celery worker` and `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "marketdaily.settings")

app = Celery("marketdaily")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Tasks queue one another from the pool's threads, which see only the default app.
app.set_default()
