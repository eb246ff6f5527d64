"""Filling an empty database with the demo's market, history and latest editions."""

import datetime as dt
from contextlib import nullcontext
from functools import partial

from django.conf import settings
from tqdm import tqdm

from council.calibration.upkeep import calibrate
from council.roster import roster_path
from markets import calendars, clock
from markets.terms import Market
from reports.editions.grading import grade
from reports.editions.running import run_edition
from simulator.calibration import calibrate_history
from simulator.demo import people
from simulator.demo.incidents import INCIDENTS, mishaps
from simulator.history import Slot, build_history
from simulator.market import SimulatedMarket, populate
from simulator.vendors import simulated_vendors

INSTRUMENTS_A_MARKET = 12
# Before the history: a year for the fact sheets, and more for the backtest to learn from.
EARLIER_SESSIONS = 340
# Editions of each market that go through the whole pipeline. The last of each has a full council.
PIPELINE_SESSIONS = 3
HEAD_START = dt.timedelta(seconds=30)
AFTERMATH = dt.timedelta(minutes=1)


def build(*, history_sessions: int) -> dt.datetime:
    """Return the demo's present: just after its latest edition, whose mail can still be resent.

    The graders must be served already.
    """
    slots = latest_slots(clock.now())
    present = calendars.delivery_time(*slots[-1]) + AFTERMATH
    with clock.simulated(present):
        _fill(slots, history_sessions)
    return present


def _fill(slots: list[Slot], history_sessions: int) -> None:
    newest = max(calendars.last_closed_session(market, clock.now()) for market in Market)
    sessions = EARLIER_SESSIONS + history_sessions
    market = populate(INSTRUMENTS_A_MARKET, INSTRUMENTS_A_MARKET, newest, sessions)
    history = build_history(
        market.instruments,
        end=slots[0][1] - dt.timedelta(days=1),
        sessions=history_sessions,
        progress=partial(tqdm, desc="Simulated history", unit="edition", disable=None, leave=False),
    )
    people.enrol_everyone(market, since=history[0].started_at)
    with clock.simulated(calendars.delivery_time(*slots[0]) - settings.EDITION_LEAD):
        calibrate_history()
    _run(slots, market)
    calibrate()


def latest_slots(now: dt.datetime) -> list[Slot]:
    """Return the last editions before an open, oldest first: those of closed days make no calls."""
    today = now.astimezone(calendars.ZONES[Market.TW]).date()
    slots = []
    for market in Market:
        days = calendars.sessions(market, today - dt.timedelta(days=30), today)
        past = [day for day in days if calendars.delivery_time(market, day) <= now]
        slots += [(market, day) for day in past[-PIPELINE_SESSIONS:]]
    return sorted(slots, key=lambda slot: calendars.delivery_time(*slot))


def _run(slots: list[Slot], market: SimulatedMarket) -> None:
    latest = dict(slots).items()
    incidents = dict(zip((slot for slot in slots if slot not in latest), INCIDENTS, strict=True))
    incidents[slots[-1]] = mishaps
    with simulated_vendors(limits=False) as vendors:
        for slot in tqdm(slots, desc="Editions", unit="edition", disable=None, leave=False):
            trouble = incidents[slot](vendors, market) if slot in incidents else nullcontext()
            with clock.simulated(calendars.delivery_time(*slot) - HEAD_START), trouble:
                grade(run_edition(*slot, offline=True))
    # Without it the console shows the default roster's limits, as a new installation would.
    roster_path().unlink()
