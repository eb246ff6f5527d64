"""The body of a chat completion request, and its size in tokens."""

import json
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel

from council.prompts import render_prompt
from council.questions import Question, T
from council.roster import Model, Vendor

# Strict schemas allow little else. Ranges and lengths are checked when the answer is read.
_KEYWORDS = ("type", "enum", "description")


def estimate_tokens(text: str) -> int:
    """Count four ASCII characters, or one of any other kind, as a token."""
    plain = len(text.encode("ascii", errors="ignore"))
    return math.ceil(plain / 4) + len(text) - plain


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@cache
def _answer_schema(answer_type: type[BaseModel]) -> dict[str, Any]:
    """Return one answer's schema with no references, which not every vendor follows."""
    schema = answer_type.model_json_schema()
    properties = {}
    for name, field in schema["properties"].items():
        if reference := field.get("$ref"):
            field = schema["$defs"][reference.rpartition("/")[2]]
        properties[name] = {keyword: field[keyword] for keyword in _KEYWORDS if keyword in field}
    return _strict_object(properties)


def item_tokens(question: Question[T], symbol: str) -> int:
    """Return what one more instrument adds to a request: its text, and its part of the schema."""
    schema = compact({symbol: _answer_schema(question.answer_type), "": symbol})
    return estimate_tokens(question.items[symbol] + schema)


def base_tokens(question: Question[T]) -> int:
    return estimate_tokens(question.instructions + compact(_response_format("", {})))


def request_body(
    vendor: Vendor, model: Model, question: Question[T], symbols: Sequence[str], *, cap: int
) -> dict[str, Any]:
    """Ask for an object with one required key a symbol: in an array, models repeat and invent."""
    schema = _answer_schema(question.answer_type)
    instructions = question.instructions
    body: dict[str, Any] = {**model.extra, "model": model.id, vendor.cap_field: cap}
    if model.json_mode == "schema":
        body["response_format"] = _response_format(question.role, dict.fromkeys(symbols, schema))
    else:
        shape = render_prompt("shape", symbols=compact(symbols), schema=compact(schema))
        instructions = f"{instructions}\n{shape}"
    if model.json_mode == "object":
        body["response_format"] = {"type": "json_object"}
    body["messages"] = [
        {"role": "system", "content": instructions},
        {"role": "user", "content": "\n\n".join(question.items[symbol] for symbol in symbols)},
    ]
    return body


def _response_format(name: str, properties: dict[str, Any]) -> dict[str, Any]:
    schema = {"name": name, "strict": True, "schema": _strict_object(properties)}
    return {"type": "json_schema", "json_schema": schema}


def _strict_object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
