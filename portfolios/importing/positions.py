"""From rows to one position an instrument."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from portfolios.importing.costs import settle_costs
from portfolios.importing.numbers import LARGEST
from portfolios.importing.values import (
    Answers,
    Entry,
    Note,
    Position,
    Reading,
    Reason,
    Skipped,
    Statement,
)

PLACES = Decimal("1e-8")


def settle(reading: Reading, answers: Answers) -> Statement:
    """Merge a file's rows, in the order of their first appearance."""
    entries = [_with_choice(entry, answers) for entry in reading.entries]
    skipped = [*reading.skipped, *(_undecided(e) for e in entries if len(e.listings) > 1)]
    chosen = [entry for entry in entries if len(entry.listings) == 1]
    by_symbol = defaultdict(list)
    for entry in settle_costs(chosen, reading.price_ranges, answers.cost_is):
        by_symbol[entry.listings[0].symbol].append(entry)
    results = [result for rows in by_symbol.values() for result in _merge(rows)]
    skipped += [result for result in results if isinstance(result, Skipped)]
    return Statement(
        positions=tuple(result for result in results if isinstance(result, Position)),
        skipped=tuple(sorted(skipped, key=lambda each: (each.place.sheet, each.place.line))),
    )


def _with_choice(entry: Entry, answers: Answers) -> Entry:
    chosen = tuple(e for e in entry.listings if e.symbol == answers.symbols.get(entry.place.text))
    return entry.model_copy(update={"listings": chosen}) if chosen else entry


def _undecided(entry: Entry) -> Skipped:
    choices = " / ".join(listing.symbol for listing in entry.listings)
    place = entry.place.model_copy(update={"text": f"{entry.place.text} ({choices})"})
    return Skipped(place=place, reason=Reason.AMBIGUOUS)


def _merge(entries: Sequence[Entry]) -> Iterator[Position | Skipped]:
    bought = [entry for entry in entries if (entry.quantity or 0) > 0]
    accounts = {entry.account for entry in bought}
    counted = []
    for entry in entries:
        if entry.quantity == 0:
            yield Skipped(place=entry.place, reason=Reason.SOLD_OUT)
        elif entry.quantity and entry.quantity < 0 and entry.account not in accounts:
            yield Skipped(place=entry.place, reason=Reason.SHORT)
        else:
            counted.append(entry)
    if bought:
        yield _held(counted, bought)
    elif counted:
        first = counted[0]
        yield Position(
            listing=first.listings[0], quantity=None, cost=_fit(first.cost), notes=first.notes
        )


def _held(entries: Sequence[Entry], bought: Sequence[Entry]) -> Position | Skipped:
    """A sale lowers the quantity and leaves the average cost alone."""
    total = sum((entry.quantity or 0 for entry in entries), Decimal(0))
    if total <= 0:
        return Skipped(place=entries[-1].place, reason=Reason.SHORT if total else Reason.SOLD_OUT)
    if not (quantity := _fit(Decimal(total))):
        return Skipped(place=entries[-1].place, reason=Reason.QUANTITY)
    notes = [note for entry in entries for note in entry.notes]
    if len(entries) > 1:
        notes.append(Note.MERGED)
    lots = [(e.quantity, e.cost) for e in bought if e.quantity and e.cost is not None]
    cost = None
    if len(lots) == len(bought):
        cost = _fit(sum(shares * paid for shares, paid in lots) / Decimal(sum(s for s, _ in lots)))
        notes += [Note.BAD_COST] * (cost is None)
    elif lots:
        notes.append(Note.PART_COST)
    listing = entries[0].listings[0]
    return Position(
        listing=listing, quantity=quantity, cost=cost, notes=tuple(dict.fromkeys(notes))
    )


def _fit(amount: Decimal | None) -> Decimal | None:
    """Round to what a holding stores, without trailing zeros. None if it cannot be stored."""
    if amount is None or amount >= LARGEST - 1:
        return None
    return Decimal(f"{amount.quantize(PLACES).normalize():f}")
