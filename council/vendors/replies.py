"""From a chat completion to typed answers, keeping the good ones of a damaged batch."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

import json_repair
from pydantic import AfterValidator, BaseModel, Field, JsonValue, NonNegativeFloat, ValidationError

from council.questions import T

_REASONING = re.compile(r"\A.*</(think|thought)>|<(think|thought)>.*", re.DOTALL)
TokenCount = Annotated[int, Field(ge=0, le=10**8)]


def _storable(name: str) -> str:
    return name.replace("\0", "")[:128]


class _Message(BaseModel):
    # Cloudflare may give the JSON as an object, not as text.
    content: JsonValue = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class ReportedUsage(BaseModel):
    prompt_tokens: TokenCount | None = None
    completion_tokens: TokenCount | None = None
    total_tokens: TokenCount | None = None
    neurons: NonNegativeFloat | None = None

    @property
    def tokens_out(self) -> int:
        """Count reasoning too, which Gemini shows only in the total."""
        beyond_prompt = (self.total_tokens or 0) - (self.prompt_tokens or 0)
        return max(self.completion_tokens or 0, beyond_prompt)


class Completion(BaseModel):
    model: Annotated[str, AfterValidator(_storable)] | None = None
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: ReportedUsage | None = None

    @property
    def text(self) -> str:
        """Return the answer without any reasoning."""
        content = self.choices[0].message.content or ""
        if not isinstance(content, str):
            return json.dumps(content, ensure_ascii=False)
        return _REASONING.sub("", content).strip()

    @property
    def is_cut_off(self) -> bool:
        return self.choices[0].finish_reason == "length"


class _Listed(BaseModel):
    id: str


class ModelList(BaseModel):
    data: list[_Listed]

    @property
    def ids(self) -> list[str]:
        return [model.id for model in self.data]


def read_answers(text: str, symbols: Iterable[str], answer_type: type[T]) -> dict[str, T]:
    """Return the valid answers for these symbols. The caller asks again for the others."""
    given = {key.strip().upper(): value for key, value in _objects(text).items()}
    answers = {}
    for symbol in symbols:
        with suppress(ValidationError):
            answer = json.dumps(given.get(symbol.upper())).replace("\\u0000", "")
            answers[symbol] = answer_type.model_validate_json(answer)
    return answers


def _objects(text: str) -> dict[str, Any]:
    # The repairer would accept half a sentence, so what follows the last whole answer goes first.
    whole = text[text.find("{") : text.rfind("}") + 1]
    try:
        parsed = json_repair.loads(whole)
    except (ValueError, RecursionError):
        return {}
    parts = parsed if isinstance(parsed, list) else [parsed]
    return {key: value for part in parts if isinstance(part, dict) for key, value in part.items()}
