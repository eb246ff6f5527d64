"""From leans to an action. Models can narrow what the rules allow, and never widen it."""

from collections.abc import Iterable, Sequence
from statistics import multimode

from council.attendance import Voice
from markets import gates
from markets.facts import FactSheet, Frozen
from markets.terms import Action, Gate, Structure


class Decision(Frozen):
    action: Action
    gate: Gate | None = None


def in_frame(action: Action, structure: Structure | None) -> bool:
    return structure is None or gates.in_frame(action, structure)


def permitted(lean: Action, facts: FactSheet) -> Decision:
    """Return the lean itself, or `wait` where the frame or a gate forbids it."""
    if not in_frame(lean, facts.structure):
        return Decision(action=Action.WAIT)
    if gate := facts.gates.get(lean):
        return Decision(action=Action.WAIT, gate=gate)
    return Decision(action=lean)


def decide(leans: Sequence[Action], facts: FactSheet) -> Decision:
    """Return the most common lean inside the frame, gated. A tie gives `wait`."""
    if not leans:
        raise ValueError("No lean, so no decision: a failure is not a vote.")
    leaders = multimode(lean for lean in leans if in_frame(lean, facts.structure))
    return permitted(leaders[0] if len(leaders) == 1 else Action.WAIT, facts)


def dissent(leans: Iterable[Action]) -> int:
    """Return 0 when all agree, 2 when both `buy` and `sell` appear, else 1."""
    distinct = set(leans)
    if {Action.BUY, Action.SELL} <= distinct:
        return 2
    return int(len(distinct) > 1)


def by_conviction(voices: Iterable[Voice], structure: Structure | None) -> list[Voice]:
    """Return the voices that fit the frame, the most convinced first."""
    fitting = (voice for voice in voices if in_frame(voice.lean, structure))
    return sorted(fitting, key=lambda voice: -voice.conviction)
