"""What callers ask a model about a set of instruments, and what they get back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from council.terms import Absence

T = TypeVar("T", bound=BaseModel)


@dataclass(frozen=True)
class Question(Generic[T]):
    """The same thing asked about each item, to be answered by symbol.

    `answer_type` is a flat model, and `answer_tokens` the usual size of one answer.
    """

    role: str
    answer_type: type[T]
    instructions: str
    items: Mapping[str, str]
    answer_tokens: int


@dataclass(frozen=True)
class Answered(Generic[T]):
    value: T
    model: str


@dataclass(frozen=True)
class Unanswered:
    absence: Absence
    detail: str = ""
