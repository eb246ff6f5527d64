"""The table of checks in docs/checks.md."""

import json

from audits.registry import Check, Example, Scope, all_checks
from audits.values import Role


def table_of_checks() -> str:
    checks = sorted(
        all_checks().values(), key=lambda check: (list(Scope).index(check.scope), check.name)
    )
    head = ["| check | on | severity | harm that it prevents | fails | passes |", "|---" * 6 + "|"]
    return "\n".join([*head, *map(_row, checks)])


def _row(check: Check) -> str:
    roles = ", ".join(role for role in Role if role in check.roles)
    subject = check.scope if check.roles == set(Role) else roles
    cells = (
        f"`{check.name}`",
        subject,
        check.severity,
        check.harm,
        _code(check.fails),
        _code(check.passes),
    )
    return f"| {' | '.join(cells)} |"


def _code(example: Example) -> str:
    return f"`{example if isinstance(example, str) else json.dumps(example, ensure_ascii=False)}`"
