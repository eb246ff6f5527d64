"""A column that says only "cost": per share, or in total?"""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from portfolios.importing.values import CostIs, Entry, Note

PriceRange = tuple[Decimal, Decimal]

# A purchase may predate the stored prices, which rise more often than they fall.
BELOW_LOWEST = Decimal("0.5")
# One made many years ago may be far lower. This bound counts only where nothing fits the first.
FAR_BELOW_LOWEST = Decimal("0.1")
ABOVE_HIGHEST = Decimal("1.25")
# Without stored prices, how far from the file's own market price they are taken to have been.
AROUND_PRICE = 2


def settle_costs(
    entries: Sequence[Entry], ranges: Mapping[str, PriceRange], answer: CostIs | None
) -> list[Entry]:
    """Give each bare cost the reading that fits past prices, or a note that none is certain."""
    fits = [_fitting(entry, ranges) for entry in entries]
    # A column means one thing, so the rows that fit one way speak for those that fit both.
    decided = {reading for fit in fits if len(fit) == 1 for reading in fit}
    settled = []
    for entry, fit in zip(entries, fits, strict=True):
        if entry.cost is None and fit and not (answer or decided or _prices(entry, ranges)):
            notes = (*entry.notes, Note.UNCHECKED_COST)
            settled.append(entry.model_copy(update={"cost": entry.bare_cost, "notes": notes}))
        elif entry.cost is None:
            settled.append(_read_as(entry, {answer} if answer else (fit & decided or fit)))
        else:
            # A typed cost is per share unless only the total fits.
            settled.append(_read_as(entry, fit) if fit == {CostIs.TOTAL} else entry)
    return settled


def _per_share(entry: Entry) -> dict[CostIs, Decimal]:
    if entry.bare_cost is None:
        return {}
    in_total = {CostIs.TOTAL: entry.bare_cost / entry.quantity} if entry.quantity else {}
    return {CostIs.PER_SHARE: entry.bare_cost, **in_total}


def _prices(entry: Entry, ranges: Mapping[str, PriceRange]) -> PriceRange | None:
    price = entry.market_price
    around = (price / AROUND_PRICE, price * AROUND_PRICE) if price else None
    return ranges.get(entry.listings[0].symbol, around)


def _fitting(entry: Entry, ranges: Mapping[str, PriceRange]) -> set[CostIs]:
    costs, known = _per_share(entry), _prices(entry, ranges)
    if known is None or entry.quantity == 1:
        return set(CostIs) if costs else set()
    high = known[1] * ABOVE_HIGHEST
    near, far = (
        {reading for reading, cost in costs.items() if known[0] * share <= cost <= high}
        for share in (BELOW_LOWEST, FAR_BELOW_LOWEST)
    )
    fit = near or far
    # A row without a quantity says nothing about the others.
    return set(CostIs) if fit and not entry.quantity else fit


def _read_as(entry: Entry, readings: set[CostIs]) -> Entry:
    if entry.bare_cost is None:
        return entry
    costs = {cost: reading for reading, cost in _per_share(entry).items() if reading in readings}
    if len(costs) != 1:
        return entry.model_copy(update={"notes": (*entry.notes, Note.AMBIGUOUS_COST)})
    [(cost, reading)] = costs.items()
    is_divided = reading == CostIs.TOTAL and entry.quantity != 1
    note = Note.TOTAL_COST if is_divided else Note.PER_SHARE
    return entry.model_copy(update={"cost": cost, "notes": (*entry.notes, note)})
