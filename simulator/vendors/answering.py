"""What a simulated model answers: the fields that the request's schema asks for."""

import re
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from simulator.vendors import temperaments
from simulator.vendors.prose import Pen
from simulator.vendors.reading import Block, read_blocks

Answer = dict[str, Any]

# The size of one answer, its JSON included.
ANSWER_TOKENS = {"seat": 60, "judge": 100, "writer": 220, "probe": 10}
_ROLES = {"lean": "seat", "agreement": "judge", "reason": "writer"}
# The judge holds back a buy or a sell made on less of the usual volume than this.
THIN_VOLUME = 0.5


def schemas(request: Mapping[str, Any]) -> dict[str, Any]:
    """Return the schema of each symbol's answer."""
    properties: dict[str, Any] = request["response_format"]["json_schema"]["schema"]["properties"]
    return properties


def role_of(request: Mapping[str, Any]) -> str:
    fields = next(iter(schemas(request).values()))["properties"]
    return next((role for field, role in _ROLES.items() if field in fields), "probe")


def answer(request: Mapping[str, Any]) -> dict[str, Answer]:
    instructions, prompt = (message["content"] for message in request["messages"])
    stated = re.search(r"^language: (\S+)", instructions, re.MULTILINE)
    language, blocks = stated[1] if stated else "en", read_blocks(prompt)
    answers = {}
    for symbol, schema in schemas(request).items():
        known = _fields(request["model"], blocks[symbol], language) if symbol in blocks else {}
        answers[symbol] = {
            name: known.get(name, lambda: "ready")() for name in schema["properties"]
        }
    return answers


def _fields(model: str, block: Block, language: str) -> dict[str, Callable[[], object]]:
    dice = Random(f"{model} {block.text}")
    pen = Pen(block, language, dice)
    lean, conviction = temperaments.lean(model, block, dice)
    holds_back = block.call in ("buy", "sell") and 0 < block.figures.get("volume", 1) < THIN_VOLUME
    return {
        "lean": lambda: lean,
        "conviction": lambda: str(conviction),
        "thesis": lambda: pen.thesis(lean),
        "key_risk": lambda: pen.key_risk(lean),
        "agreement": pen.agreement,
        "disagreement": pen.disagreement,
        "ruling": lambda: "wait" if holds_back else "keep",
        "wait_reason": lambda: pen.wait_reason() if holds_back else "",
        "reason": pen.reason,
        "risk": pen.risk,
        "case_to_buy": lambda: pen.case("buy") if block.is_split else "",
        "case_to_sell": lambda: pen.case("sell") if block.is_split else "",
    }
