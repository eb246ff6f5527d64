"""Seven OpenAI-compatible vendors on one loopback port, with their limits, latency and faults."""

import json
import math
import os
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from unittest.mock import patch

from council.roster import parse_roster, roster_path
from council.vendors.client import SIMULATED_HEADER
from markets import clock
from simulator.server import Request, Response, json_response, serve
from simulator.vendors import answering
from simulator.vendors.answering import Answer
from simulator.vendors.errors import STATED_WAIT, Fault, error_response
from simulator.vendors.limits import LOCAL_CONTEXT, Quotas

FREE = ("gemini", "groq", "cloudflare", "openrouter")
CLOUD = (*FREE, "cerebras", "openai")
LOCAL = "ollama"
# Seconds before the first token, and tokens a second.
CLOUD_PACE, LOCAL_PACE = (0.5, 150), (1.0, 40)


@dataclass
class Logged:
    vendor: str
    model: str
    role: str
    symbols: list[str]
    at: datetime
    # Zero for a request that got no whole reply.
    status: int = 0
    tokens: int = 0


def count_tokens(text: str) -> int:
    plain = sum(map(str.isascii, text))
    return math.ceil(plain / 4) + len(text) - plain


class Vendors:
    def __init__(self, *, latency: bool, limits: bool) -> None:
        self.latency = latency
        self.quotas = Quotas() if limits else None
        self.environment: dict[str, str] = {}
        self.log: list[Logged] = []
        self.installed = ["qwen2.5:14b"]
        # Given role, model, symbol and answer, returns the answer to send instead.
        self.rewrite: Callable[[str, str, str, Answer], Answer] = lambda *given: given[-1]
        self.closing = threading.Event()
        self._faults: dict[str, tuple[Fault, range]] = {}
        self._requests: dict[str, int] = {}
        self._lock, self._local_turn = threading.Lock(), threading.Lock()

    def fail(self, target: str, fault: Fault, *, after: int = 0, times: int = 10**9) -> None:
        """Give a vendor or a model id this fault for `times` requests, after `after` good ones."""
        self._faults[target], self._requests[target] = (fault, range(after, after + times)), 0

    def heal(self) -> None:
        self._faults.clear()

    def __call__(self, request: Request) -> Response | None:
        _, vendor, path = request.path.split("/", 2)
        if path == "models":
            return json_response({"data": [{"id": name} for name in self.installed]})
        body = request.json()
        symbols = list(answering.schemas(body))
        entry = Logged(vendor, body["model"], answering.role_of(body), symbols, clock.now())
        self.log.append(entry)
        response = self._respond(entry, body, request.headers.get("authorization", ""))
        if response and isinstance(response.body, bytes):
            entry.status = response.status
        return response

    def _respond(self, entry: Logged, body: dict[str, Any], key: str) -> Response | None:
        schema = json.dumps(body["response_format"], ensure_ascii=False, separators=(",", ":"))
        tokens_in = count_tokens("".join(item["content"] for item in body["messages"]) + schema)
        cap = body.get("max_tokens") or body["max_completion_tokens"]
        wanted = answering.ANSWER_TOKENS[entry.role] * len(entry.symbols)
        tokens_out = min(cap, wanted)
        fault, wait = self._trouble(entry, tokens_in, tokens_out, cap)
        if fault == Fault.HANG:
            self.closing.wait()
        if fault in (Fault.HANG, Fault.DOWN):
            return None
        if fault == Fault.DRIP:
            return Response(self._drip())
        if fault and (error := error_response(entry.vendor, fault, wait=wait, key=key)):
            return error
        if entry.vendor == LOCAL:
            tokens_in = min(tokens_in, LOCAL_CONTEXT)
        entry.tokens = tokens_in + tokens_out
        usage = {"prompt_tokens": tokens_in, "completion_tokens": tokens_out}
        headers = {SIMULATED_HEADER: "1", **self._remaining(entry)}
        with self._taking_time(entry.vendor, tokens_out):
            choice = self._choice(entry, body, Fault.CUT_OFF if wanted > cap else fault)
        reply = {"model": entry.model, "choices": [choice], "usage": usage}
        return json_response(reply, headers=headers)

    def _trouble(
        self, entry: Logged, tokens_in: int, tokens_out: int, cap: int
    ) -> tuple[Fault | None, float]:
        with self._lock:
            for target in self._faults.keys() & {entry.vendor, entry.model}:
                fault, when = self._faults[target]
                self._requests[target] += 1
                if self._requests[target] - 1 in when:
                    return fault, STATED_WAIT
            if entry.vendor == LOCAL and entry.model not in self.installed:
                return Fault.RETIRED, 0
            refusal = self.quotas and self.quotas.admit(
                entry.vendor,
                entry.model,
                entry.at,
                tokens_in=tokens_in,
                tokens_out=tokens_out,
                cap=cap,
            )
        return refusal or (None, 0)

    def _remaining(self, entry: Logged) -> dict[str, str]:
        if not self.quotas or entry.vendor != "groq":
            return {}
        with self._lock:
            tokens, *_, requests = self.quotas.meters(entry.vendor, entry.model)
            return {
                f"x-ratelimit-remaining-{unit}": str(math.ceil(meter.limit - meter.used(entry.at)))
                for unit, meter in (("tokens", tokens), ("requests", requests))
            }

    def _choice(self, entry: Logged, body: dict[str, Any], fault: Fault | None) -> dict[str, Any]:
        answers = {
            symbol: self.rewrite(entry.role, entry.model, symbol, answer)
            for symbol, answer in answering.answer(body).items()
        }
        if fault == Fault.FORGETFUL:
            answers.popitem()
        text = json.dumps(answers, ensure_ascii=False)
        damaged: dict[Fault | None, str | None] = {
            Fault.GARBAGE: "I would rather talk about the weather.",
            Fault.EMPTY: None,
            Fault.CUT_OFF: text[: len(text) * 2 // 3],
            Fault.CHATTY: f'<think>Say {{"a": 1}}.</think>Here it is:\n```json\n{text}\n```',
        }
        return {
            "message": {"role": "assistant", "content": damaged.get(fault, text)},
            "finish_reason": "length" if fault in (Fault.CUT_OFF, Fault.EMPTY) else "stop",
        }

    @contextmanager
    def _taking_time(self, vendor: str, tokens: int) -> Iterator[None]:
        """Make the block last as long as the vendor would, its own running time included."""
        delay, speed = LOCAL_PACE if vendor == LOCAL else CLOUD_PACE
        with ExitStack() as stack:
            if vendor == LOCAL:
                stack.enter_context(self._local_turn)
            began = clock.now()
            yield
            left = delay + tokens / speed - (clock.now() - began).total_seconds()
            self.closing.wait(clock.real_seconds(left) if self.latency else 0)

    def _drip(self) -> Iterator[bytes]:
        while not self.closing.wait(clock.real_seconds(1)):
            yield b" "


@contextmanager
def simulated_vendors(
    *, latency: bool = False, limits: bool = True, only: Collection[str] | None = None
) -> Iterator[Vendors]:
    """Serve the vendors, and point this process's environment at them.

    Vendors left out of `only` get no key, and Ollama no model. Without `limits`, a home folder
    that has no roster gets one with none, or the product would keep to them all the same.
    """
    vendors = Vendors(latency=latency, limits=limits)
    if only is not None and LOCAL not in only:
        vendors.installed = []
    if not limits and not roster_path().exists():
        roster_path().write_text(roster_without_limits())
    with serve(vendors) as url:
        for name in (*CLOUD, LOCAL):
            has_key = name != LOCAL and (only is None or name in only)
            vendors.environment[f"{name.upper()}_BASE_URL"] = f"{url}/{name}"
            vendors.environment[f"{name.upper()}_API_KEY"] = f"simulated-{name}-key" * has_key
        try:
            with patch.dict(os.environ, vendors.environment):
                yield vendors
        finally:
            vendors.closing.set()


def roster_without_limits() -> str:
    roster = parse_roster("")
    tables = [
        *(f"[vendors.{name}]\nlimits = {{}}\n" for name in roster.vendors),
        *(f"[models.{name}]\nlimits = {{}}\nprice = [0, 0]\n" for name in roster.models),
    ]
    return "\n".join(tables)
