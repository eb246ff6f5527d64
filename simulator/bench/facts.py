"""Fact sheets, `load_prices` and `backtest`, on simulated instruments with three years of bars."""

import csv
import datetime as dt
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import StringIO
from pathlib import Path

from django.core.management import call_command

from markets import calendars
from markets.models import Instrument
from markets.sheets import build_sheets
from markets.terms import Kind, Market
from simulator.bench.figures import Figure
from simulator.market import SimulatedMarket, generate, populate

END = dt.date(2026, 8, 20)
SESSIONS = 750


def measure() -> Iterator[Figure]:
    command = partial(call_command, stdout=StringIO())
    backtest = partial(command, "backtest", "--from=2025-01-02", f"--to={END}")
    with tempfile.TemporaryDirectory() as folder:
        _write_folder(Path(folder), generate(50, 50, END, SESSIONS, 0))
        yield _timed("load_prices, 100 instruments", partial(command, "load_prices", folder))
    yield _timed("backtest of 20 months, 100 instruments", backtest, target=20)

    Instrument.objects.all().delete()
    instruments = populate(500, 500, END, SESSIONS).instruments
    date = calendars.next_session(Market.TW, END)
    known_at = calendars.delivery_time(Market.TW, date)
    build = partial(build_sheets, market=Market.TW, date=date, known_at=known_at)
    yield _timed("fact sheets, 10 instruments", partial(build, instruments[:10]))
    yield _timed("fact sheets, 1,000 instruments", partial(build, instruments), target=5)
    yield _timed("backtest of 20 months, 1,000 instruments", backtest)


def _write_folder(folder: Path, market: SimulatedMarket) -> None:
    """Write a market as `load_prices` reads it."""
    listings: list[Sequence[object]] = []
    actions: list[Sequence[object]] = []
    for listing in market.listings():
        each = listing.instrument
        kind = "etf" if Kind(each.kind).is_fund else each.kind
        listings.append((each.symbol, each.market, each.exchange, each.name, kind, False))
        actions += [
            (each.symbol, payout.date, *action)
            for payout in listing.payouts
            for action in payout.actions().items()
        ]
        _write(folder / f"{each.symbol}.csv", "date open high low close volume", listing.quotes)
    _write(folder / "instruments.csv", "symbol market exchange name kind split_adjusted", listings)
    _write(folder / "actions.csv", "symbol date kind value", actions)


def _write(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])


def _timed(name: str, work: Callable[[], object], *, target: float | None = None) -> Figure:
    began = time.perf_counter()
    work()
    return Figure(name, time.perf_counter() - began, "s", target)
