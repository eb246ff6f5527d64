"""Recording an edition's calls, each with the confidence that the table of its day gives."""

import datetime as dt
from collections.abc import Mapping

from council.models import CalibrationTable, Call, Source, Verdict
from markets.models import Edition, Sheet
from markets.terms import Action


def latest_table(source: str, *, before: dt.date, simulated: bool) -> CalibrationTable | None:
    """Return the source's newest table that knew nothing of `before` or later.

    Nothing simulated ever informs a real call.
    """
    tables = CalibrationTable.objects.filter(source=source, known_through__lt=before)
    if not simulated:
        tables = tables.filter(simulated=False)
    return tables.order_by("known_through", "pk").last()


def table_for(date: dt.date, *, simulated: bool) -> CalibrationTable | None:
    own = Source.SIMULATED if simulated else Source.LIVE
    return latest_table(own, before=date, simulated=simulated) or latest_table(
        Source.BACKTEST, before=date, simulated=simulated
    )


def record_calls(edition: Edition, actions: Mapping[Sheet, Action]) -> dict[int, Call]:
    """Return each sheet's call by the sheet's id. A call that is recorded already stands."""
    table = table_for(edition.date, simulated=edition.simulated)
    verdicts = {each.sheet_id: each for each in Verdict.objects.filter(sheet__in=list(actions))}
    calls = [
        _call(edition, sheet, action, verdicts.get(sheet.pk)) for sheet, action in actions.items()
    ]
    if table:
        for call in calls:
            call.state_confidence(table)
    Call.objects.bulk_create(calls, ignore_conflicts=True)
    stored = Call.objects.filter(sheet__in=list(actions)).prefetch_related("table")
    return {call.sheet_id: call for call in stored}


def _call(edition: Edition, sheet: Sheet, action: Action, verdict: Verdict | None) -> Call:
    """No seat backs an action that is not the verdict's, such as the writer's own."""
    facts = sheet.facts
    if not (facts.can_carry_call and facts.structure and facts.volatility and facts.rule_action):
        raise ValueError(f"The fact sheet of {facts.symbol} cannot carry a call.")
    return Call(
        sheet_id=sheet.pk,
        action=action,
        rule_action=facts.rule_action,
        structure=facts.structure,
        volatility=facts.volatility,
        backers=verdict.backers if verdict and verdict.action == action else 0,
        roster_size=verdict.roster_size if verdict else len(edition.roster),
        dissent=verdict.dissent if verdict else None,
    )
