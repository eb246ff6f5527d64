"""Past editions in bulk: the rows that the pipeline leaves behind, without its requests and mails.

Fact sheets, votes, calls, depth and rollups come from the product's own code. Opinions and prose
come from the simulated models, asked directly.
"""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from random import Random

from django.conf import settings
from django.db import transaction

from audits.baseline import assess
from council.calibration.calls import record_calls
from council.models import SeatAnswer, Verdict
from council.roster import Roster, parse_roster
from markets import calendars
from markets.models import Edition, Instrument, Stage
from markets.regime import market_context
from markets.terms import Action, Language, Market
from reports.editions.sheets import store_sheets
from reports.models import Card, Transcript
from reports.rollups import roll_up
from simulator import past

Slot = tuple[Market, dt.date]

# The seconds after an edition's start at which each stage begins and ends, at the usual pace.
TIMELINE = {
    Stage.Name.FEEDS: (0, 12),
    Stage.Name.FACTS: (12, 15),
    Stage.Name.COUNCIL: (15, 170),
    Stage.Name.CARDS: (60, 215),
}


def build_history(
    instruments: Sequence[Instrument],
    *,
    end: dt.date,
    sessions: int,
    seed: int = 0,
    progress: Callable[[list[Slot]], Iterable[Slot]] = iter,
) -> list[Edition]:
    """Store a finished edition for each market's last `sessions` sessions up to `end`.

    The instruments need bars from 50 sessions before that. The editions come back oldest first.
    Their calls state no confidence until `simulator.calibration.calibrate_history` has run.
    """
    start = end - dt.timedelta(days=sessions * 2 + 20)
    slots = [
        (each, day) for each in Market for day in calendars.sessions(each, start, end)[-sessions:]
    ]
    slots.sort(key=lambda slot: calendars.delivery_time(*slot))
    roster = parse_roster("")
    return [
        _store(slot, instruments, roster, Random(f"{seed} {slot}"), to_go=len(slots) - number)
        for number, slot in enumerate(progress(slots), 1)
    ]


@transaction.atomic
def _store(
    slot: Slot, instruments: Sequence[Instrument], roster: Roster, dice: Random, *, to_go: int
) -> Edition:
    edition = _open(*slot, roster, dice)
    own = [each for each in store_sheets(edition, instruments) if each.facts.market == slot[0]]
    absences = past.absences(roster.seats, to_go, dice)
    debates = [
        past.Debate(each, roster, absences, dice) for each in own if each.facts.can_carry_call
    ]
    SeatAnswer.objects.bulk_create(answer for each in debates for answer in each.answers)
    Verdict.objects.bulk_create(each.verdict for each in debates)
    Transcript.objects.bulk_create(each.transcript() for each in debates)
    called = [each for each in debates if each.verdict.action]
    record_calls(edition, {each.sheet: Action(each.verdict.action) for each in called})
    silent = set(own) - {each.sheet for each in called}
    reasons = []
    for language in Language:
        written = [each.card(language) for each in called]
        Card.objects.bulk_create([*written, *(past.bare_card(each, language) for each in silent)])
        reasons += [card.reason for card in written]
        assess(edition, language, [card.reason for card in written])
    past.store_usage(edition, roster, debates)
    if reasons:
        past.store_grades(edition, reasons, dice)
    roll_up(edition)
    return edition


def _open(market: Market, date: dt.date, roster: Roster, dice: Random) -> Edition:
    hour = calendars.delivery_time(market, date)
    started, ended = hour - settings.EDITION_LEAD, hour + dt.timedelta(seconds=dice.uniform(2, 9))
    edition = Edition.objects.create(
        market=market,
        date=date,
        state=Edition.State.DONE,
        simulated=True,
        known_at=hour,
        send_at=hour,
        expires_at=calendars.opens_at(market, date),
        roster=list(roster.seats),
        context=market_context(market, hour).model_dump(mode="json"),
        started_at=started,
        finished_at=ended,
    )
    second = dt.timedelta(seconds=dice.uniform(0.8, 1.6))
    spans = {name: [started + second * at for at in span] for name, span in TIMELINE.items()}
    Stage.objects.bulk_create(
        Stage(edition=edition, name=name, started_at=first, finished_at=last)
        for name, (first, last) in (spans | {Stage.Name.DELIVERY: [hour, ended]}).items()
    )
    return edition
