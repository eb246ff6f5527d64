"""Who gets a seat's opinion when quota or time cannot cover everything."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from council.agenda import Agenda
from council.roster import roster_path
from council.sharing import share_out
from simulator.vendors import Fault, simulated_vendors
from tests.council.sittings import make_sheets, seat_roster, sit

SEATS = ["gemini-lite", "gemini-flash", "openai", "cerebras"]


def seats_by_rank(count, **options):
    return [verdict.answered for verdict in sit(make_sheets(count), **options)]


def roster_with_requests(requests, *, batch=2):
    """Write a roster whose seats have so many requests a day; None is plenty."""
    seat_roster(list(requests), batch=batch)
    text = roster_path().read_text()
    for seat, count in requests.items():
        if count is not None:
            title = f"[models.{seat}]"
            text = text.replace(title, f"{title}\nlimits.requests_per_day = {count}")
    roster_path().write_text(text)


@pytest.mark.parametrize(("seats", "count"), [(4, 8), (3, 6)])
def test_short_of_quota_every_instrument_gets_two_seats_before_any_gets_a_third(
    vendors, seats, count
):
    roster_with_requests(dict.fromkeys(SEATS[:seats], 2))
    assert seats_by_rank(count) == [2] * count


def test_a_seat_short_of_quota_goes_to_the_most_widely_held(vendors):
    roster_with_requests({"gemini-lite": None, "openai": None, "gemini-flash": 1})
    verdicts = sit(make_sheets(8))
    assert [verdict.answered for verdict in verdicts] == [3, 3, 2, 2, 2, 2, 2, 2]
    assert verdicts[-1].attendance.missing == {"gemini-flash": "quota"}


def test_where_not_all_can_have_a_council_the_most_widely_held_get_one(vendors):
    roster_with_requests(dict.fromkeys(SEATS, 1))
    assert seats_by_rank(6) == [2, 2, 2, 2, 0, 0]


def test_seats_that_share_one_account_spend_it_on_second_opinions(vendors):
    seat_roster(["gemini-lite", "openrouter", "openrouter-gemma"], batch=2)
    with roster_path().open("a") as file:
        file.write("[vendors.openrouter]\nlimits.requests_per_day = 4\n")
    assert seats_by_rank(8) == [2] * 8


def test_a_costly_seat_keeps_to_its_part_of_a_shared_account(vendors):
    seat_roster(["cloudflare-llama", "cloudflare-gemma"])
    with roster_path().open("a") as file:
        file.write("[vendors.cloudflare]\nlimits.neurons_per_day = 600\n")
    answered = seats_by_rank(40)
    assert answered == sorted(answered, reverse=True)
    assert (answered[0], answered[-1]) == (2, 1)


def test_a_hung_seat_does_not_keep_its_part_of_an_account_from_its_neighbour(vendors):
    seat_roster(["gemini-lite", "openrouter", "openrouter-gemma"], batch=2)
    with roster_path().open("a") as file:
        file.write("[vendors.openrouter]\nlimits.requests_per_day = 5\n")
    vendors.fail("google/gemma-4-31b-it:free", Fault.HANG)
    assert seats_by_rank(8, seconds=120) == [2] * 8


@pytest.mark.parametrize("fault", [Fault.PAYMENT, Fault.HANG])
def test_scarce_quota_makes_up_for_a_seat_that_fails(vendors, fault):
    roster_with_requests({"cerebras": None, "openai": None, "gemini-lite": 2, "gemini-flash": 2})
    vendors.fail("cerebras", fault)
    assert seats_by_rank(8, seconds=120) == [2] * 8


def test_the_most_widely_held_are_asked_first_so_a_sudden_stop_costs_the_least_held(vendors):
    seat_roster(
        ["gemini-lite", "gemini-flash", "gemini-judge"], batch=2, each="limits.requests_per_day = 3"
    )
    vendors.fail("gemini", Fault.PAYMENT, after=3)
    assert seats_by_rank(8) == [2, 2, 1, 1, 0, 0, 0, 0]


def test_the_batch_of_hung_seats_goes_to_the_others_before_the_least_held(fast_clock):
    seat_roster(["openai", "cerebras", "gemini-lite", "gemini-judge"], batch=10)
    with simulated_vendors(latency=True) as vendors:
        for vendor in ("openai", "cerebras"):
            vendors.fail(vendor, Fault.HANG)
        assert seats_by_rank(90, seconds=150)[0] == 2
    asked = [
        symbol for request in vendors.log if request.status == 200 for symbol in request.symbols
    ]
    assert "9090" not in asked[: asked.index("9001")]


def hold_sitting(count, seats, pick, *, knows_quota=True):
    """Return the opinions by rank. `seats` holds each seat's batch size and number of requests."""
    symbols = [f"S{rank}" for rank in range(count)]
    batches = {f"seat{n}": batch for n, (batch, _) in enumerate(seats)}
    left = {f"seat{n}": requests for n, (_, requests) in enumerate(seats)}
    agenda, flying, opinions = Agenda(list(left), symbols), {}, Counter()

    def reckon(seat):
        in_quota = left[seat] * batches[seat] if knows_quota else count
        agenda.expect(seat, in_quota=in_quota, in_time=count)

    for seat in left:
        reckon(seat)
    while busy := [s for s in left if s in flying or (left[s] and agenda.open_for(s))]:
        seat = pick(busy)
        if seat in flying:
            for symbol in flying.pop(seat):
                agenda.close(seat, symbol, answered=True)
                opinions[symbol] += 1
            reckon(seat)
        else:
            flying[seat] = agenda.next_for(seat)[: batches[seat]]
            agenda.ask(seat, flying[seat])
            left[seat] -= 1
    return [opinions[symbol] for symbol in symbols]


