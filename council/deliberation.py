"""The council's stage of an edition: one verdict for each fact sheet, by the deadline."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import datetime

from asgiref.sync import sync_to_async

from council.faults import first_cause
from council.gateway import Gateway
from council.judging import ReasonCheck, conclude
from council.models import SeatAnswer, Verdict
from council.oversight import flag_attendance
from council.sitting import Sitting
from markets import clock
from markets.models import Sheet

# The rest of the time is the judge's, however long a seat hangs.
SEATS_SHARE = 0.8
# Small batches let judge and writer start early; large ones spare their few daily requests.
BATCHES_WANTED = 5
SMALLEST_BATCH, LARGEST_BATCH = 10, 25


async def deliberate(
    gateway: Gateway, sheets: Sequence[Sheet], *, deadline: datetime, is_sound: ReasonCheck
) -> AsyncIterator[list[Verdict]]:
    """Yield stored verdicts batch by batch, so that the writer overlaps with slow seats.

    The sheets are of one edition, can carry a call, and come most widely held first. What an
    interrupted run stored is used again.
    """
    edition = gateway.edition
    if edition is None or not sheets:
        return
    size = min(max(len(sheets) // BATCHES_WANTED, SMALLEST_BATCH), LARGEST_BATCH)
    stored, answers = await sync_to_async(_stored)(sheets)
    for start in range(0, len(stored), size):
        yield stored[start : start + size]
    decided = {verdict.sheet_id for verdict in stored}
    if undecided := [sheet for sheet in sheets if sheet.pk not in decided]:
        seats_deadline = deadline - (deadline - clock.now()) * (1 - SEATS_SHARE)
        sitting = Sitting(gateway, edition.roster, undecided, deadline=seats_deadline)
        sitting.resume(answers)
        async for verdicts in _batches(sitting, size, deadline, is_sound):
            yield verdicts
    await sync_to_async(flag_attendance)(edition)


async def _batches(
    sitting: Sitting, size: int, deadline: datetime, is_sound: ReasonCheck
) -> AsyncIterator[list[Verdict]]:
    ready: asyncio.Queue[list[Verdict] | None] = asyncio.Queue()
    work = asyncio.create_task(_hear(sitting, size, deadline, is_sound, ready))
    work.add_done_callback(lambda _: ready.put_nowait(None))
    try:
        while verdicts := await ready.get():
            yield verdicts
        await work
    except ExceptionGroup as group:
        raise first_cause(group) from None
    finally:
        work.cancel()


async def _hear(
    sitting: Sitting,
    size: int,
    deadline: datetime,
    is_sound: ReasonCheck,
    ready: asyncio.Queue[list[Verdict] | None],
) -> None:
    """Run the seats, and conclude on instruments as soon as every seat is done with them."""

    async def hand_on(symbols: Sequence[str]) -> None:
        rows = {sitting.sheets[symbol]: sitting.rows(symbol) for symbol in symbols}
        ready.put_nowait(
            await conclude(sitting.gateway, rows, deadline=deadline, is_sound=is_sound)
        )

    unsettled = list(sitting.sheets)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(sitting.run())
        while unsettled:
            change = sitting.switchboard.change
            settled = [symbol for symbol in unsettled if sitting.agenda.is_settled(symbol)]
            if len(settled) < min(size, len(unsettled)):
                await change.wait()
                continue
            # What would make a scrap of a batch by itself goes with this one.
            batch = settled if len(settled) < min(size * 1.5, LARGEST_BATCH) else settled[:size]
            unsettled = [symbol for symbol in unsettled if symbol not in batch]
            tasks.create_task(hand_on(batch))


def _stored(sheets: Sequence[Sheet]) -> tuple[list[Verdict], list[SeatAnswer]]:
    """Return the verdicts that these sheets have, and the seats' rows of those that have none."""
    by_id = {sheet.pk: sheet for sheet in sheets}
    verdicts = Verdict.objects.filter(sheet__in=sheets).prefetch_related("sheet__answers")
    found = {verdict.sheet_id: verdict for verdict in verdicts}
    for sheet_id, verdict in found.items():
        # Read while the rows are at hand: callers are asynchronous, and cannot query.
        verdict.attendance, verdict.sheet = verdict.attendance, by_id[sheet_id]
    answers = SeatAnswer.objects.filter(sheet__in=by_id.keys() - found.keys())
    return [found[sheet_id] for sheet_id in by_id if sheet_id in found], list(answers)
