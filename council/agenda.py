"""Which seat is asked about which instrument next, when quota or time may not cover them all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from council.attendance import QUORUM
from council.sharing import share_out

# Opinions are spread evenly up to this many. Further ones go to the most widely held.
EVEN_UP_TO = 3


@dataclass
class Workload:
    """One seat's part in the sitting."""

    unasked: dict[str, None]
    in_flight: set[str] = field(default_factory=set)
    # How many of the unasked its quota and the time are likely to cover.
    room: int = 0
    # Quota, and not time, is what it lacks: it can afford to wait, but not to ask in vain.
    is_thrifty: bool = False
    # It has failed or fallen silent, so the others do not count on it.
    is_doubted: bool = False


class Agenda:
    """`symbols` come most widely held first."""

    def __init__(self, seats: Sequence[str], symbols: Sequence[str]) -> None:
        self._ranks = {symbol: rank for rank, symbol in enumerate(symbols)}
        self._loads = {seat: Workload(dict.fromkeys(symbols)) for seat in seats}
        self._answers: Counter[str] = Counter()

    def open_for(self, seat: str) -> list[str]:
        load = self._loads[seat]
        return [*load.in_flight, *load.unasked]

    def is_settled(self, symbol: str) -> bool:
        loads = self._loads.values()
        return not any(symbol in load.unasked or symbol in load.in_flight for load in loads)

    def expect(self, seat: str, *, in_quota: int, in_time: int, is_doubted: bool = False) -> None:
        """Note how many more instruments the seat's quota covers, and how many the time does."""
        load = self._loads[seat]
        load.unasked |= dict.fromkeys(load.in_flight)
        load.in_flight = set()
        load.room, load.is_doubted = min(in_quota, in_time), is_doubted
        load.is_thrifty = in_quota < min(in_time, len(load.unasked))

    def is_doubted(self, seat: str) -> bool:
        return self._loads[seat].is_doubted

    def doubt(self, seat: str) -> None:
        self._loads[seat].is_doubted = True

    def ask(self, seat: str, symbols: Iterable[str]) -> None:
        """Note the seat's one batch in flight. What it leaves open comes back with `expect`."""
        load = self._loads[seat]
        load.in_flight = set(symbols)
        load.room -= len(load.in_flight)
        for symbol in load.in_flight:
            del load.unasked[symbol]

    def close(self, seat: str, symbol: str, *, answered: bool) -> None:
        load = self._loads[seat]
        load.unasked.pop(symbol, None)
        load.in_flight.discard(symbol)
        self._answers[symbol] += answered

    def next_for(self, seat: str) -> list[str]:
        """Return the seat's open symbols, the most needed first and then by rank.

        First come those that lack two opinions, then the rest of the seat's share of the plan,
        then those that the plan leaves with the fewest.
        """
        load, asked = self._loads[seat], self._asked()
        plan = self._plan(seat, asked)
        own = set(plan.pop(seat))
        others = asked + Counter(chain(*plan.values()))

        def order(symbol: str) -> tuple[int, int]:
            # Quota can be planned and time cannot, so only a thrifty seat leaves a second
            # opinion to another's promise.
            if asked[symbol] < QUORUM and (symbol in own or not load.is_thrifty):
                need = 0
            elif symbol in own and load.room < len(load.unasked):
                need = 1
            else:
                need = 1 + min(max(others[symbol], QUORUM - 1), EVEN_UP_TO)
            return need, self._ranks[symbol]

        return sorted(load.unasked, key=order)

    def is_premature(self, seat: str, batch: Sequence[str]) -> bool:
        """Say whether scarce quota would go on a third opinion while a second has yet to come."""
        if not self._loads[seat].is_thrifty:
            return False
        asked = self._asked()
        return any(asked[symbol] >= QUORUM for symbol in batch) and any(
            self._answers[symbol] < QUORUM and not self.is_settled(symbol)
            for symbol in self._ranks.keys() - batch
        )

    def _asked(self) -> Counter[str]:
        """Count each symbol's answers, with those that are on their way."""
        batches = (load.in_flight for load in self._loads.values() if not load.is_doubted)
        return self._answers + Counter(chain(*batches))

    def _plan(self, asker: str, asked: Counter[str]) -> dict[str, list[str]]:
        """Return what each seat should yet answer, for the most councils, by rank, then thirds."""
        loads = {s: load for s, load in self._loads.items() if s == asker or not load.is_doubted}
        ample = {
            s: list(load.unasked) for s, load in loads.items() if load.room >= len(load.unasked)
        }
        short = {seat: load for seat, load in loads.items() if seat not in ample}
        sure = asked + Counter(chain(*ample.values()))
        wanted = [symbol for symbol in self._ranks for _ in range(sure[symbol], QUORUM)]
        wanted += [symbol for symbol in self._ranks if sure[symbol] < EVEN_UP_TO]
        rooms = {seat: short[seat].room for seat in sorted(short, key=lambda s: s != asker)}
        return ample | share_out(wanted, rooms, {s: load.unasked for s, load in short.items()})
