"""Sentences that are true of a block's figures, put together from `phrases.toml`."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from simulator.vendors.reading import Block

BULLISH = {"above_ma20", "above_ma50", "day_up", "week_up", "rsi_firm", "rsi_low", "off_low"}
BEARISH = {"below_ma20", "below_ma50", "day_down", "week_down", "rsi_soft", "rsi_high", "off_high"}
PERCENTS = {"day", "week", "from_ma20", "from_ma50"}


@cache
def _phrases() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


def observations(figures: dict[str, float]) -> list[str]:
    """Return the names of the phrases that hold, the place against MA20 first."""
    found = []
    for name, rising, falling in (
        ("from_ma20", "above_ma20", "below_ma20"),
        ("from_ma50", "above_ma50", "below_ma50"),
        ("day", "day_up", "day_down"),
        ("week", "week_up", "week_down"),
    ):
        if change := figures.get(name):
            found.append(rising if change > 0 else falling)
    if (rsi := figures.get("rsi")) is not None:
        found.append(
            ["rsi_low", "rsi_soft", "rsi_flat", "rsi_firm", "rsi_high"][
                (rsi > 30) + (rsi > 45) + (rsi >= 55) + (rsi >= 70)
            ]
        )
    if volume := figures.get("volume"):
        found.append(
            ["volume_light", "volume_usual", "volume_heavy"][(volume > 0.7) + (volume > 1.5)]
        )
    if figures["close"] < figures.get("high_20", 0):
        found.append("off_high")
    if figures["close"] > figures.get("low_20", figures["close"]):
        found.append("off_low")
    return found


class Pen:
    """Writes about one block in one language. The same dice give the same words."""

    def __init__(self, block: Block, language: str, dice: Random) -> None:
        self.block, self.dice = block, dice
        self.phrases = _phrases()[language]
        self.seen = observations(block.figures)
        self.figures = {
            name: f"{abs(value):.2f}%" if name in PERCENTS else f"{round(value, 2):,.10g}"
            for name, value in block.figures.items()
        }

    def thesis(self, lean: str) -> str:
        return self._sentence([self._point(lean), self._say("lean", lean)])

    def key_risk(self, lean: str) -> str:
        return self._sentence([self._say("key_risk", "bearish" if lean == "sell" else "bullish")])

    def agreement(self) -> str:
        trend = self._say("trend", self.block.trend)
        return self._sentence([self._say("judge", "agree") + trend, *self._clauses(self.seen[:1])])

    def disagreement(self) -> str:
        if len(set(self.block.leans)) < 2:
            return self._sentence([self._say("judge", "unanimous")])
        hopeful = self._say("judge", "hopeful") + self._point("buy")
        wary = self._say("judge", "wary") + self._point("sell")
        return self._paragraph([[hopeful], [wary]])

    def wait_reason(self) -> str:
        return self._sentence([*self._clauses(["volume_light"]), self._say("judge", "wait")])

    def reason(self) -> str:
        first, *others = self.seen
        self.dice.shuffle(others)
        sentences = [
            [self._say("opening", "close"), *self._clauses([first])],
            self._clauses(others[:2]),
            self._clauses(others[2:4]),
            [self._say("trend", self.block.trend), self._say("call", self.block.call or "wait")],
            [self._say("change", self._side())],
        ]
        return self._paragraph(sentences)

    def risk(self) -> str:
        return self._sentence([self._say("risk", self._side())])

    def case(self, lean: str) -> str:
        return self._sentence([self._point(lean), self._say("case", lean)])

    def _side(self) -> str:
        return "bearish" if self.block.call == "sell" else "bullish"

    def _point(self, lean: str) -> str:
        """Return a true clause, on the lean's side if there is one."""
        side = BULLISH if lean in ("buy", "hold") else BEARISH
        names = [name for name in self.seen if name in side] or self.seen
        return self._say("fact", self.dice.choice(names))

    def _clauses(self, names: Sequence[str]) -> list[str]:
        return [self._say("fact", name) for name in names]

    def _say(self, table: str, name: str) -> str:
        return str(self.dice.choice(self.phrases[table][name])).format_map(self.figures)

    def _paragraph(self, sentences: Sequence[Sequence[str]]) -> str:
        return str(self.phrases["space"].join(map(self._sentence, filter(None, sentences))))

    def _sentence(self, clauses: Sequence[str]) -> str:
        text = str(self.phrases["join"].join(clauses) + self.phrases["stop"])
        return text[0].upper() + text[1:]
