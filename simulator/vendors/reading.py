"""A prompt as the simulated models read it. They know nothing but what it says."""

import re
from dataclasses import dataclass

_NUMBER = r"[+-]?[\d.]+"
_FIGURES = [
    rf"close \S+ (?P<close>{_NUMBER})",
    rf"\|1d \S+ (?P<day>{_NUMBER})%",
    rf"\|5d \S+ (?P<week>{_NUMBER})%",
    rf"\|MA20 (?P<ma20>{_NUMBER}) (?P<from_ma20>{_NUMBER})%",
    rf"\|MA50 (?P<ma50>{_NUMBER}) (?P<from_ma50>{_NUMBER})%",
    rf"\|RSI (?P<rsi>{_NUMBER})",
    rf"\|ATR (?P<atr>{_NUMBER})",
    r"\|20d (?P<low_20>[\d.]+)-(?P<high_20>[\d.]+)",
    r"\|52w (?P<low_52w>[\d.]+)-(?P<high_52w>[\d.]+)",
    rf"\|vol (?P<volume>{_NUMBER})x",
]


@dataclass(frozen=True)
class Block:
    """One instrument's part of a prompt."""

    symbol: str
    text: str
    figures: dict[str, float]

    def field(self, pattern: str) -> str:
        found = re.search(pattern, self.text, re.MULTILINE)
        return found[1] if found else ""

    @property
    def trend(self) -> str:
        return self.field(r"\|trend (\w+)")

    @property
    def call(self) -> str:
        return self.field(r"^call: (\w+)")

    @property
    def is_split(self) -> bool:
        return self.field(r"^dissent: (\d)") == "2"

    @property
    def leans(self) -> list[str]:
        return re.findall(r"^(buy|hold|wait|sell) \d:", self.text, re.MULTILINE)


def read_blocks(prompt: str) -> dict[str, Block]:
    blocks = {}
    for text in re.split(r"^# ", prompt, flags=re.MULTILINE)[1:]:
        matches = filter(None, (re.search(pattern, text) for pattern in _FIGURES))
        figures = {name: float(value) for m in matches for name, value in m.groupdict().items()}
        symbol = text.split()[0]
        blocks[symbol] = Block(symbol, text, figures)
    return blocks
