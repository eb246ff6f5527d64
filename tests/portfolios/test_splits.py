import datetime as dt
from decimal import Decimal

import pytest
import time_machine
from hypothesis import given
from hypothesis import strategies as st

from markets.models import CorporateAction
from portfolios.holdings import save_holding
from portfolios.models import Holding, SplitNotice
from portfolios.splits import follow_splits, position_on
from tests.factories import make_instrument, make_subscriber, taipei

SPLIT_DAY = dt.date(2024, 6, 10)
DAY = dt.timedelta(days=1)


@pytest.fixture
def enter(db):
    reader = make_subscriber()

    def save(moment, quantity, cost, symbol="LNTN"):
        amounts = {"quantity": quantity and Decimal(quantity), "cost": cost and Decimal(cost)}
        with time_machine.travel(moment):
            save_holding(reader, make_instrument(symbol), **amounts)

    return save


def split(ratio, date=SPLIT_DAY, symbol="LNTN", kind="split"):
    make_instrument(symbol).actions.create(date=date, kind=kind, value=Decimal(ratio))


def held():
    return Holding.objects.values_list("quantity", "cost").get()


@pytest.mark.parametrize(
    ("ratio", "expected"), [("10", (1000, 63)), ("0.1", (10, 6300)), ("1.05", (105, 600))]
)
def test_a_holding_follows_a_split_exactly_once(enter, ratio, expected):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), "100", "630")
    split(ratio)
    assert [follow_splits(SPLIT_DAY + days * DAY) for days in (-1, 0, 0, 9)] == [0, 1, 0, 0]
    assert held() == expected
    assert SplitNotice.objects.get().told is False


def test_two_splits_are_both_followed_and_a_dividend_is_not(enter):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), "1", "600")
    split("2"), split("3", SPLIT_DAY + DAY), split("5", kind="dividend")
    follow_splits(SPLIT_DAY + DAY)
    assert held() == (6, 100)
    assert SplitNotice.objects.count() == 2


def follow_and_tell(day=SPLIT_DAY + 9 * DAY):
    """Return the ratios that the next report would name."""
    follow_splits(day)
    assert follow_splits(day) == 0
    news = list(SplitNotice.objects.filter(told=False).values_list("split__value", flat=True))
    SplitNotice.objects.update(told=True)
    return news


def test_an_earlier_split_that_is_reported_after_a_later_one_is_followed_too(enter):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), "100", "630")
    split("3")
    assert follow_and_tell() == [3]
    split("2", SPLIT_DAY - 20 * DAY), split("7", SPLIT_DAY - 60 * DAY)
    assert (follow_and_tell(), held()) == ([2], (600, 105))


@pytest.mark.parametrize(
    ("change", "expected", "news"),
    [
        ({"value": 10}, (1000, 63), [10]),
        ({"date": SPLIT_DAY + 3 * DAY}, (300, 210), []),
        ({"date": SPLIT_DAY - 3 * DAY}, (300, 210), []),
        ({"date": SPLIT_DAY - 40 * DAY}, (100, 630), []),
        (None, (100, 630), []),
    ],
    ids=["ratio", "later", "earlier", "before the entry", "deleted"],
)
def test_a_holding_follows_the_correction_of_a_split(enter, change, expected, news):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), "100", "630")
    split("3")
    follow_and_tell()
    splits = CorporateAction.objects.all()
    splits.update(**change) if change else splits.delete()

    assert position_on(Holding.objects.get(), SPLIT_DAY + 9 * DAY, list(splits)) == expected
    assert (follow_and_tell(), held()) == (news, expected)


def test_a_quantity_entered_after_a_wrong_split_is_left_alone_by_its_correction(enter):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), "100", "630")
    split("3")
    follow_and_tell()
    enter(taipei(SPLIT_DAY + 2 * DAY, 12), "1000", "63")
    CorporateAction.objects.update(value=10)
    assert (follow_and_tell(), held()) == ([], (1000, 63))


def test_ratios_of_many_places_are_followed_once(enter):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), "1000", None)
    split("1.04999871"), split("0.33333333", SPLIT_DAY + DAY)
    assert len(follow_and_tell()) == 2
    assert held() == (Decimal("349.99956650"), None)


def test_an_old_split_that_arrives_with_back_filled_history_changes_nothing(enter):
    enter(taipei(SPLIT_DAY + 30 * DAY, 12), "10", "63")
    split("10")
    follow_splits(SPLIT_DAY + 31 * DAY)
    assert held() == (10, 63)
    assert not SplitNotice.objects.exists()


@pytest.mark.parametrize(
    ("quantity", "cost", "expected"),
    [("1", "630", (10, 63)), ("1.0", "640", (10, 64)), ("10", "63", (10, 63))],
)
def test_a_split_reported_late_reaches_a_holding_unless_its_quantity_was_edited(
    enter, quantity, cost, expected
):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), "1", "630")
    enter(taipei(SPLIT_DAY + 2 * DAY, 12), quantity, cost)
    split("10")
    follow_splits(SPLIT_DAY + 3 * DAY)
    assert held() == expected


@pytest.mark.parametrize(("symbol", "expected"), [("LNTN", (10, 63)), ("9901", (1, 630))])
def test_the_day_of_entry_is_the_exchanges_own(enter, symbol, expected):
    enter(taipei(SPLIT_DAY, 10), "1", "630", symbol)
    split("10", symbol=symbol)
    follow_splits(SPLIT_DAY)
    assert held() == expected


def test_a_split_is_not_followed_before_its_day_has_begun_in_new_york(enter):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), "1", "630")
    split("10")
    with time_machine.travel(taipei(SPLIT_DAY, 7)):
        assert follow_splits(SPLIT_DAY) == 0


@pytest.mark.parametrize(("cost", "expected", "notices"), [(None, None, 0), ("630", 63, 1)])
def test_a_watch_follows_only_with_a_cost(enter, cost, expected, notices):
    enter(taipei(SPLIT_DAY - 30 * DAY, 12), None, cost)
    split("10")
    follow_splits(SPLIT_DAY)
    assert held() == (None, expected)
    assert SplitNotice.objects.count() == notices


days = st.dates(dt.date(2024, 1, 1), dt.date(2024, 1, 9))
amounts = st.decimals(1, 100_000, places=2)


@given(
    amounts, amounts, days, days, st.dictionaries(days, st.decimals("0.2", 9, places=2), max_size=3)
)
def test_what_was_paid_is_the_same_in_any_days_shares(quantity, cost, stated_on, day, ratios):
    splits = [CorporateAction(date=date, value=ratio) for date, ratio in ratios.items()]
    position = position_on(Holding(quantity=quantity, cost=cost, stated_on=stated_on), day, splits)
    assert float(position.quantity * position.cost) == pytest.approx(float(quantity * cost), 1e-4)
