"""The one clock behind deadlines, waits and quota windows, so that a simulation can run it fast."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone


@dataclass(frozen=True)
class _Simulation:
    start: datetime
    speed: float
    began: float = field(default_factory=time.monotonic)


_simulations: list[_Simulation] = []


def now() -> datetime:
    if not _simulations:
        return timezone.now()
    current = _simulations[-1]
    return current.start + timedelta(seconds=(time.monotonic() - current.began) * current.speed)


def real_seconds(seconds: float) -> float:
    """Return how long this many seconds of the clock take on the wall."""
    return seconds / _simulations[-1].speed if _simulations else seconds


def real_seconds_until(moment: datetime) -> float:
    return max(0.0, real_seconds((moment - now()).total_seconds()))


def sleep(seconds: float) -> None:
    time.sleep(real_seconds(seconds))


async def asleep(seconds: float) -> None:
    await asyncio.sleep(real_seconds(seconds))


@contextmanager
def simulated(start: datetime, *, speed: float = 1.0) -> Iterator[None]:
    """Run this process's clock from `start`, `speed` times as fast as the wall's."""
    _simulations.append(_Simulation(start, speed))
    try:
        yield
    finally:
        _simulations.pop()
