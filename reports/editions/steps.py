"""Taking a claimed edition as far as it can go now: analyse, wait for the hour, deliver, finish."""

import asyncio
import datetime as dt
from collections.abc import Awaitable

from asgiref.sync import async_to_sync

from markets import calendars, clock, sync
from markets.models import Edition, Stage
from markets.regime import market_context
from markets.terms import Market
from portfolios.splits import follow_splits
from reports.delivery import ledger, sending
from reports.editions import analysis, cards, ending, health, overnight, stages, timing
from reports.editions.claims import Claim, ClaimLostError
from reports.editions.coverage import coverage, readers
from reports.editions.sheets import flag_old_prices, store_sheets
from reports.threads import DaemonExecutor

State = Edition.State
LATE_BARS_WAIT = dt.timedelta(seconds=15)


def advance(
    edition_id: int, *, by_hand: bool = False, finish_by: dt.datetime | None = None
) -> bool:
    """Return False if another worker holds the edition.

    A run `by_hand` sends as soon as the cards are ready, and not at the edition's hour.
    """
    claim = Claim.take(edition_id)
    if claim is None:
        return False
    try:
        _advance(claim, by_hand, finish_by)
    except ClaimLostError:
        return False
    finally:
        claim.release()
    return True


def _advance(claim: Claim, by_hand: bool, finish_by: dt.datetime | None) -> None:
    edition = claim.edition
    if edition.state == State.ANALYSING and not ending.is_out_of_date(edition):
        if not by_hand and overnight.is_awaited(edition):
            return
        _analyse(claim, finish_by)
    if ending.is_out_of_date(edition):
        ending.expire(claim)
        return
    if edition.state == State.READY and (by_hand or is_time_to_send(edition)):
        _open_delivery(claim, fetch=not by_hand)
    if edition.state == State.SENDING:
        ledger.recover(edition)
        limits = [moment for moment in (finish_by, edition.expires_at) if moment]
        sending.send_due(edition, until=min(limits, default=None), keep_alive=claim.keep_alive)
        ending.finish_if_settled(claim)


def is_time_to_send(edition: Edition) -> bool:
    return not edition.is_live or clock.now() >= edition.send_at


def _deadlines(
    edition: Edition, finish_by: dt.datetime | None, instruments: int
) -> timing.Deadlines:
    now = clock.now()
    if finish_by:
        due = timing.cards_due_in_a_hurry(
            now=now, finish_by=finish_by, readers=readers(edition).count(), instruments=instruments
        )
    else:
        began = edition.stages.order_by("started_at").values_list("started_at", flat=True).first()
        due = timing.cards_due(started_at=began or now, send_at=edition.send_at)
    if edition.expires_at:
        due = min(due, edition.expires_at - timing.GRACE / 2)
    return timing.share_out(now=now, cards_by=due)


def _analyse(claim: Claim, finish_by: dt.datetime | None) -> None:
    edition = claim.edition
    market = Market(edition.market)
    covered = coverage(edition)
    own = [each for each in covered.instruments if each.market == market]
    deadlines = _deadlines(edition, finish_by, len(own))
    if not edition.offline and not edition.sheets.exists():
        claim.hold_until(deadlines.feeds)
        with stages.timed(edition, Stage.Name.FEEDS), stages.dispensable(edition, "feeds"):
            sync.prepare_edition(edition, covered.instruments, deadline=deadlines.feeds)
        claim.hold_until(clock.now())

    with stages.timed(edition, Stage.Name.FACTS):
        sheets = store_sheets(edition, own)
        flag_old_prices(edition, market, sheets)
        claim.update(
            context=market_context(market, edition.known_at).model_dump(mode="json"),
            simulated=edition.simulated or any(i.simulated for i in covered.instruments),
        )

    with stages.dispensable(edition, "analysis"):
        async_to_sync(_unhindered)(analysis.analyse(claim, sheets, covered.languages, deadlines))
    cards.complete(edition, sheets, covered.languages)
    with stages.dispensable(edition, "health check"):
        health.review_cards(edition)
    claim.update(state=State.READY)


async def _unhindered(work: Awaitable[None]) -> None:
    """A closing loop waits for its executor, where a vendor's name look-up may still hang."""
    asyncio.get_running_loop().set_default_executor(DaemonExecutor())
    await work


def _open_delivery(claim: Claim, *, fetch: bool) -> None:
    """Bring in what came since the analysis: the other market's closes, readers and holdings."""
    edition = claim.edition
    market = Market(edition.market)
    stages.begin(edition, Stage.Name.DELIVERY)
    if fetch and edition.is_live and not edition.offline:
        with stages.dispensable(edition, "feeds"):
            sync.catch_up(market.other, deadline=clock.now() + LATE_BARS_WAIT)
    if edition.is_live:
        with stages.dispensable(edition, "splits"):
            follow_splits(max(calendars.last_closed_session(m, edition.known_at) for m in Market))

    covered = coverage(edition)
    sheets = store_sheets(edition, covered.instruments)
    claim.keep_alive()
    flag_old_prices(edition, market.other, [s for s in sheets if s.facts.market != market])
    cards.complete(edition, [s for s in sheets if s.facts.market == market], covered.languages)
    if edition.mode != Edition.Mode.PREVIEW:
        ledger.enrol(edition)
    context = market_context(market, edition.known_at)
    overnight.withdraw_ungated_buys(edition, context)
    claim.update(state=State.SENDING, context=context.model_dump(mode="json"))
