"""The arithmetic of quotas: what is left of a limit, for whom, and when there is more."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from council.roster import Model

MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)
EDITIONS_A_DAY = 2
# A run that is not live leaves each edition this much more than the busiest recent one used.
GROWTH = 1.25

Day = Literal["rolling"] | ZoneInfo


@dataclass(frozen=True)
class Use:
    """What one request uses, in every unit that some vendor limits."""

    input_tokens: int = 0
    output_tokens: int = 0
    usd: float = 0
    neurons: float = 0
    requests: int = 1

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


def priced(model: Model, tokens_in: int, tokens_out: int) -> Use:
    usd, neurons = (
        (tokens_in * rate_in + tokens_out * rate_out) / 1e6
        for rate_in, rate_out in (model.price, model.neurons)
    )
    return Use(tokens_in, tokens_out, usd, neurons)


@dataclass(frozen=True)
class Entry:
    """A request in the ledger. It counts from its end, as the vendor counted it no later."""

    at: datetime
    use: Use
    model: str = ""
    by_writer: bool = False
    pending: bool = False
    # The id of the live edition that made it.
    edition: int | None = None
    unseen: Mapping[str, float] = field(default_factory=dict)


def day_start(day: ZoneInfo, now: datetime) -> datetime:
    return datetime.combine(now.astimezone(day).date(), time(), day)


def next_reset(day: Day, now: datetime) -> datetime:
    return now + DAY if isinstance(day, str) else day_start(day, now) + DAY


@dataclass(frozen=True)
class Budget:
    """One limit, such as `tokens_per_day`, and the entries that count against it, oldest first."""

    name: str
    limit: float
    day: Day
    entries: Sequence[Entry]

    @property
    def unit(self) -> str:
        return self.name.partition("_per_")[0]

    @property
    def is_daily(self) -> bool:
        return self.name.endswith("_per_day")

    def amount(self, use: Use) -> float:
        return float(getattr(use, self.unit))

    def used(self, now: datetime) -> float:
        if not self.is_daily:
            return sum(self._weight(entry) for entry in self.entries if entry.at > now - MINUTE)
        if isinstance(self.day, str):
            return self._not_yet_refilled(now)
        start = day_start(self.day, now)
        return sum(self._weight(entry) for entry in self.entries if entry.at >= start)

    def free_at(self, use: Use, now: datetime) -> datetime:
        """Return when a minute's limit has room for `use`, which must not exceed the limit."""
        excess, moment = self.used(now) + self.amount(use) - self.limit, now
        for entry in self.entries:
            if excess > 0 and entry.at > now - MINUTE:
                excess, moment = excess - self._weight(entry), entry.at + MINUTE
        return moment

    def room(self, now: datetime, *, due: Sequence[datetime] = (), live: bool = True) -> float:
        """Return what is left, less the shares of the editions that start at `due`."""
        held = self._held_back(now, due, live) if self.is_daily else 0
        return self.limit - self.used(now) - held

    def _held_back(self, now: datetime, due: Sequence[datetime], live: bool) -> float:
        starts = sorted(start for start in due if start < next_reset(self.day, now))
        refill = self.limit if isinstance(self.day, str) else 0
        share = self.limit / EDITIONS_A_DAY
        if not live:
            # Whole shares would leave nothing, ever, to a preview that precedes both editions.
            share = min(share, max(share / 2, self._busiest_edition() * GROWTH))
        elif not refill:
            # An edition that runs late into the vendor's next day is a third one in it.
            share = min(share, self.limit / (len(starts) + 1))
        needs = (
            count * share - refill * max(0, (start - now) / DAY)
            for count, start in enumerate(starts, 1)
        )
        return max([0, *needs])

    def _busiest_edition(self) -> float:
        totals: dict[int, float] = defaultdict(float)
        for entry in self.entries:
            if entry.edition:
                totals[entry.edition] += self.amount(entry.use)
        return max(totals.values(), default=0)

    def _not_yet_refilled(self, now: datetime) -> float:
        level, then = 0.0, now
        for entry in self.entries:
            level = max(0, level - self.limit * max(0, (entry.at - then) / DAY))
            level, then = level + self._weight(entry), entry.at
        return max(0, level - self.limit * ((now - then) / DAY))

    def _weight(self, entry: Entry) -> float:
        return self.amount(entry.use) + entry.unseen.get(self.name, 0)

    def portion(self, writer_share: float, *, for_writer: bool) -> "Budget":
        """Return the writer's or the council's fixed part of this budget."""
        share = writer_share if for_writer else 1 - writer_share
        entries = [entry for entry in self.entries if entry.by_writer == for_writer]
        return Budget(self.name, round(self.limit * share, 6), self.day, entries)


@dataclass(frozen=True)
class Wait:
    until: datetime


@dataclass(frozen=True)
class Spent:
    """The limit that leaves no room for even the smallest request."""

    limit: str


def admit(
    offers: Sequence[Use],
    budgets: Sequence[Budget],
    now: datetime,
    *,
    due: Sequence[datetime] = (),
    live: bool = True,
) -> int | Wait | Spent:
    """Return how many instruments to ask about now. `offers[n]` is the use of asking n + 1."""

    def fitting(budget: Budget, room: float) -> int:
        return sum(budget.amount(offer) <= room for offer in offers)

    size = len(offers)
    for budget in budgets:
        room = budget.room(now, due=due, live=live) if budget.is_daily else budget.limit
        size = min(size, fitting(budget, room))
        if not size:
            # A pending request holds its most, and will give some of that back.
            may_free = budget.unit != "requests" and any(item.pending for item in budget.entries)
            return Wait(now + MINUTE) if may_free and budget.is_daily else Spent(budget.name)
    minutely = [budget for budget in budgets if not budget.is_daily]
    at_once = min([size, *(fitting(budget, budget.room(now)) for budget in minutely)])
    # Scraps of a minute's limit would go mostly on repeating the instructions.
    worthwhile = math.ceil(size / 2)
    if at_once >= worthwhile:
        return at_once
    return Wait(max(budget.free_at(offers[worthwhile - 1], now) for budget in minutely))
