"""Keeping market data current. No function here raises a feed's failure, or wakes the admin."""

import datetime as dt
from collections.abc import Iterable, Mapping

from django.conf import settings

from markets import clock
from markets.feeds.client import FeedClient
from markets.feeds.failures import Problem
from markets.feeds.pacing import flag_outage
from markets.flags import raise_flag
from markets.models import Edition, Instrument
from markets.sync import lanes
from markets.sync.enrolment import enrol
from markets.sync.runs import Run, exclusive, run_lanes
from markets.terms import Market
from markets.tracking import track

# A run begins no work after this, so that it is over by the next; work in hand may go on longer.
SYNC_BUDGET = dt.timedelta(seconds=50)
SYNC_LIMIT = dt.timedelta(minutes=6)
# Beat keeps context current, so an edition waits only this long for what is still missing.
CONTEXT_BUDGET = dt.timedelta(seconds=20)


def sync() -> dict[str, str]:
    """Do a minute's worth of what is due, and return what was left, with the reason.

    Runs may overlap: each skips the lanes that another holds.
    """
    if settings.SIMULATED:
        return {}
    with FeedClient(clock.now() + SYNC_LIMIT) as client:
        run = Run(client, stop_at=clock.now() + SYNC_BUDGET)
        every = lanes.DIRECTORY | lanes.PRICES | lanes.CONTEXT
        claimed = {name: exclusive(name, lane) for name, lane in every.items()}
        enrol()
        run_lanes(run, claimed)
        # At the first start, the featured instruments have only now come with the directory.
        if enrol():
            run_lanes(run, claimed)
    return dict(run.left_out)


def is_unfinished(left: Mapping[str, str]) -> bool:
    """Tell whether a `sync` left work for lack of time, which another would do at once."""
    return any(Problem.OUT_OF_TIME in reason for reason in left.values())


def prepare_edition(
    edition: Edition, instruments: Iterable[Instrument], *, deadline: dt.datetime
) -> None:
    """Make a last try for missing bars, then for context, and note on the edition what failed."""
    real = [instrument for instrument in instruments if not instrument.simulated]
    if settings.SIMULATED or not real:
        return
    track(real)
    enrol()
    with FeedClient(deadline) as client:
        run = Run(client, deadline, eager=True, edition=edition, only={each.pk for each in real})
        run_lanes(run, lanes.PRICES)
        # Missing prices show on the cards themselves.
        run.left_out.clear()
        run.stop_at = client.deadline = min(deadline, clock.now() + CONTEXT_BUDGET)
        run_lanes(run, lanes.CONTEXT)
    for error in list(client.outages.values()):
        flag_outage(error, edition)
    if left_out := dict(run.left_out):
        missing = "; ".join(f"{what} ({why})" for what, why in sorted(left_out.items()))
        raise_flag("context_missing", f"Left out: {missing}.", edition=edition)


def catch_up(market: Market, *, deadline: dt.datetime) -> None:
    """Make one quick try for the last session's bars that are still missing."""
    if not settings.SIMULATED:
        with FeedClient(deadline) as client:
            run_lanes(Run(client, deadline, eager=True), lanes.CLOSES[market])
