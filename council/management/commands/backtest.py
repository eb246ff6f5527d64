import datetime as dt
import json
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

if TYPE_CHECKING:
    from council.calibration.backtest import Backtest


def date(text: str) -> dt.date:
    """Parse an argument. Argparse puts this function's name in its error."""
    return dt.date.fromisoformat(text)


class Command(BaseCommand):
    help = (
        "Score the rule action, walking forward over stored prices, "
        "and store the calibration tables that result."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--from", dest="start", type=date, required=True, metavar="YYYY-MM-DD")
        parser.add_argument("--to", dest="end", type=date, required=True, metavar="YYYY-MM-DD")
        parser.add_argument("--calls", type=Path, metavar="FILE", help="write each call as CSV")
        parser.add_argument("--json", action="store_true", help="print the scores as JSON")

    def handle(
        self, *args: Any, start: dt.date, end: dt.date, calls: Path | None, **options: Any
    ) -> None:
        if start > end:
            raise CommandError(f"--from {start} is after --to {end}.")
        # Pandas is slow to import, and neither --help nor a bad argument needs it.
        from council.calibration.backtest import NothingToScoreError, run_backtest, store_backtest

        try:
            backtest = run_backtest(start, end, progress=partial(tqdm, unit=" batch", disable=None))
        except NothingToScoreError as error:
            raise CommandError(str(error)) from error
        if calls:
            try:
                backtest.calls.to_csv(calls, index=False, float_format="%.2f")
            except OSError as error:
                raise CommandError(f"Cannot write {calls}: {error}") from error
        store_backtest(backtest)
        scores = _scores(backtest)
        self.stdout.write(json.dumps(scores) if options["json"] else _in_words(backtest, scores))


def _scores(backtest: "Backtest") -> dict[str, float]:
    accuracy = backtest.record.accuracy
    assert accuracy, "Every backtested call states a confidence."
    return {
        "calls": len(backtest.calls),
        "ece": round(accuracy.gap, 6),
        "brier": round(accuracy.brier, 6),
        "brier_base_rate": round(accuracy.brier_base_rate, 6),
        "max_confidence": float(backtest.calls["confidence"].max()),
    }


def _in_words(backtest: "Backtest", scores: dict[str, float]) -> str:
    record = backtest.record
    return "\n".join(
        [
            f"{scores['calls']:,} calls on {backtest.calls['symbol'].nunique():,} "
            f"{'simulated ' * backtest.simulated}instruments, {record.scored:,} of them scored.",
            *(
                f"  {action:<5}{score.calls:>9,} calls, stated {score.stated:.1%}, "
                f"right {score.rate.value:.1%} ({score.rate.low:.1%} to {score.rate.high:.1%})"
                for action, score in record.by_action.items()
            ),
            f"Expected calibration error {scores['ece']:.4f}; "
            f"highest confidence {scores['max_confidence']:.0%}.",
            f"Brier score {scores['brier']:.4f}; "
            f"{scores['brier_base_rate']:.4f} for each action's running base rate.",
        ]
    )
