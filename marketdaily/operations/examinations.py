"""The doctor's examinations of settings, queue, site, feeds and models."""

import ipaddress
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import urlsplit

import httpx
import redis
from django.conf import settings
from django.core import checks
from django.urls import reverse

from council.probes import probe_roster
from council.roster import RosterError, roster_path
from council.terms import Absence
from marketdaily.logs import redact
from marketdaily.operations import health
from marketdaily.operations.diagnoses import Diagnosis, Status
from markets.feeds.probes import probe_feeds
from portfolios.models import Subscriber

TIMEOUT = 10
OK, WARN, FAIL = Status


def system_checks() -> Iterator[Diagnosis]:
    is_https = settings.SITE_URL.startswith("https:")
    found = checks.run_checks(include_deployment_checks=is_https)
    for each in found:
        message = redact(f"{each.msg} {each.hint or ''}".strip())
        yield Diagnosis(f"setting {each.id}", FAIL if each.is_serious() else WARN, message)
    if not found:
        yield Diagnosis("settings", OK, "They pass the system checks.")


def admin() -> Iterator[Diagnosis]:
    if Subscriber.objects.filter(is_staff=True, is_active=True).exists():
        yield Diagnosis("admin", OK, "Alerts have someone to go to.")
    else:
        yield Diagnosis("admin", FAIL, "There is no admin to alert. Run `setup`.")


def broker() -> Iterator[Diagnosis]:
    if not settings.REDIS_URL:
        yield Diagnosis("broker", OK, "The queue is in memory, so `serve` must be the one process.")
    else:
        yield _redis()
    if health.schedule_runs():
        yield Diagnosis("schedule", OK, "Beat and a worker are running.")
    else:
        message = "No task has run in five minutes. Start `serve`, or beat and a worker."
        yield Diagnosis("schedule", WARN, message)


def _redis() -> Diagnosis:
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT
        ) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return Diagnosis("broker", FAIL, redact(f"{error} Check REDIS_URL and that Redis is up."))
    return Diagnosis("broker", OK, "Redis answers.")


def site() -> Iterator[Diagnosis]:
    url = urlsplit(settings.SITE_URL)
    is_local = _is_loopback(url.hostname or "")
    if is_local and settings.MAIL_LEAVES:
        message = "Links in mail, the one to unsubscribe too, open only on this machine."
        yield Diagnosis("site URL", WARN, f"{message} Set SITE_URL to a public address.")
    elif not is_local and url.scheme != "https":
        yield Diagnosis("site URL", WARN, "Without https, sign-in codes and links travel in clear.")
    if url.scheme == "https" and not settings.TRUSTED_PROXY:
        message = "All visitors share one rate limit. Set TRUSTED_PROXY to the proxy's address."
        yield Diagnosis("proxy", WARN, message)
    yield _reach_site()


def _reach_site() -> Diagnosis:
    url = settings.SITE_URL
    try:
        response = httpx.get(url + reverse("health"), timeout=TIMEOUT)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        problem = f"{url} does not answer ({error or type(error).__name__})."
    else:
        if health.installation_id() in response.text:
            return Diagnosis("site", OK, f"{url} reaches this installation.")
        if not response.is_server_error:
            message = f"{url} answers {response.status_code}, but not as this installation."
            return Diagnosis("site", FAIL, f"{message} Check SITE_URL and the proxy.")
        problem = f"{url} answers {response.status_code}."
    if health.schedule_runs():
        return Diagnosis("site", FAIL, f"{problem} Check SITE_URL, the proxy and the web server.")
    return Diagnosis("site", WARN, f"{problem} Start `serve`, and run `doctor` again.")


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def feeds() -> Iterator[Diagnosis]:
    """A service that is down is a warning, and a job that no service can do is a failure."""
    by_purpose = sorted(probe_feeds(), key=lambda probe: probe.purpose)
    for purpose, group in groupby(by_purpose, key=lambda probe: probe.purpose):
        probes = list(group)
        for probe in probes:
            yield Diagnosis(f"feed {probe.name}", OK if probe.ok else WARN, redact(probe.detail))
        if not any(probe.ok for probe in probes):
            message = "No source works. If none can be reached, check this machine's network."
            yield Diagnosis(purpose, FAIL, message, urgent=purpose.endswith("prices"))


def models() -> Iterator[Diagnosis]:
    try:
        probes = probe_roster()
    except RosterError as error:
        yield Diagnosis("roster", FAIL, str(error), urgent=True)
        return
    # Until `setup` has written a roster, most of the default seats are expected to be absent.
    is_chosen = roster_path().exists()
    keyless = [probe for probe in probes if probe.absence == Absence.NO_KEY and not is_chosen]
    if keyless:
        missing = " ".join(dict.fromkeys(probe.message for probe in keyless))
        yield Diagnosis("model keys", WARN, missing)
    for probe in [probe for probe in probes if probe not in keyless]:
        is_fault = probe.absence != Absence.QUOTA and is_chosen
        status = OK if probe.ok else FAIL if is_fault else WARN
        yield Diagnosis(
            f"model {probe.name}", status, f"({', '.join(probe.roles)}) {probe.message}"
        )
    if not any(probe.absence in (None, Absence.QUOTA) for probe in probes):
        message = 'No model answers, so every card will say "Rules only". `setup` takes keys.'
        yield Diagnosis("models", FAIL if is_chosen else WARN, message, urgent=is_chosen)
    elif not is_chosen and not all(probe.ok for probe in probes):
        message = "Absent seats make every verdict partial. `setup` seats only those that answer."
        yield Diagnosis("roster", WARN, message)
