"""The list of checks. A check is a pure function that returns what is wrong, or None."""

import pkgutil
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

import audits.checks
from audits.values import Role, Severity

Rule = TypeVar("Rule", bound=Callable[[Any], str | None])
# A text, or the fields in which a subject differs from the specimen in `audits.specimens`.
Example = str | Mapping[str, Any]


class Scope(StrEnum):
    TEXT = "text"
    CARD = "card"
    EDITION = "edition"
    REPORT = "report"


@dataclass(frozen=True)
class Check:
    name: str
    rule: Callable[[Any], str | None]
    scope: Scope
    severity: Severity
    harm: str
    fails: Example
    passes: Example
    roles: frozenset[Role]


CHECKS: dict[str, Check] = {}


@cache
def all_checks() -> Mapping[str, Check]:
    for module in pkgutil.iter_modules(audits.checks.__path__):
        import_module(f"audits.checks.{module.name}")
    return CHECKS


def check(
    scope: Scope = Scope.TEXT,
    *,
    harm: str,
    fails: Example,
    passes: Example,
    severity: Severity = Severity.HIGH,
    roles: Collection[Role] = tuple(Role),
) -> Callable[[Rule], Rule]:
    """Register a rule under its function's name."""

    def register(rule: Rule) -> Rule:
        name = rule.__name__
        CHECKS[name] = Check(name, rule, scope, severity, harm, fails, passes, frozenset(roles))
        return rule

    return register
