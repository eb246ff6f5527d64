"""Who answered, as four types: code that needs a full council cannot be given a partial one."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from council.terms import Absence
from markets.facts import Frozen
from markets.terms import Action, Basis

QUORUM = 2


class Voice(Frozen):
    """One seat's opinion. Its texts are as the model wrote them, and not yet audited."""

    seat: str
    lean: Action
    conviction: int
    thesis: str
    key_risk: str


class FullCouncil(Frozen):
    basis: Literal[Basis.FULL] = Basis.FULL
    voices: Annotated[tuple[Voice, ...], Field(min_length=QUORUM)]


class PartialCouncil(Frozen):
    basis: Literal[Basis.PARTIAL] = Basis.PARTIAL
    voices: Annotated[tuple[Voice, ...], Field(min_length=QUORUM)]
    missing: Annotated[dict[str, Absence], Field(min_length=1)]


class OneModel(Frozen):
    """One seat, or the writer standing in when no seat answered."""

    basis: Literal[Basis.SINGLE] = Basis.SINGLE
    voices: tuple[Voice]
    missing: dict[str, Absence]


class NoModel(Frozen):
    basis: Literal[Basis.RULES_ONLY] = Basis.RULES_ONLY
    voices: tuple[()] = ()
    missing: dict[str, Absence]


Council = FullCouncil | PartialCouncil
Attendance = Council | OneModel | NoModel


def take_attendance(voices: Sequence[Voice], missing: Mapping[str, Absence]) -> Attendance:
    if not voices:
        return NoModel(missing=dict(missing))
    if len(voices) < QUORUM:
        return OneModel(voices=(voices[0],), missing=dict(missing))
    if missing:
        return PartialCouncil(voices=tuple(voices), missing=dict(missing))
    return FullCouncil(voices=tuple(voices))
