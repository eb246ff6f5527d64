"""The council on free quotas: a usual day, three bad ones, two-key rosters, and a very large day.

Times are on the simulator's clock, which multiplies our own CPU time by its speed.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import combinations

from council.attendance import QUORUM
from council.probes import write_roster
from council.roster import roster_path
from markets import clock
from markets.terms import Basis, Market
from reports.editions import timing
from reports.models import Card, Report
from simulator.bench.figures import Figure
from simulator.vendors import Fault, Vendors, simulated_vendors
from simulator.vendors.service import CLOUD, FREE, LOCAL
from simulator.workload import FRIDAY, THURSDAY, Run, readership, run_live, start_afresh

USUAL_DAY = {"tw": 49, "us": 48, "subscribers": 21, "holdings": 236}
USUAL_SPEED = 2
SPEED = 20


def measure() -> Iterator[Figure]:
    yield from usual_day()
    yield from bad_day("one vendor hangs", ["gemini"], Fault.HANG, Basis.PARTIAL)
    yield from bad_day("every cloud vendor answers 429", CLOUD, Fault.RATE_LIMIT, Basis.SINGLE)
    yield from bad_day("everything is down", [*CLOUD, LOCAL], Fault.DOWN, Basis.RULES_ONLY)
    yield from two_keys()
    yield from large_day()


@contextmanager
def _installation(size: dict[str, int], only: Collection[str] | None = None) -> Iterator[Vendors]:
    start_afresh()
    roster_path().unlink(missing_ok=True)
    with readership(**size), simulated_vendors(latency=True, only=only) as vendors:
        yield vendors


def usual_day() -> Iterator[Figure]:
    with _installation(USUAL_DAY) as vendors:
        runs = [run_live(vendors, market, speed=USUAL_SPEED) for market in Market]
    name = f"97 instruments, clock x{USUAL_SPEED}"
    yield Figure(f"{name}: cards without all nine seats", _other_than(Basis.FULL, runs), "cards", 0)
    yield Figure(f"{name}: cards without the writer's prose", _unwritten(runs), "cards", 0)
    yield Figure(f"{name}: 429s", sum(run.rate_limited for run in runs), "replies", 0)
    yield Figure(f"{name}: model calls", len(vendors.log), "calls", 120)
    yield Figure(f"{name}: tokens", sum(item.tokens for item in vendors.log), "tokens", 390_000)
    minutes = sum(run.seconds for run in runs) / 60
    yield Figure(f"{name}: time to the last mail, both editions", minutes, "min", 3.8)


def bad_day(name: str, targets: Collection[str], fault: Fault, basis: Basis) -> Iterator[Figure]:
    with _installation(USUAL_DAY) as vendors:
        for target in targets:
            vendors.fail(target, fault)
        runs = [run_live(vendors, market, speed=SPEED) for market in Market]
    name = f"{name}, clock x{SPEED}"
    yield Figure(f"{name}: slower edition", max(run.seconds for run in runs) / 60, "min", 10)
    yield Figure(f"{name}: cards not marked {basis}", _other_than(basis, runs), "cards", 0)
    yield Figure(
        f"{name}: reports not sent", Report.objects.filter(sent_at=None).count(), "mails", 0
    )


def two_keys() -> Iterator[Figure]:
    """Put all 100 instruments into one edition, which is the harder reading."""
    for pair in combinations(FREE, 2):
        with _installation(USUAL_DAY | {"tw": 100, "us": 0}, only=pair) as vendors:
            with clock.simulated(timing.starts_at(Market.US, THURSDAY), speed=SPEED):
                write_roster()
            run = run_live(vendors, Market.TW, speed=SPEED)
        name = f"100 instruments on {' and '.join(pair)}, clock x{SPEED}"
        yield Figure(f"{name}: time to the last mail", run.seconds / 60, "min", 10)
        lacking = _fewer_seats(QUORUM, [run]) + _unwritten([run]) + len(run.flags)
        yield Figure(f"{name}: councils and prose lacking, and flags", lacking, "faults", 0)


def large_day() -> Iterator[Figure]:
    """An evening and the next morning, which share one day of Gemini, Cloudflare and OpenRouter."""
    size = {"tw": 500, "us": 500, "subscribers": 21, "holdings": 1000}
    with _installation(size, only=FREE) as vendors:
        runs = [
            run_live(vendors, market, date, minutes=30, speed=SPEED)
            for market, date in ((Market.US, THURSDAY), (Market.TW, FRIDAY))
        ]
    name = f"1,000 instruments on four free keys, clock x{SPEED}"
    yield Figure(f"{name}: slower edition", max(run.seconds for run in runs) / 60, "min", 30)
    yield Figure(f"{name}: 429s", sum(run.rate_limited for run in runs), "replies", 0)
    yield Figure(f"{name}: cards with under three seats", _fewer_seats(3, runs), "cards", 0)
    yield Figure(f"{name}: cards without the writer's prose", _unwritten(runs), "cards", 0)


def _other_than(basis: Basis, runs: list[Run]) -> int:
    return sum(card.basis != basis for run in runs for card in run.cards)


def _unwritten(runs: list[Run]) -> int:
    return sum(card.author != Card.Author.WRITER for run in runs for card in run.cards)


def _fewer_seats(seats: int, runs: list[Run]) -> int:
    verdicts = (getattr(card.sheet, "verdict", None) for run in runs for card in run.cards)
    return sum(verdict is None or verdict.answered < seats for verdict in verdicts)
