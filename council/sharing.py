"""Sharing instruments out among seats that cannot each answer them all."""

from collections.abc import Container, Iterable, Mapping


def share_out(
    wanted: Iterable[str], rooms: Mapping[str, int], able: Mapping[str, Container[str]]
) -> dict[str, list[str]]:
    """Return each seat's symbols. `wanted` names a symbol once for each opinion that it needs.

    A seat takes at most its room, only what it is able to, and no symbol twice. An opinion is
    left out only if there is no way to give it along with those placed before it: this is a
    bipartite matching, by augmenting paths. The first seat gets the earliest that it can.
    """
    shares: dict[str, dict[str, None]] = {seat: {} for seat in rooms}
    # After a search that fails, these seats can never make room, so they are not tried again.
    tried: set[str] = set()
    first = next(iter(rooms), None)

    def spare(seat: str) -> int:
        return rooms[seat] - len(shares[seat])

    def hand_over(seat: str) -> bool:
        moved = next((symbol for symbol in reversed(shares[seat]) if place(symbol)), None)
        if moved is not None:
            del shares[seat][moved]
        return moved is not None

    def place(symbol: str) -> bool:
        seats = [s for s in rooms if s not in tried and symbol in able[s]]
        for seat in sorted(seats, key=lambda s: (s != first or spare(s) <= 0, -spare(s))):
            if seat not in tried and symbol not in shares[seat]:
                tried.add(seat)
                if spare(seat) > 0 or hand_over(seat):
                    shares[seat][symbol] = None
                    return True
        return False

    for symbol in wanted:
        full = set(tried)
        if place(symbol):
            tried.intersection_update(full)
    return {seat: list(symbols) for seat, symbols in shares.items()}
