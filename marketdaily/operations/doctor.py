"""Trying everything that an edition depends on."""

import datetime as dt
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.conf import settings
from django.db import connection

from marketdaily.logs import redact
from marketdaily.operations import examinations, mailchecks
from marketdaily.operations.diagnoses import Diagnosis, Status
from markets import calendars, clock
from markets.flags import raise_flag
from markets.terms import Market
from reports.editions import timing

logger = logging.getLogger(__name__)

LOOK_AHEAD = dt.timedelta(hours=6)

Examination = Callable[[], Iterator[Diagnosis]]


def examine(*, send_mail: bool) -> Iterator[Diagnosis]:
    """Run every examination at once, and yield the results in a steady order."""
    subjects: dict[str, Examination] = {
        "settings": examinations.system_checks,
        "admin": examinations.admin,
        "broker": examinations.broker,
        "site": examinations.site,
        "mail": partial(mailchecks.service, send=send_mail),
        "mail limit": mailchecks.limit,
        "feeds": examinations.feeds,
        "models": examinations.models,
    }
    with ThreadPoolExecutor(len(subjects)) as pool:
        for diagnoses in pool.map(_run, subjects, subjects.values()):
            yield from diagnoses


def _run(subject: str, examination: Examination) -> list[Diagnosis]:
    try:
        return list(examination())
    except Exception as error:  # One broken part must not hide the state of the others.
        logger.exception("Could not examine: %s", subject)
        message = redact(f"It could not be examined. {type(error).__name__}: {error}")
        return [Diagnosis(subject, Status.FAIL, message)]
    finally:
        connection.close()


def checkup() -> None:
    """Ahead of an edition, raise a flag for each failure. It sends no test mail."""
    if settings.SIMULATED or not any(map(_starts_soon, Market)):
        return
    for diagnosis in examine(send_mail=False):
        if diagnosis.status == Status.FAIL:
            message = f"The check before the edition failed for {diagnosis.subject}."
            raise_flag(
                f"checkup:{diagnosis.subject}",
                f"{message} {diagnosis.message}",
                urgent=diagnosis.urgent,
            )


def _starts_soon(market: Market) -> bool:
    today = timing.taipei_today()
    if not calendars.has_edition(market, today):
        return False
    return dt.timedelta(0) <= timing.starts_at(market, today) - clock.now() <= LOOK_AHEAD
