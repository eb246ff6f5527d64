"""The models' part of an edition: council, judge, writer and one rewrite, overlapping."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from functools import partial

from asgiref.sync import sync_to_async
from django.conf import settings

from audits import findings
from audits.values import Role
from council.deliberation import deliberate
from council.gateway import Gateway, open_gateway
from markets import clock
from markets.models import Sheet, Stage
from markets.terms import Action, Language
from reports.editions import stages, writer
from reports.editions.briefs import Brief
from reports.editions.cards import Desk, Languages
from reports.editions.claims import RENEW_EVERY, Claim
from reports.editions.rewriting import Proofs
from reports.editions.timing import Deadlines


async def analyse(
    claim: Claim, sheets: Sequence[Sheet], languages: Languages, deadlines: Deadlines
) -> None:
    """Store what the models give by the deadlines. Cards that are still lacking are code's job."""
    if not (sheets := [sheet for sheet in sheets if sheet.facts.can_carry_call]):
        return
    desk = Desk(claim.edition, languages)
    async with open_gateway(claim.edition) as gateway, asyncio.TaskGroup() as group:
        heartbeat = group.create_task(_keep_alive(claim))
        await _write_cards(gateway, desk, sheets, deadlines)
        heartbeat.cancel()


async def _keep_alive(claim: Claim) -> None:
    while True:
        await clock.asleep(RENEW_EVERY.total_seconds())
        await sync_to_async(claim.keep_alive)()


async def _write_cards(
    gateway: Gateway, desk: Desk, sheets: Sequence[Sheet], deadlines: Deadlines
) -> None:
    edition = desk.edition
    all_proofs = [Proofs(desk, language) for language in Language.values]
    is_sound = sync_to_async(partial(_passes_as_reason_to_wait, desk))
    await sync_to_async(stages.begin)(edition, Stage.Name.COUNCIL)
    async with asyncio.TaskGroup() as group:
        async for verdicts in deliberate(
            gateway, sheets, deadline=deadlines.council, is_sound=is_sound
        ):
            await sync_to_async(stages.begin)(edition, Stage.Name.CARDS)
            briefs = await sync_to_async(desk.briefs)(verdicts)
            for proofs in all_proofs:
                own = [brief for brief in briefs if brief.language == proofs.language]
                group.create_task(_draft(gateway, proofs, own, deadlines.cards))
        await sync_to_async(stages.end)(edition, Stage.Name.COUNCIL)
    async with asyncio.TaskGroup() as group:
        for proofs in all_proofs:
            group.create_task(_rewrite(gateway, proofs, deadlines.cards))
    await sync_to_async(stages.end)(edition, Stage.Name.CARDS)


def _passes_as_reason_to_wait(desk: Desk, sheet: Sheet, reason: str, model: str) -> bool:
    """A reason that no reader may be shown cannot overrule the seats."""
    language = settings.COUNCIL_LANGUAGE
    review = desk.auditor.review_text(
        reason, role=Role.JUDGE, facts=sheet.facts, language=language, action=Action.WAIT
    )
    if review.rejected:
        findings.record(
            desk.edition, review.faults, draft=reason, sheet=sheet, language=language, model=model
        )
    return not review.rejected


async def _draft(
    gateway: Gateway, proofs: Proofs, briefs: Sequence[Brief], deadline: dt.datetime
) -> None:
    drafts = await writer.write(gateway, briefs, deadline=deadline)
    await sync_to_async(proofs.take_first_drafts)(drafts)


async def _rewrite(gateway: Gateway, proofs: Proofs, deadline: dt.datetime) -> None:
    briefs = await sync_to_async(proofs.to_rewrite)()
    if drafts := await writer.write(gateway, briefs, deadline=deadline, fixes=proofs.fixes):
        await sync_to_async(proofs.take_rewrites)(drafts)
