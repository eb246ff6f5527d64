"""Scoring and calibrating a history of simulated editions in one pass, as beat would have."""

import datetime as dt
from itertools import groupby

from django.db import transaction
from django.utils import timezone

from council.calibration import live
from council.calibration.backtest import run_backtest, store_backtest
from council.calibration.calls import table_for
from council.calibration.outcomes import score_due
from council.calibration.upkeep import BACKTEST_SPAN
from council.models import Call, Source
from markets import clock

_STATED = ["table", "confidence", "base_rate", "rule_confidence", "hold_confidence"]


@transaction.atomic
def calibrate_history() -> None:
    """Backtest up to the first edition, then state each week's calls from that Monday's table.

    The prices must begin at least 60 sessions before the first edition.
    """
    now = clock.now()
    simulated = Call.objects.filter(sheet__edition__simulated=True)
    dates: dict[int, dt.date] = dict(simulated.values_list("pk", "sheet__edition__date"))
    first = min(dates.values())
    store_backtest(run_backtest(first - BACKTEST_SPAN, first - dt.timedelta(days=1)))
    score_due(now)
    outcomes = live.read_outcomes(Source.SIMULATED)

    def week_of(call: Call) -> dt.date:
        return max(first, dates[call.pk] - dt.timedelta(days=dates[call.pk].weekday()))

    calls = sorted(simulated, key=week_of)
    for monday, of_week in groupby(calls, week_of):
        live.build_table(Source.SIMULATED, outcomes, monday)
        if table := table_for(monday, simulated=True):
            for call in of_week:
                call.state_confidence(table)
    # An upsert, which is many times faster than bulk_update.
    Call.objects.bulk_create(
        calls, 500, update_conflicts=True, unique_fields=["id"], update_fields=_STATED
    )
    live.summarise(Source.SIMULATED, live.read_outcomes(Source.SIMULATED))
    live.build_table(Source.SIMULATED, outcomes, timezone.localdate(now))
