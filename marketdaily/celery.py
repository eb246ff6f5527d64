"""The Celery app, for `celery -A marketdaily.celery worker` and `beat`."""

import os

import django
from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "marketdaily.settings")

app = Celery("marketdaily")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Tasks queue one another from the pool's threads, which see only the default app.
app.set_default()


@signals.setup_logging.connect
def keep_the_sites_logging(**kwargs: object) -> None:
    """With a receiver here, Celery adds no handlers of its own, which would redact nothing."""


@signals.worker_init.connect
@signals.beat_init.connect
def prepare_the_database(**kwargs: object) -> None:
    django.setup()
    from marketdaily.operations.startup import prepare_or_exit  # Needs the apps loaded.

    prepare_or_exit()
