"""How an edition ends: delivered, or out of date."""

from django.db.models import Count, OuterRef, QuerySet, Subquery

from markets import clock
from markets.flags import raise_flag
from markets.models import Edition, Stage
from reports.delivery import ledger
from reports.editions import health, stages
from reports.editions.claims import Claim
from reports.editions.watchdog import flag_if_late
from reports.models import Report
from reports.rollups import roll_up

State = Edition.State


def is_out_of_date(edition: Edition) -> bool:
    return edition.expires_at is not None and clock.now() >= edition.expires_at


def finish_if_settled(claim: Claim) -> None:
    """A report whose outcome is unknown keeps the run open for the admin's decision."""
    edition = claim.edition
    with stages.dispensable(edition, "health check"):
        health.review_reports(edition)
    _flag_undelivered(edition)
    if not edition.reports.filter(state__in=ledger.UNSETTLED).exists():
        _end(claim, State.DONE)


def expire(claim: Claim) -> None:
    edition = claim.edition
    if edition.state == State.SENDING:
        ledger.recover(edition)
        ledger.give_up(edition)
        _flag_undelivered(edition)
        _end(claim, State.DONE)
        return
    message = f"Edition {edition} was skipped: it was out of date before it could be sent."
    raise_flag("edition_skipped", message, edition=edition, urgent=True)
    _end(claim, State.SKIPPED)


def _end(claim: Claim, state: Edition.State) -> None:
    edition = claim.edition
    stages.end(edition, Stage.Name.DELIVERY)
    flag_if_late(edition)
    with stages.dispensable(edition, "rollup"):
        roll_up(edition)
    claim.update(state=state, finished_at=clock.now())


def _flag_undelivered(edition: Edition) -> None:
    lost = edition.reports.filter(state__in=[Report.State.FAILED, Report.State.UNKNOWN])
    causes = lost.values_list("state", "error").annotate(count=Count("pk")).order_by("-count")
    if parts := [f"{count} {state} ({error})" for state, error, count in causes[:3]]:
        message = f"Reports of {edition} did not get through: {'; '.join(parts)}."
        if edition.reports.filter(state=Report.State.SENT).exists() and _all_failed_before(lost):
            raise_flag("bad_addresses", message, edition=edition)
        else:
            raise_flag("mail_lost", message, edition=edition, urgent=True)


def _all_failed_before(lost: QuerySet[Report]) -> bool:
    """An address that is refused in every edition is an alert only the first time."""
    earlier = Report.objects.filter(
        subscriber=OuterRef("subscriber"), pk__lt=OuterRef("pk"), edition__mode=Edition.Mode.LIVE
    )
    before = Subquery(earlier.order_by("-pk").values("state")[:1])
    states = lost.annotate(before=before).values_list("state", "before")
    return set(states) == {(Report.State.FAILED, Report.State.FAILED)}