SEAT_SIZES = st.lists(st.tuples(st.integers(1, 5), st.integers(0, 4)), min_size=1, max_size=6)


@settings(max_examples=400)
@given(st.integers(1, 14), SEAT_SIZES, st.randoms(use_true_random=False))
def test_in_whatever_order_seats_come_free_councils_go_by_rank_and_thirds_come_last(
    count, seats, random
):
    opinions = hold_sitting(count, seats, random.choice)
    rooms = [min(count, batch * requests) for batch, requests in seats]
    most = max(n for n in range(count + 1) if sum(min(room, n) for room in rooms) >= 2 * n)
    assert [n >= 2 for n in opinions] == [True] * most + [False] * (count - most)
    assert sum(opinions) == sum(rooms)
    assert most == count or max(opinions) <= 2


@settings(max_examples=200)
@given(st.integers(1, 14), st.integers(2, 6), st.randoms(use_true_random=False), st.integers(1, 4))
def test_whenever_the_time_ends_the_most_widely_held_have_had_the_seats(
    count, seats, random, calls
):
    opinions = hold_sitting(count, [(2, calls)] * seats, random.choice, knows_quota=False)
    up_to_two = [min(each, 2) for each in opinions]
    assert up_to_two == sorted(up_to_two, reverse=True)


def test_seats_that_run_out_unforeseen_have_given_seconds_first():
    assert hold_sitting(8, [(2, 2)] * 4, min, knows_quota=False) == [2] * 8


SYMBOLS = st.sampled_from("abcd")


@settings(max_examples=200)
@given(
    st.lists(SYMBOLS, max_size=6),
    st.lists(st.tuples(st.integers(0, 3), st.sets(SYMBOLS)), min_size=1, max_size=3),
)
def test_sharing_places_as_many_opinions_as_any_way_could(wanted, seats):
    rooms = {str(n): room for n, (room, _) in enumerate(seats)}
    able = {str(n): symbols for n, (_, symbols) in enumerate(seats)}

    def is_allowed(pairs):
        loads = Counter(seat for seat, _ in pairs)
        fits = all(symbol in able[seat] and loads[seat] <= rooms[seat] for seat, symbol in pairs)
        return fits and len(set(pairs)) == len(pairs)

    ways = (
        [pair for pair in zip(seats, wanted, strict=True) if pair[0]]
        for seats in product([*rooms, None], repeat=len(wanted))
    )
    shares = share_out(wanted, rooms, able)
    placed = [(seat, symbol) for seat, symbols in shares.items() for symbol in symbols]
    assert is_allowed(placed)
    assert len(placed) == max(len(way) for way in ways if is_allowed(way))
