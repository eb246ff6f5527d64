import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from council.models import ModelCall
from council.quota.budgets import Budget, Entry, Spent, Use, Wait, admit, priced
from council.quota.ledger import Reservation, gauges, open_ledger, prune_replies
from council.roster import parse_roster
from markets import clock
from tests.council.sittings import MORNING
from tests.factories import FRIDAY, make_edition, taipei

UTC = ZoneInfo("UTC")
THURSDAY = FRIDAY - dt.timedelta(days=1)
EVENING = taipei(THURSDAY, 19, 15)


def ago(seconds):
    return MORNING - dt.timedelta(seconds=seconds)


def offers(count, each=100):
    return [Use(input_tokens=each * size) for size in range(1, count + 1)]


def minute_budget(*entries):
    spent = [Entry(ago(seconds), Use(tokens)) for seconds, tokens in entries]
    return Budget("tokens_per_minute", 1000, UTC, spent)


def test_a_batch_shrinks_to_what_the_minute_has_left():
    assert admit(offers(10), [minute_budget((61, 900), (30, 300))], MORNING) == 7


def test_a_full_minute_is_waited_out_only_as_long_as_needed():
    budget = minute_budget((50, 500), (10, 400))
    assert admit(offers(10), [budget], MORNING) == Wait(ago(-10))


def test_a_request_that_can_never_fit_is_refused_not_waited_for():
    assert admit(offers(1, each=1001), [minute_budget()], MORNING) == Spent("tokens_per_minute")


def test_a_day_ends_at_the_vendors_midnight():
    entries = [Entry(taipei(THURSDAY, 14, 59), Use()), Entry(taipei(THURSDAY, 15, 1), Use())]
    assert Budget("requests_per_day", 20, ZoneInfo("US/Pacific"), entries).used(MORNING) == 1


def test_a_rolling_day_refills_steadily():
    budget = Budget("tokens_per_day", 200_000, "rolling", [Entry(ago(6 * 3600), Use(150_000))])
    assert budget.used(MORNING) == pytest.approx(100_000)


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(1, 12)), max_size=30))
def test_what_is_admitted_never_exceeds_the_limit_in_any_minute(requests):
    now, entries = MORNING, []
    for seconds, count in requests:
        now += dt.timedelta(seconds=seconds)
        budgets = [Budget("tokens_per_minute", 1000, UTC, entries)]
        size = admit(offers(count), budgets, now)
        if isinstance(size, Wait):
            now = size.until
            size = admit(offers(count), budgets, now)
        entries.append(Entry(now, offers(count)[size - 1]))
        recent = [entry for entry in entries if (now - entry.at).total_seconds() < 60]
        assert sum(entry.use.tokens for entry in recent) <= 1000


def spend_all(name, moment, edition, role="seat", text="", tokens=(10, 10)):
    """Return how many requests a run can make before the day's quota refuses it."""
    roster = parse_roster(text)
    model, count = roster.models[name], 0
    with clock.simulated(moment):
        ledger = open_ledger(roster, edition)
    while True:
        with clock.simulated(moment + dt.timedelta(seconds=70 * count)):
            use = priced(model, *tokens)
            if not isinstance(ledger.reserve(model, role, [use], ends_by=clock.now()), Reservation):
                return count
        count += 1


@pytest.mark.parametrize(("name", "half"), [("gemini-flash", 10), ("openrouter", 25)])
def test_the_evening_leaves_half_to_the_next_morning(db, name, half):
    assert spend_all(name, EVENING, make_edition("us", THURSDAY)) == half
    assert spend_all(name, MORNING, make_edition("tw")) == half


def test_friday_evening_has_no_morning_to_spare_quota_for(db):
    assert spend_all("gemini-flash", taipei(FRIDAY, 19, 15), make_edition("us")) == 20


def test_an_edition_that_runs_late_into_the_vendors_next_day_gets_a_third_of_it(db):
    assert spend_all("openrouter", taipei(THURSDAY, 8, 10), make_edition("tw", THURSDAY)) == 16


def test_a_replay_leaves_shares_to_both_editions_still_due(db):
    replay = make_edition("tw", THURSDAY, mode="replay")
    assert spend_all("gemini-flash", taipei(THURSDAY, 16), replay) == 10


def test_a_preview_gets_nothing_when_live_editions_need_it_all(db):
    spend_all("gemini-flash", EVENING, make_edition("us", THURSDAY, state="done"))
    assert spend_all("gemini-flash", taipei(THURSDAY, 22), make_edition(mode="preview")) == 0


def test_council_and_writer_keep_to_their_shares_of_one_account(db):
    edition, text = make_edition(), 'writers = ["openrouter-gemma"]'
    assert spend_all("openrouter", MORNING, edition, "seat", text) == 30
    assert spend_all("openrouter-gemma", taipei(FRIDAY, 7), edition, "writer", text) == 20


def test_a_paid_model_stops_at_its_spending_cap(db):
    text = "[vendors.openai]\nlimits.usd_per_day = 0.05"
    assert spend_all("openai", MORNING, make_edition(), text=text, tokens=(100_000, 10_000)) == 3
    assert float(sum(call.cost for call in ModelCall.objects.all())) == pytest.approx(0.045)


def test_usage_and_headers_correct_a_reservation(fast_clock):
    roster = parse_roster("")
    ledger, model = open_ledger(roster, make_edition()), roster.models["groq"]
    call = ledger.reserve(model, "seat", [Use(3000, 3000)], ends_by=ago(-120)).call
    headers = {"x-ratelimit-remaining-tokens": "500", "x-ratelimit-remaining-requests": "999"}
    ledger.settle(call, model, use=Use(2000, 500), outcome="ok", reply="{}", headers=headers)

    used = {(gauge.model, gauge.unit): gauge.used for gauge in gauges()}
    assert used[model.id, "tokens"] == pytest.approx(2500, abs=300)
    assert isinstance(ledger.reserve(model, "seat", [Use(600)], ends_by=ago(-120)), Wait)


@pytest.mark.django_db(transaction=True)
def test_workers_reserving_at_once_never_overdraw():
    roster = parse_roster("")

    def reserve(_):
        try:
            return ledger.reserve(roster.models["gemini-flash"], "seat", [Use()], ends_by=ago(-120))
        finally:
            connection.close()

    with clock.simulated(MORNING), ThreadPoolExecutor(8) as workers:
        ledger = open_ledger(roster, make_edition())
        results = list(workers.map(reserve, range(24)))
    assert sum(isinstance(result, Reservation) for result in results) == 5


def test_pruning_blanks_old_replies_and_keeps_their_rows(fast_clock):
    for days in (1, 15):
        at = ago(days * 86_400)
        ModelCall.objects.create(role="seat", started_at=at, finished_at=at, reply=f"{days}")
    assert prune_replies() == 1
    assert sorted(ModelCall.objects.values_list("reply", flat=True)) == ["", "1"]
