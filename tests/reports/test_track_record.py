from datetime import date

import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from council.tasks import calibrate
from markets import clock
from tests.council.calibration.factories import make_call, make_table
from tests.factories import FRIDAY, make_subscriber, taipei
from tests.markets.bars import drifting, make_bars

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def public(settings):
    settings.PUBLIC_SITE = True


@pytest.fixture
def outcomes():
    """A backtest, a buy that won, one that lost, and one that never traded."""
    make_table(instruments=1)
    make_bars("9901", [*drifting(0.1), 108, 108, 108, 108, 111.24], end=FRIDAY)
    make_bars("9902", [*drifting(-0.1), 90, 90, 90, 90, 82.8], end=FRIDAY)
    make_bars("9903", [100] * 60 + [None] * 5, end=FRIDAY, delisted_on=date(2026, 8, 17))
    for symbol in ("9901", "9902", "9903"):
        make_call(date(2026, 8, 17), symbol)
    with clock.simulated(taipei(FRIDAY, 20)):
        calibrate()


def page(client, language="en", **query):
    response = client.get(reverse("reports:track_record"), query, HTTP_ACCEPT_LANGUAGE=language)
    return " ".join(LexborHTMLParser(response.text).css_first("main").text(separator=" ").split())


def test_a_new_installation_says_that_nothing_is_scored(client):
    assert "No call has been scored yet" in page(client)


def test_losses_baselines_and_unscored_calls_stand_beside_the_wins(client, outcomes):
    text = page(client)

    assert "Hit rate 50% (5–95%) Right 1 Wrong 1 Stated confidence 54%" in text
    assert "-2.50% (-8.0%, +3.0%)" in text
    assert "Baseline: the rule action" in text
    assert "Baseline: always hold" in text
    assert "The council has shown no edge" in text
    assert "Not scored: it did not trade 1" in text


def test_the_backtest_is_shown_apart_and_by_its_name(client, outcomes):
    assert "This is a backtest" in page(client, source="backtest")
    assert "The calls that were sent" not in page(client, source="backtest")
    assert "This is a backtest" not in page(client, source="nonsense")


def test_the_public_page_names_no_instrument_and_takes_one_query(
    client, outcomes, django_assert_num_queries
):
    with django_assert_num_queries(1):
        text = page(client, "zh-hant")

    assert "未命中" in text
    assert not any(word in text for word in ("9901", "9902", "9903", "燈籠", "Lantern"))


def test_a_private_installation_asks_for_a_sign_in(client, settings):
    settings.PUBLIC_SITE = False
    url = reverse("reports:track_record")

    assert client.get(url).url.startswith(reverse("account_login"))
    client.force_login(make_subscriber())
    assert client.get(url).status_code == 200
