"""Driving the council by itself, without an edition's other stages."""

import json
from datetime import timedelta

from asgiref.sync import async_to_sync
from pydantic import BaseModel

from council.deliberation import deliberate
from council.gateway import open_gateway
from council.prompts import describe
from council.questions import Question
from council.roster import roster_path
from markets import clock
from tests.factories import FRIDAY, make_edition, make_facts, make_sheet, taipei

MORNING = taipei(FRIDAY, 6, 15)


class Prose(BaseModel):
    reason: str
    risk: str


def seat_roster(seats, *, judges=(), writers=(), batch=25, each=""):
    """Write a roster of these packaged models, each with this batch size and these settings."""
    lists = {"seats": seats, "judges": judges, "writers": writers}
    lines = [f"{title} = {json.dumps(names)}" for title, names in lists.items()]
    for name in dict.fromkeys([*judges, *writers, *seats]):
        lines += [f"[models.{name}]", f"batch = {batch}", each]
    roster_path().write_text("\n".join(lines) + "\n")


def make_sheets(count, edition=None, **facts):
    edition = edition or make_edition()
    return [make_sheet(edition, str(9001 + number), **facts) for number in range(count)]


async def any_reason(sheet, reason, model):
    return True


@async_to_sync
async def sit(sheets, *, seconds=600):
    """Return the verdicts, in the order of the sheets."""
    deadline = clock.now() + timedelta(seconds=seconds)
    async with open_gateway(sheets[0].edition) as gateway:
        batches = [
            batch
            async for batch in deliberate(gateway, sheets, deadline=deadline, is_sound=any_reason)
        ]
    verdicts = [verdict for batch in batches for verdict in batch]
    return sorted(verdicts, key=lambda verdict: sheets.index(verdict.sheet))


@async_to_sync
async def write(edition, count=1, *, seconds=600, **options):
    items = {str(9001 + n): describe(make_facts(str(9001 + n)), "en") for n in range(count)}
    question = Question("writer", Prose, "language: en", items, 220)
    deadline = clock.now() + timedelta(seconds=seconds)
    async with open_gateway(edition) as gateway:
        return list((await gateway.ask_chain(question, deadline=deadline, **options)).values())
