"""Noticing that stated confidence no longer comes true."""

import datetime as dt
from collections.abc import Mapping

from council.calibration.rates import CAP
from council.calibration.record import Score

WINDOW = dt.timedelta(weeks=13)
THRESHOLD = 0.10
LEAST_CALLS = 100


def drift_in(by_action: Mapping[str, Score]) -> str:
    """Describe each action whose gap is both large and beyond chance. Empty where none is."""
    return "; ".join(
        f"{action} stated {score.stated:.0%} and was right {score.rate.value:.0%} "
        f"of {score.calls:,} times"
        for action, score in by_action.items()
        if _has_drifted(score)
    )


def _has_drifted(score: Score) -> bool:
    if score.stated is None or score.calls < LEAST_CALLS:
        return False
    # Doing better than the cap lets a card say is no drift.
    gap = abs(score.stated - min(score.rate.value, float(CAP)))
    return gap > THRESHOLD and not score.rate.low <= score.stated <= score.rate.high
