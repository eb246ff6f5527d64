"""Which seat is asked about which instrument next, when quota or time may not cover them all."""

from collections import Counter
from collections.abc import Iterable, Sequence

# A seat gives a second opinion before it gives a third, and a third before a fourth.
EVEN_UP_TO = 3


class Agenda:
    """`symbols` come most widely held first."""

    def __init__(self, seats: Sequence[str], symbols: Sequence[str]) -> None:
        self._open = {seat: dict.fromkeys(symbols) for seat in seats}
        self._asked: dict[str, set[str]] = {seat: set() for seat in seats}
        self._answers: Counter[str] = Counter()
        # The seats that are answering, with quota and time for all that they have left.
        self.reliable: set[str] = set()

    def open_for(self, seat: str) -> list[str]:
        return list(self._open[seat])

    def next_for(self, seat: str) -> list[str]:
        """Return the seat's open symbols: first those that the others leave with the fewest."""
        return sorted(self._open[seat], key=lambda s: min(self._expected(s, seat), EVEN_UP_TO))

    def ask(self, seat: str, symbols: Iterable[str]) -> None:
        """Note the seat's one batch in flight."""
        self._asked[seat] = set(symbols)

    def close(self, seat: str, symbol: str, *, answered: bool) -> None:
        del self._open[seat][symbol]
        self._asked[seat].discard(symbol)
        self._answers[symbol] += answered

    def is_settled(self, symbol: str) -> bool:
        return not any(symbol in symbols for symbols in self._open.values())

    def _expected(self, symbol: str, seat: str) -> int:
        promised = sum(
            symbol in (self._open if other in self.reliable else self._asked)[other]
            for other in self._open
            if other != seat
        )
        return self._answers[symbol] + promised
