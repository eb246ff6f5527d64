"""Scores over time, like with like: a line holds one set of models, and one kind of panel."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple, TypeVar

from audits.graders.scores import FullPanel, PartialPanel

Key = TypeVar("Key")


class Line(NamedTuple):
    """`member` is one grader's score in a full panel, and `alone` its score in a partial one."""

    kind: Literal["consensus", "member", "alone"]
    # (name, model) of each grader behind the scores.
    graders: tuple[tuple[str, str], ...]


def lines(results: Mapping[Key, FullPanel | PartialPanel]) -> dict[Line, dict[Key, Decimal]]:
    found: dict[Line, dict[Key, Decimal]] = defaultdict(dict)
    for key, result in results.items():
        graders = [(grade.grader, grade.model) for grade in result.grades]
        if isinstance(result, FullPanel):
            found[Line("consensus", tuple(sorted(graders)))][key] = result.consensus
        for grader, grade in zip(graders, result.grades, strict=True):
            line = Line("member" if isinstance(result, FullPanel) else "alone", (grader,))
            found[line][key] = grade.scores.mean
    return dict(found)
