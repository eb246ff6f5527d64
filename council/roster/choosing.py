"""Choosing a roster from the models that answer, and writing it into the operator's file."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable

from council.roster.schema import Lists, Roster

# A council survives the loss of one of three seats.
SEATS_WANTED = 3
_LIST = re.compile(r"^(seats|judges|writers)\s*=\s*\[[^\]]*\].*\n?", re.MULTILINE)
_FIRST_TABLE = re.compile(r"^\s*\[", re.MULTILINE)


def choose(current: Roster, defaults: Roster, answering: Collection[str]) -> Lists:
    """Keep the operator's order, add the defaults, and fill short lists with spares."""

    def usable(*lists: Iterable[str]) -> list[str]:
        names = dict.fromkeys(name for names in lists for name in names if name in answering)
        return list(names)

    def chain(names: list[str], spares: Iterable[str]) -> tuple[str, ...]:
        is_local = {name: current.vendors[current.models[name].vendor].local for name in answering}
        vendors = {current.models[name].vendor for name in names if not is_local[name]}
        # A chain on one vendor falls with that vendor, and may be too slow for a large edition.
        longer = usable(names, spares if len(vendors) < 2 else ())
        return tuple(sorted(longer, key=is_local.__getitem__))

    seats = usable(current.seats, defaults.seats)
    return Lists(
        seats=tuple(usable(seats, defaults.spares.seats)[: max(len(seats), SEATS_WANTED)]),
        judges=chain(usable(current.judges, defaults.judges), defaults.spares.judges),
        writers=chain(usable(current.writers, defaults.writers), defaults.spares.writers),
    )


def with_lists(text: str, lists: Lists) -> str:
    """Return a roster file with these lists in place of its own, and all else as it was."""
    table = _FIRST_TABLE.search(text)
    top = table.start() if table else len(text)
    lines = "".join(f"{title} = {json.dumps(names)}\n" for title, names in lists.lists.items())
    return lines + _LIST.sub("", text[:top]) + text[top:]


def with_model_id(text: str, name: str, model_id: str) -> str:
    """Return a roster file that gives a packaged model another id, unless it has its table."""
    if name in tomllib.loads(text).get("models", {}):
        return text
    return f"{text}\n[models.{name}]\nid = {json.dumps(model_id, ensure_ascii=False)}\n"
