"""One run of fetching: its time, the sessions that it aims at, and what it had to leave out."""

import datetime as dt
import logging
import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet

from markets import calendars, clock
from markets.feeds.client import FeedClient
from markets.feeds.failures import FeedError, Problem
from markets.flags import raise_flag
from markets.models import Edition, FeedJob, FeedState
from markets.terms import Kind

logger = logging.getLogger(__name__)

# Free quotes are delayed, so a bar is not taken for final until this long after the close.
SETTLING = dt.timedelta(minutes=25)
SECURITIES = [kind for kind in Kind if kind not in (Kind.INDEX, Kind.FX)]
_LASTING_FAILURES = 3
_MINUTE = dt.timedelta(minutes=1)
_WINDING_UP_SECONDS = 0.1


@dataclass
class Run:
    client: FeedClient
    # No new piece of work begins after this. The client's deadline ends one that has begun.
    stop_at: dt.datetime
    # An eager run is the last before a mail, and waits for no retry's turn.
    eager: bool = False
    edition: Edition | None = None
    # The instruments that are worth a request of their own. None: all that are tracked.
    only: Collection[int] | None = None
    left_out: dict[str, str] = field(default_factory=dict)

    def check_time(self) -> None:
        if clock.now() >= self.stop_at:
            raise FeedError(Problem.OUT_OF_TIME)

    @property
    def is_replay(self) -> bool:
        return self.edition is not None and self.edition.is_replay

    def moment(self, *, settled_for: dt.timedelta = dt.timedelta()) -> dt.datetime:
        """Return the present, or the end of what the edition may know if that is earlier."""
        now = clock.now() - settled_for
        return min(now, self.edition.known_at) if self.edition else now

    def session(self, market: str, *, settled_for: dt.timedelta = SETTLING) -> dt.date:
        """Return the last session that should be in."""
        return calendars.last_closed_session(market, self.moment(settled_for=settled_for))

    def states(self, **filters: object) -> QuerySet[FeedState]:
        states = tracked(**filters)
        return states if self.only is None else states.filter(instrument__in=self.only)

    def job(
        self,
        key: str,
        what: str,
        work: Callable[[FeedJob], object],
        *,
        every: dt.timedelta = dt.timedelta(),
        through: dt.date | None = None,
        retry: dt.timedelta = 15 * _MINUTE,
    ) -> None:
        """Do `work` once `every` so often, or once for each new `through`.

        After a failure the wait doubles from a minute up to `retry`.
        """
        job, _ = FeedJob.objects.get_or_create(key=key, defaults={"due_at": clock.now()})
        is_done = through is not None and job.reached is not None and job.reached >= through
        if is_done or (job.due_at > clock.now() and not (self.eager and job.failures)):
            return
        row = FeedJob.objects.filter(pk=job.pk)
        try:
            self.check_time()
            work(job)
        except FeedError as error:
            self.left_out[what] = str(error)
            if error.problem != Problem.OUT_OF_TIME:
                wait = min(_MINUTE * 2 ** min(job.failures, 10), retry)
                row.update(due_at=clock.now() + wait, failures=job.failures + 1)
                _flag_lasting(job, what, error)
        else:
            row.update(due_at=clock.now() + every, reached=through, failures=0)


def _flag_lasting(job: FeedJob, what: str, error: FeedError) -> None:
    """An outage has its service's flag, and late data shows in the edition that it hits."""
    has_its_own = error.problem.is_outage or error.problem == Problem.NO_DATA
    if job.failures + 1 >= _LASTING_FAILURES and not has_its_own:
        raise_flag(f"feed_job:{what}", f"Fetching {what} keeps failing: {error}.")


def tracked(**filters: object) -> QuerySet[FeedState]:
    """Return the states of the listed instruments that match these filters."""
    return FeedState.objects.select_related("instrument").filter(
        instrument__delisted_on=None,
        instrument__simulated=False,
        **{f"instrument__{name}": value for name, value in filters.items()},
    )


def horizon(session: dt.date) -> dt.date:
    """Return the oldest day of history that is kept."""
    return session - dt.timedelta(days=round(settings.HISTORY_YEARS * 365.25))


Lane = Callable[[Run], None]


def run_lanes(run: Run, lanes: Mapping[str, Lane]) -> None:
    """Run the lanes side by side, so that no service holds up another, until the deadline."""
    threads = [
        threading.Thread(target=_run_lane, args=(run, name, lane), name=name, daemon=True)
        for name, lane in lanes.items()
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        # Requests end at the deadline by themselves, unless they hang in a name look-up.
        while thread.is_alive() and (left := clock.real_seconds_until(run.client.deadline)):
            thread.join(min(left, 1))
        thread.join(_WINDING_UP_SECONDS)


def _run_lane(run: Run, name: str, lane: Lane) -> None:
    try:
        lane(run)
    except Exception as error:
        logger.exception("The %s lane of the market data failed", name)
        message = f"Fetching market data ({name}) stopped on {type(error).__name__}: see the log."
        raise_flag(f"sync_error:{name}", message, edition=run.edition)
    finally:
        connection.close()


def exclusive(name: str, lane: Lane) -> Lane:
    """Skip the lane while another worker is in it. A dead worker's claim ends at its deadline."""

    def claimed(run: Run) -> None:
        now, until = clock.now(), run.client.deadline
        claim, _ = FeedJob.objects.get_or_create(key=f"lane:{name}", defaults={"due_at": now})
        row = FeedJob.objects.filter(pk=claim.pk)
        if row.filter(due_at__lte=clock.now()).update(due_at=until):
            try:
                lane(run)
            finally:
                row.filter(due_at=until).update(due_at=now)

    return claimed
