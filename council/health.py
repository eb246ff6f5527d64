"""What an edition has learned about one model, and when that opens its breaker."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from council.quota.budgets import MINUTE, next_reset
from council.roster import Model, Vendor
from council.terms import Absence, Outcome
from council.vendors.failures import Failure

FAILURES_IN_A_ROW = 3
RATE_LIMITS_IN_A_ROW = 2
PARALLEL_CALLS = 4
BACK_OFF = timedelta(seconds=1)
LONG_AGO = datetime.min.replace(tzinfo=UTC)
_JSON_OPTION = re.compile(r"response.format|schema|json.(object|mode)|structured.output")

ABSENCES = {
    Outcome.AUTH: Absence.REJECTED_KEY,
    Outcome.BILLING: Absence.BILLING,
    Outcome.MODEL_GONE: Absence.MODEL_GONE,
    Outcome.DAY_LIMIT: Absence.QUOTA,
    Outcome.MINUTE_LIMIT: Absence.QUOTA,
    Outcome.TIMEOUT: Absence.OUT_OF_TIME,
    Outcome.TOO_LARGE: Absence.TOO_LARGE,
    Outcome.UNUSABLE: Absence.BAD_ANSWER,
    Outcome.BLOCKED: Absence.BAD_ANSWER,
    Outcome.UNREACHABLE: Absence.UNAVAILABLE,
    Outcome.OVERLOADED: Absence.UNAVAILABLE,
    Outcome.BAD_REQUEST: Absence.UNAVAILABLE,
}


@dataclass(frozen=True)
class Trip:
    """An open breaker. Without `until`, it stays open for the edition."""

    absence: Absence
    detail: str
    until: datetime | None = None

    def holds(self, now: datetime) -> bool:
        return self.until is None or now < self.until


@dataclass
class Health:
    """Seats, judge and writer share one of these for each vendor and model."""

    vendor: Vendor
    trip: Trip | None = None
    has_answered: bool = False
    has_hung: bool = False
    last_failure: Failure | None = None
    failures: int = 0
    rate_limits: int = 0
    # Set by a failure: the vendor's stated wait, or our own pause.
    rests_until: datetime = LONG_AGO
    # When each call in flight began.
    in_flight: list[datetime] = field(default_factory=list)

    @property
    def is_trusted(self) -> bool:
        return self.has_answered and self.last_failure is None

    @property
    def is_busy(self) -> bool:
        """A first call goes alone, as does the one after a failure, so a dead model costs one."""
        return len(self.in_flight) >= (PARALLEL_CALLS if self.is_trusted else 1)

    @property
    def timeout(self) -> timedelta:
        """Halve the time with each hang, as the batch is halved, so that three end sooner."""
        return timedelta(seconds=self.vendor.timeout / 2 ** (self.failures * self.has_hung))

    def succeed(self) -> None:
        self.has_answered, self.has_hung, self.last_failure = True, False, None
        self.failures = self.rate_limits = 0

    def fail(self, failure: Failure, *, started_at: datetime, now: datetime) -> Trip | None:
        """Count a failure, and return the breaker that it opens."""
        self.last_failure = failure
        self.has_hung = failure.kind == Outcome.TIMEOUT
        absence, stated = ABSENCES[failure.kind], timedelta(seconds=failure.retry_after or 0)
        if failure.kind in (Outcome.AUTH, Outcome.BILLING, Outcome.MODEL_GONE):
            return Trip(absence, failure.detail)
        if failure.kind == Outcome.DAY_LIMIT:
            # Only a vendor that refills steadily states a true wait for a daily limit.
            is_stated = stated and isinstance(self.vendor.day, str)
            until = now + max(stated, MINUTE) if is_stated else next_reset(self.vendor.day, now)
            return Trip(absence, failure.detail, until)
        if started_at < self.rests_until:
            # It left before the last failure was known, and is part of the same trouble.
            return None
        if failure.kind == Outcome.MINUTE_LIMIT:
            self.rate_limits += 1
            self.rests_until = now + (MINUTE if failure.retry_after is None else stated)
            until = max(self.rests_until, now + MINUTE)
            is_second = self.rate_limits >= RATE_LIMITS_IN_A_ROW
            return Trip(absence, failure.detail, until) if is_second else None
        self.failures, self.rate_limits = self.failures + 1, 0
        may_pass = absence == Absence.UNAVAILABLE and not self.vendor.local
        self.rests_until = now + max(min(stated, MINUTE), BACK_OFF * self.failures * may_pass)
        return Trip(absence, failure.detail) if self.failures >= FAILURES_IN_A_ROW else None


def adapt(vendor: Vendor, model: Model, complaint: str) -> tuple[Vendor, Model] | None:
    """Return settings without the option that a refusal names, or None if it names none."""
    complaint = complaint.lower()
    if model.json_mode != "prompt" and _JSON_OPTION.search(complaint):
        simpler = "object" if model.json_mode == "schema" else "prompt"
        return vendor, model.model_copy(update={"json_mode": simpler})
    if vendor.cap_field == "max_tokens" and "max_completion_tokens" in complaint:
        return vendor.model_copy(update={"cap_field": "max_completion_tokens"}), model
    if model.extra and any(word in complaint for word in (*model.extra, "thinking")):
        return vendor, model.model_copy(update={"extra": {}})
    return None
