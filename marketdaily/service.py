"""The whole service in one process: web server, beat and worker."""

import threading
from collections.abc import Callable

from celery.beat import EmbeddedService
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from marketdaily.celery import app

WEB_THREADS = 8


def run_service(
    host: str, port: int, *, schedule: bool = True, on_ready: Callable[[], None]
) -> None:
    """Serve until interrupted. Without `schedule`, serve the site alone."""
    web = create_server(get_wsgi_application(), host=host, port=port, threads=WEB_THREADS)
    on_ready()
    if not schedule:
        web.run()
        return
    threading.Thread(target=web.run, name="web", daemon=True).start()
    # Beat as a thread: the worker's own `--beat` forks, away from an in-memory queue.
    EmbeddedService(app, thread=True, max_interval=1).start()
    app.Worker(quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True).start()
