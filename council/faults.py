"""The council's last line of defence: a fault in its own code must not hold a mail back."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from asgiref.sync import sync_to_async
from django.db import InterfaceError, OperationalError

from markets.flags import raise_flag
from markets.models import Edition

logger = logging.getLogger(__name__)


def first_cause(exc: Exception) -> Exception:
    """Return the first real exception inside the groups that task groups wrap it in."""
    return first_cause(exc.exceptions[0]) if isinstance(exc, ExceptionGroup) else exc


@asynccontextmanager
async def contained(part: str, edition: Edition | None) -> AsyncIterator[None]:
    """Turn an exception into a flag, and carry on after the block.

    A lost database is let through: the edition is then resumed, with nothing given up.
    """
    try:
        yield
    except Exception as exc:
        cause = first_cause(exc)
        if isinstance(cause, OperationalError | InterfaceError):
            raise cause from None
        logger.exception("Asking the %s failed", part)
        message = f"Asking the {part} raised {type(cause).__name__}; the log has the traceback."
        await sync_to_async(raise_flag)(f"council_error:{part}", message, edition=edition)
