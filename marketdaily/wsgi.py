from django.core.wsgi import get_wsgi_application

# Names the settings, and lets the console queue a task.
import marketdaily.celery  # noqa: F401

application = get_wsgi_application()

from marketdaily.operations.startup import prepare_or_exit  # noqa: E402 (needs the apps loaded)

prepare_or_exit()
