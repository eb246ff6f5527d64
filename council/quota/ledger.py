"""The quota ledger, which every worker shares: `ModelCall` rows, read as budgets."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from django.conf import settings
from django.db import transaction

from council.models import Account, ModelCall
from council.quota.budgets import DAY, Budget, Entry, Spent, Use, Wait, admit
from council.roster import Model, Roster, load_roster
from council.terms import Outcome, Role
from markets import calendars, clock
from markets.facts import Frozen
from markets.models import Edition
from markets.terms import Market

# Long enough to see the last live editions from the far side of a weekend.
LOOK_BACK = timedelta(days=3)


@dataclass(frozen=True)
class Reservation:
    call: ModelCall
    size: int


@dataclass(frozen=True)
class Ledger:
    """The ledger as one run sees it. `due` holds the starts of the editions that it must spare."""

    roster: Roster
    edition: Edition | None = None
    due: Sequence[datetime] = ()

    @property
    def _live(self) -> bool:
        return self.edition is not None and self.edition.is_live

    @transaction.atomic
    def reserve(
        self, model: Model, role: str, offers: Sequence[Use], *, ends_by: datetime
    ) -> Reservation | Wait | Spent:
        """Write down the largest of the offers that fits, before it is sent."""
        Account.objects.select_for_update().get_or_create(vendor=model.vendor)
        now = clock.now()
        size = admit(offers, self._budgets(model, role, now), now, due=self.due, live=self._live)
        if not isinstance(size, int):
            return size
        call = ModelCall(edition=self.edition, role=role, vendor=model.vendor, model=model.id)
        call.started_at, call.finished_at = now, ends_by
        _charge(call, offers[size - 1])
        return Reservation(call, size)

    def daily_room(self, model: Model, role: str) -> list[tuple[Budget, float]]:
        """Return each of the model's daily budgets, with what this run may yet use of it."""
        now = clock.now()
        return [
            (budget, budget.room(now, due=self.due, live=self._live))
            for budget in self._budgets(model, role, now)
            if budget.is_daily
        ]

    def settle(
        self,
        call: ModelCall,
        model: Model,
        *,
        use: Use,
        outcome: Outcome,
        reply: str,
        headers: Mapping[str, str],
    ) -> None:
        """Replace a reservation by what the request really used."""
        if outcome == Outcome.UNREACHABLE:
            call.delete()
            return
        call.finished_at, call.outcome, call.reply = clock.now(), outcome, reply
        _charge(call, use)
        if unseen := self._unseen(model, headers):
            ModelCall.objects.filter(pk=call.pk).update(unseen=unseen)

    def buckets(self, model: Model, now: datetime) -> dict[str | None, list[Budget]]:
        """Return the budgets of the model, under its id, and of its account, under None."""
        vendor = self.roster.vendors[model.vendor]
        if not (vendor.limits or model.limits):
            return {}
        account = _entries(model.vendor, None if vendor.limits else model.id, now)
        own = [entry for entry in account if entry.model == model.id]
        return {
            key: [Budget(name, limit, vendor.day, entries) for name, limit in limits.items()]
            for key, limits, entries in (
                (model.id, model.limits, own),
                (None, vendor.limits, account),
            )
        }

    def _budgets(self, model: Model, role: str, now: datetime) -> list[Budget]:
        budgets = []
        for model_id, whole in self.buckets(model, now).items():
            budgets += whole
            share = (model if model_id else self.roster.vendors[model.vendor]).writer_share
            if share and self.roster.is_shared(model.vendor, model_id):
                budgets += [item.portion(share, for_writer=role == Role.WRITER) for item in whole]
        return budgets

    def _unseen(self, model: Model, headers: Mapping[str, str]) -> dict[str, float]:
        """Return by how much the vendor's count of each limit exceeds ours."""
        remaining: dict[str, float] = {
            name: float(headers[header])
            for name, header in self.roster.vendors[model.vendor].headers.items()
            if re.fullmatch(r"\d{1,15}", headers.get(header, ""))
        }
        now = clock.now()
        budgets = self.buckets(model, now).get(model.id, []) if remaining else []
        gaps = {
            budget.name: budget.room(now) - remaining[budget.name]
            for budget in budgets
            if budget.name in remaining
        }
        return {name: gap for name, gap in gaps.items() if gap >= 1}


def open_ledger(roster: Roster, edition: Edition | None) -> Ledger:
    """Find the live editions of the coming day that have yet to do their asking."""
    now = clock.now()
    dates = [(now + DAY * offset).date() for offset in range(3)]
    live = Edition.objects.filter(mode=Edition.Mode.LIVE, date__in=dates)
    done = set(live.exclude(state=Edition.State.ANALYSING).values_list("market", "date"))
    if edition and edition.is_live:
        done.add((edition.market, edition.date))
    deliveries = (
        calendars.delivery_time(market, date)
        for market in Market
        for date in dates
        if (market, date) not in done and calendars.is_session(market, date)
    )
    due = [moment - settings.EDITION_LEAD for moment in deliveries if moment > now]
    return Ledger(roster, edition, due)


class Gauge(Frozen):
    vendor: str
    # Empty for a limit of the whole account.
    model: str
    unit: str
    per: str
    used: float
    limit: float


def gauges() -> list[Gauge]:
    """Return the use of every daily limit that the roster's models count against."""
    ledger, now = Ledger(load_roster()), clock.now()
    found = {}
    for model in map(ledger.roster.models.__getitem__, ledger.roster.names):
        for model_id, budgets in ledger.buckets(model, now).items():
            for budget in (budget for budget in budgets if budget.is_daily):
                found[model.vendor, model_id, budget.name] = Gauge(
                    vendor=model.vendor,
                    model=model_id or "",
                    unit=budget.unit,
                    per="day",
                    used=budget.used(now),
                    limit=budget.limit,
                )
    return list(found.values())


def prune_replies() -> int:
    """Blank old raw replies. Their rows stay, as the history of use and spending."""
    before = clock.now() - timedelta(days=settings.MODEL_REPLY_DAYS)
    return ModelCall.objects.filter(finished_at__lt=before).exclude(reply="").update(reply="")


def _charge(call: ModelCall, use: Use) -> None:
    call.tokens_in, call.tokens_out = use.input_tokens, use.output_tokens
    call.cost, call.neurons = Decimal(f"{use.usd:.6f}"), use.neurons
    call.save()


def _entries(vendor: str, model_id: str | None, now: datetime) -> list[Entry]:
    calls = ModelCall.objects.filter(vendor=vendor, finished_at__gt=now - LOOK_BACK)
    if model_id:
        calls = calls.filter(model=model_id)
    rows = calls.order_by("finished_at").values(
        *("finished_at", "tokens_in", "tokens_out", "cost", "neurons", "unseen"),
        *("model", "role", "outcome", "edition", "edition__mode"),
    )
    return [
        Entry(
            at=min(row["finished_at"], now),
            use=Use(row["tokens_in"], row["tokens_out"], float(row["cost"]), row["neurons"]),
            model=row["model"],
            by_writer=row["role"] == Role.WRITER,
            pending=row["outcome"] == Outcome.PENDING and row["finished_at"] > now,
            edition=row["edition"] if row["edition__mode"] == Edition.Mode.LIVE else None,
            unseen=row["unseen"],
        )
        for row in rows
    ]
