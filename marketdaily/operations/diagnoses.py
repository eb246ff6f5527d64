from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    OK = "ok"
    # Editions go out, but not as well as they could.
    WARN = "warn"
    FAIL = "fail"


class Diagnosis(NamedTuple):
    """What was tried, and what to mend. The message holds no key, address or holding."""

    subject: str
    status: Status
    message: str
    # The next edition will be lost or degraded unless someone acts.
    urgent: bool = False
