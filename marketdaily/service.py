"""The whole service in one process: web server, beat and worker."""

import gc
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

from celery.beat import EmbeddedService
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress.server import create_server

from marketdaily.celery import app
from markets import calendars, clock
from markets.terms import Market

WEB_THREADS = 8
# Above the import's own limit, so that a file somewhat too large still gets its page and advice.
LARGEST_REQUEST = 10 * 1024 * 1024


def run_service(
    host: str, port: int, *, schedule: bool = True, on_ready: Callable[[], None]
) -> None:
    """Serve until interrupted. Without `schedule`, serve the site alone."""
    web = create_server(get_wsgi_application(), host=host, port=port, **_web_options())
    on_ready()
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    if not schedule:
        web.run()
        return
    threading.Thread(target=web.run, name="web", daemon=True).start()
    # Beat as a thread: the worker's own `--beat` forks, away from an in-memory queue.
    scheduler = settings.CELERY_BEAT_SCHEDULER
    beat = EmbeddedService(app, thread=True, max_interval=1, scheduler_cls=scheduler)
    beat.start()  # type: ignore[union-attr]
    app.Worker(quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True).start()


def _warm_up() -> None:
    """Load pandas, the calendars and the views now, or the first visitor would wait for them."""
    import_module("markets.charts")
    for market in Market:
        calendars.is_scheduled(market, clock.now().date())
    reverse("health")
    # A full collection over these modules would add 100 ms to one request in several.
    gc.freeze()


def _web_options() -> dict[str, Any]:
    """Waitress drops forwarded headers unless they come from the trusted proxy."""
    options = {
        "threads": WEB_THREADS,
        "max_request_body_size": LARGEST_REQUEST,
        # It speaks no TLS, so requests to an https site have all come through a proxy that does.
        "url_scheme": settings.SITE_URL.partition(":")[0].lower(),
    }
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return options
