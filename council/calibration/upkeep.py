"""The periodic work behind confidence. Running it twice is harmless."""

import datetime as dt
import logging

from django.utils import timezone

from council.calibration import live
from council.calibration.backtest import (
    NothingToScoreError,
    backtested_instruments,
    run_backtest,
    store_backtest,
)
from council.calibration.calls import latest_table
from council.calibration.outcomes import score_due
from council.models import Outcome, Source
from markets import clock
from markets.models import Instrument

logger = logging.getLogger(__name__)

BACKTEST_SPAN = dt.timedelta(days=2 * 365)
# One symbol that never loads must not keep every card from its confidence.
MOST_STILL_LOADING = 0.1


def calibrate() -> None:
    now = clock.now()
    today = timezone.localdate(now)
    backtest_if_due(today)
    has_news = score_due(now) > 0
    for source in (Source.LIVE, Source.SIMULATED):
        if has_news or _is_behind(source, today):
            outcomes = live.read_outcomes(source)
            # The table comes last: if this run dies, the next one still finds itself behind.
            live.summarise(source, outcomes)
            live.build_table(source, outcomes, today)


def backtest_if_due(today: dt.date) -> None:
    """Backtest once the history is in, and again whenever it covers twice as many instruments."""
    instruments = backtested_instruments()
    loading = Instrument.objects.holdable().filter(history=Instrument.History.LOADING).count()
    if not instruments or loading > MOST_STILL_LOADING * len(instruments):
        return
    last = latest_table(Source.BACKTEST, before=dt.date.max, simulated=instruments[0].simulated)
    if last and len(instruments) < 2 * last.instruments:
        return
    try:
        store_backtest(run_backtest(today - BACKTEST_SPAN, today - dt.timedelta(days=1)))
    except NothingToScoreError as error:
        logger.info("No backtest yet. %s", error)


def _is_behind(source: Source, today: dt.date) -> bool:
    """Tell whether today's editions could have a table with more outcomes or a newer prior."""
    simulated = source == Source.SIMULATED
    known = Outcome.objects.filter(source=source, completed_on__lt=today).exclude(hit=None).count()
    table = latest_table(source, before=today, simulated=simulated)
    if table is None:
        return known > 0
    prior = latest_table(Source.BACKTEST, before=today, simulated=simulated)
    return table.outcomes != known or table.prior != prior
