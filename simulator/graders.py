"""Anthropic's Messages API on loopback, with graders that mark longer reasons higher."""

import json
import os
import random
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import median
from typing import Any
from unittest.mock import patch

from audits.graders.scores import HIGHEST, LOWEST, Axis
from simulator.server import Request, Response, json_response, serve

KEY = "simulated-anthropic-key"
REMARK = "Simulated remark: the shortest reason lists its facts without joining them."


def impression(reasons: Sequence[str], chance: random.Random) -> dict[str, int]:
    level = 4.2 if median(len(reason.encode()) for reason in reasons) > 160 else 2.4
    return {
        axis: min(max(round(chance.gauss(level, 0.5)), LOWEST), HIGHEST) for axis in Axis.values
    }


@dataclass
class Graders:
    """Each mapping is by model id."""

    scores: dict[str, Sequence[int]] = field(default_factory=dict)
    # Tokens that the model wants for its thinking and answer. It is cut off at `max_tokens`.
    tokens_out: dict[str, int] = field(default_factory=dict)
    # Called in place of the model. To answer normally after all, return `graders.answer(request)`.
    faults: dict[str, Callable[[Request], Response | None]] = field(default_factory=dict)
    requests: list[dict[str, Any]] = field(default_factory=list)

    def __call__(self, request: Request) -> Response | None:
        if request.path != "/v1/messages":
            return error(404, "not_found_error", "Not found")
        if request.headers.get("x-api-key") != KEY:
            return error(401, "authentication_error", "The key is not valid.")
        body = request.json()
        if "anthropic-version" not in request.headers or "max_tokens" not in body:
            return error(400, "invalid_request_error", "A version and max_tokens are required.")
        if re.search(r'"(minimum|maximum|maxLength|maxItems)"', json.dumps(body["output_config"])):
            return error(400, "invalid_request_error", "The schema has an unsupported keyword.")
        self.requests.append(body)
        return self.faults.get(body["model"], self.answer)(request)

    def answer(self, request: Request) -> Response:
        body = request.json()
        model, cards = body["model"], body["messages"][0]["content"]
        scores = impression(re.findall(r"^reason: (.*)", cards, re.M), random.Random(model + cards))
        scores |= dict(zip(Axis.values, self.scores.get(model, []), strict=False))
        text = json.dumps({"remark": REMARK, "scores": scores})
        wanted = self.tokens_out.get(model, 1_200)
        is_cut = wanted > body["max_tokens"]
        message = {
            "type": "message",
            "role": "assistant",
            "model": model,
            "content": [
                {"type": "thinking", "thinking": "", "signature": "simulated"},
                *([] if is_cut else [{"type": "text", "text": text}]),
            ],
            "stop_reason": "max_tokens" if is_cut else "end_turn",
            "usage": {
                "input_tokens": len((body["system"] + cards).encode()) // 3,
                "output_tokens": min(wanted, body["max_tokens"]),
            },
        }
        return json_response(message)


def error(status: int, kind: str, message: str) -> Response:
    return json_response({"type": "error", "error": {"type": kind, "message": message}}, status)


@contextmanager
def simulated_graders() -> Iterator[Graders]:
    """Serve the graders, and point this process's environment at them."""
    graders = Graders()
    with (
        serve(graders) as url,
        patch.dict(os.environ, ANTHROPIC_API_KEY=KEY, ANTHROPIC_BASE_URL=f"{url}/v1"),
    ):
        yield graders
