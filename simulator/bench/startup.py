"""How long a command takes from the shell, when it has next to nothing to do."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from markets.terms import Market
from simulator.bench.figures import Figure
from simulator.market.companies import company


def measure() -> Iterator[Figure]:
    held = company(Market.US, 1)
    held.save()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "holdings.txt").write_text(f"{held.symbol} 10 @ 50")
        commands = {
            "help": ["help"],
            "invite": ["invite"],
            "import_holdings": ["import_holdings", "reader@example.com", f"{folder}/holdings.txt"],
        }
        for name, arguments in commands.items():
            seconds = statistics.median(_cpu_seconds(arguments) for _ in range(3))
            yield Figure(f"start-up and `{name}`", seconds, "s CPU", 2)
        first = _cpu_seconds(["invite"], MARKETDAILY_HOME=folder, DATABASE_URL="")
        yield Figure("the first command in an empty home folder", first, "s CPU")


def _cpu_seconds(arguments: list[str], **environment: str) -> float:
    before = os.times()
    command = [sys.executable, "-m", "marketdaily", *arguments]
    subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
