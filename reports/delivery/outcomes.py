"""How one attempt to hand over a mail ended. No reason names an address or a key."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Accepted:
    """The service has the mail."""


@dataclass(frozen=True)
class Refused:
    """Not sent, and another attempt would not help."""

    reason: str


@dataclass(frozen=True)
class Deferred:
    """Not sent, and worth another attempt. `pause` is how long the service wants no mail at all."""

    reason: str
    pause: float = 0


@dataclass(frozen=True)
class Unknown:
    """The service may or may not have the mail."""

    reason: str


Outcome = Accepted | Refused | Deferred | Unknown
