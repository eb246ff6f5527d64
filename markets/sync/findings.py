"""Keeping a finding of each close on which two sources differ."""

from markets.flags import raise_flag
from markets.models import Disagreement, Instrument
from markets.sync.reconciling import Outcome


def record(instrument: Instrument, outcome: Outcome) -> None:
    if not outcome.disputes:
        return
    seen = set(instrument.disagreements.values_list("date", flat=True))
    new = [
        Disagreement(
            instrument=instrument,
            date=day,
            kept_close=round(kept.price, 4),
            kept_source=kept.source,
            other_close=round(other.price, 4),
            other_source=other.source,
        )
        for day, (kept, other) in sorted(outcome.disputes.items())
        if day not in seen
    ]
    if not new:
        return
    Disagreement.objects.bulk_create(new, ignore_conflicts=True)
    last = new[-1]
    message = (
        f"{instrument.symbol} closed at {last.kept_close:.2f} on {last.date} by "
        f"{last.kept_source}, which stands, and at {last.other_close:.2f} by {last.other_source}"
    )
    if outcome.rejected:
        advice = "its newer prices are refused until a split that explains this is known or entered"
        raise_flag(f"prices_refused:{instrument.symbol}", f"{message}: {advice}.")
    else:
        raise_flag(f"price_disagreement:{instrument.market}", f"{message}.")
