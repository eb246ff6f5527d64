"""The timeline of an edition, and what happens when a stage breaks."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

from markets import clock
from markets.flags import raise_flag
from markets.models import Edition, Stage
from reports.editions.claims import ClaimLostError

logger = logging.getLogger(__name__)

# These end this worker's attempt rather than a stage; the next tick resumes the edition.
INTERRUPTIONS = (OperationalError, InterfaceError, ClaimLostError)


def begin(edition: Edition, name: Stage.Name) -> None:
    _, is_new = edition.stages.get_or_create(name=name, defaults={"started_at": clock.now()})
    if is_new:
        logger.info("Edition %s: the %s stage begins", edition, name)


def end(edition: Edition, name: Stage.Name) -> None:
    edition.stages.filter(name=name).update(finished_at=clock.now())


@contextmanager
def timed(edition: Edition, name: Stage.Name) -> Iterator[None]:
    begin(edition, name)
    yield
    end(edition, name)


def flag_crash(edition: Edition, step: str, error: BaseException) -> None:
    """Report a fault in a step that the mail can do without, or raise an interruption again."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, INTERRUPTIONS):
        raise error
    logger.error("The %s step of edition %s failed", step, edition.pk, exc_info=error)
    raise_flag(
        f"crash:{step}",
        f"The {step} step failed with {type(error).__name__}, and the edition went on without it.",
        edition=edition,
    )


@contextmanager
def dispensable(edition: Edition, step: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001
        flag_crash(edition, step, error)
