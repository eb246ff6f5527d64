"""The depth of this installation's own good runs, and the flag when a run falls short."""

from collections.abc import Sequence
from statistics import median

from audits.depth import MIN_LENGTH, Baseline, Depth, State, judge
from audits.models import DepthReading
from markets.flags import raise_flag
from markets.models import Edition

MIN_RUNS = 5
RECENT_RUNS = 20


def baseline_for(edition: Edition, language: str) -> Baseline | None:
    """Return the medians of the latest good live runs before this one, once there are enough."""
    earlier = DepthReading.objects.filter(
        language=language,
        state=State.GOOD,
        edition__mode=Edition.Mode.LIVE,
        edition__simulated=edition.simulated,
        edition__send_at__lt=edition.send_at,
    ).order_by("-edition__send_at")
    runs = list(earlier[:RECENT_RUNS])
    if len(runs) < MIN_RUNS:
        return None
    return Baseline(
        length=median(run.median_length for run in runs),
        facts=median(run.median_facts for run in runs),
    )


def assess(edition: Edition, language: str, reasons: Sequence[str]) -> Depth:
    """Judge a run's reasons, store the reading in place of any earlier one, and flag a bad run."""
    baseline = baseline_for(edition, language)
    depth = judge(reasons, language, baseline)
    compared = {
        "baseline_length": baseline.length if baseline else None,
        "baseline_facts": baseline.facts if baseline else None,
    }
    DepthReading.objects.update_or_create(
        edition=edition, language=language, defaults=depth.model_dump() | compared
    )
    found = f"The median reason in {language} has {depth.median_length:g} characters"
    if depth.state == State.COLLAPSE:
        message = f"{found}, under the minimum of {MIN_LENGTH[language]}."
        raise_flag(f"depth_collapse:{language}", message, edition=edition, urgent=True)
    elif baseline and depth.state == State.FALL:
        message = (
            f"{found} and cites {depth.median_facts:g} facts, "
            f"against {baseline.length:g} and {baseline.facts:g} in good runs."
        )
        raise_flag(f"depth_fall:{language}", message, edition=edition)
    return depth
