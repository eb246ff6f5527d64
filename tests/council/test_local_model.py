"""A real, tiny model in two seats and as judge and writer. `make test-model` sets it up.

It writes badly, which is the point: nothing that it gets wrong may reach a reader.
"""

import os
import re

import pytest
from django.core.management import call_command

from audits.markup import plain_text
from council.models import ModelCall, SeatAnswer, Verdict
from council.prompts import describe, describe_market
from council.roster import roster_path
from reports.editions.running import run_edition
from reports.models import Card, Transcript
from simulator.market import populate
from tests.factories import FRIDAY, make_subscriber
from tests.reports.driving import html_of, outbox_mails

pytestmark = [pytest.mark.local_model, pytest.mark.django_db(transaction=True)]

ROSTER = """
seats = ["local", "local-2"]
judges = ["local"]
writers = ["local"]

[models.local]
id = "{model}"
batch = 3

[models.local-2]
vendor = "ollama"
id = "{model}"
"""


@pytest.fixture
def symbols(request, settings):
    """Hold real listings where their prices are at hand, and fictional ones elsewhere."""
    try:
        call_command("load_prices", request.getfixturevalue("shared_data") / "prices")
        held = {"tw": ["2330", "0050", "2317"], "us": ["NVDA", "AAPL", "SPY"]}
    except pytest.skip.Exception:
        market = populate(3, 3, FRIDAY, 260)
        held = {"tw": [i.symbol for i in market.tw], "us": [i.symbol for i in market.us]}
    settings.FEATURED_SYMBOLS = held
    return held


def shown_with(card):
    """Return every model's text on a card and on its evidence page."""
    texts = [card.reason, card.risk, card.case_to_buy, card.case_to_sell]
    for transcript in Transcript.objects.filter(sheet=card.sheet):
        for author in (*transcript.seats.values(), transcript.judge):
            texts += author.values()
    return plain_text(" ".join(texts))


def is_given(figure, block):
    """Say, without the audit's code, whether a figure is in the prompt, as given or rounded."""
    places = len(figure.partition(".")[2])
    given = map(float, re.findall(r"\d+(?:\.\d+)?", block))
    return any(abs(float(figure) - number) <= 0.5001 * 10**-places for number in given)


@pytest.mark.parametrize(("market", "language"), [("tw", "zh-hant"), ("us", "en")])
def test_what_a_tiny_model_gets_wrong_is_stopped(symbols, settings, monkeypatch, market, language):
    monkeypatch.setenv("OLLAMA_BASE_URL", os.environ["LOCAL_MODEL_URL"])
    roster_path().write_text(ROSTER.format(model=os.environ["LOCAL_MODEL"]))
    settings.COUNCIL_LANGUAGE = language
    make_subscriber(holds=symbols[market], language=language)

    edition = run_edition(market, FRIDAY, offline=True, deadline_seconds=1200)

    (mail,) = outbox_mails()
    assert all(f'data-symbol="{symbol}"' in html_of(mail) for symbol in symbols[market])
    assert ModelCall.objects.filter(outcome="ok").exists()
    assert SeatAnswer.objects.count() == 2 * Verdict.objects.count() == 6
    assert not edition.flags.filter(cause__startswith="council_error").exists()
    for card in Card.objects.filter(sheet__edition=edition):
        text, facts = shown_with(card), card.sheet.facts
        block = f"{describe(facts, language)} {describe_market(facts, language)} 1 5 14 20 50 52"
        figures = re.findall(r"\d+(?:\.\d+)?", text.replace(",", ""))
        assert [figure for figure in figures if not is_given(figure, block)] == [], text
