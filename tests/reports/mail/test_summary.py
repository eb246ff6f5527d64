import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markets import clock
from markets.facts import IndexMove, MarketContext
from markets.models import Closure, CorporateAction
from portfolios.models import SplitNotice
from portfolios.splits import follow_splits
from reports.composing import Composer, money
from reports.composing.entries import Entry, Held
from tests.factories import (
    FRIDAY,
    make_edition,
    make_facts,
    make_instrument,
    make_sheet,
    make_subscriber,
    taipei,
)
from tests.reports.mail.factories import (
    card_order,
    card_text,
    hold,
    mail_for,
    make_analysis,
    make_code_card,
)

THURSDAY = FRIDAY - dt.timedelta(days=1)
BEFORE = {"close": "104", "as_of": THURSDAY - dt.timedelta(days=1)}
DOLLAR = IndexMove(
    symbol="USDTWD",
    name="USD/TWD",
    name_zh="美元兌新台幣",
    as_of=THURSDAY,
    close=30,
    change_1_pct="0.1",
    change_5_pct="-0.4",
    source="yahoo",
)
CONTEXT = MarketContext(moves=[DOLLAR]).model_dump(mode="json")


def test_a_changed_call_leads_the_subject_and_the_cards(edition, yesterday, reader):
    for symbol, was in (("9901", "buy"), ("9902", "wait")):
        make_analysis(yesterday, symbol, leans=[was, was], facts=BEFORE)
        make_analysis(edition, symbol)
    hold(reader, "9901", 5000)
    hold(reader, "9902", 10)
    mail = mail_for(edition, reader)
    assert mail.subject == (
        "Taiwan morning report 21 Aug: Lantern Works 9902 is now Buy · Your Taiwan holdings +0.96%"
    )
    assert "It was Wait on 20 Aug" in mail.text
    assert card_order(mail.html) == ["9902", "9901"]
    assert "Previous call: Wait on 20 Aug" in card_text(mail, "9902")


@pytest.mark.parametrize(
    ("today", "expected"),
    [
        ({"close": "98.5"}, "crossed its stop"),
        ({"close": "111"}, "reached its target"),
        ({"close": "100"}, None),
        ({"close": "98.5", "dividend_paid": "5"}, None),
        ({"close": "26.5", "previous_close": "26"}, None),
    ],
    ids=["stop", "target", "between", "dividend", "split"],
)
def test_a_level_is_crossed_only_by_a_real_move(edition, yesterday, reader, today, expected):
    make_analysis(yesterday, facts=BEFORE)
    make_analysis(edition, facts=today)
    hold(reader, "9901")
    text = mail_for(edition, reader).text
    crossings = [words for words in ("crossed its stop", "reached its target") if words in text]
    assert crossings == ([expected] if expected else [])


def test_a_sell_is_stopped_by_a_rise(edition, yesterday, reader):
    make_analysis(yesterday, leans=["sell", "sell"], facts=BEFORE | {"structure": "down"})
    make_analysis(edition, facts={"close": "109"})
    hold(reader, "9901")
    assert "the Sell call of 20 Aug set 108.5" in mail_for(edition, reader).text


def test_each_market_moves_in_its_own_currency_without_stale_prices(edition, reader):
    make_analysis(edition, "9901")
    make_code_card(edition, "9902", gap="stale")
    make_sheet(edition, "ALAX", change_1="-5", change_1_pct="-4.55")
    hold(reader, "9901", 2000, 90)
    hold(reader, "9902", 1000, 90)
    hold(reader, "ALAX", Decimal("2.5"))
    text = mail_for(edition, reader).text
    assert "+NT$2,000 (▲ +0.96%)" in text
    assert "Value NT$210,000 · +NT$30,000 on cost · leaves out 1 holding" in text
    assert "-US$12.50 (▼ -4.55%)" in text
    assert "You hold 2,000 shares · NT$210,000 · +16.67% on cost" in text


def test_the_portfolios_move_names_the_part_that_is_a_dividend(edition, reader):
    make_analysis(edition, facts={"change_1": "-3", "dividend_paid": "2.5"})
    hold(reader, "9901", 2000)
    text = mail_for(edition, reader).text
    assert "-NT$6,000" in text
    assert "the move includes an ex-dividend drop of NT$5,000" in text


def test_a_subject_says_when_its_call_is_one_models(edition, reader):
    make_analysis(edition, leans=["buy", None, None])
    hold(reader, "9901")
    assert "Buy (one model only)" in mail_for(edition, reader).subject


def test_a_day_without_models_is_not_called_a_quiet_one(edition, reader):
    for symbol in ("9901", "9902"):
        make_analysis(edition, symbol, leans=[None, None])
        hold(reader, symbol)
    text = mail_for(edition, reader).text
    assert "2 holdings have no call this time." in text
    assert "Nothing stands out" not in text


def test_an_adr_counts_with_its_home_share(db, reader):
    edition = make_edition(context=CONTEXT)
    make_instrument("ALAX", kind="adr", home_share=make_instrument("9901"))
    make_analysis(edition, "9901")
    make_sheet(edition, "ALAX", kind="adr")
    make_analysis(edition, "00900", facts={"kind": "equity_fund"})
    for symbol, quantity in (("9901", 150), ("ALAX", 5), ("00900", 700)):
        hold(reader, symbol, quantity)
    text = mail_for(edition, reader).text
    assert "ALAX + Lantern Works 9901 is 30% of your portfolio" in text
    assert "70%" not in text
    assert "current price" not in text
    hold(reader, "9902", 1000)
    assert "Only holdings with a current price count." in Composer(edition).preview(reader).text


@given(st.lists(st.tuples(st.integers(1, 10**9), st.integers(0, 3), st.booleans()), min_size=2))
def test_weights_add_up_to_the_whole(positions):
    holdings = [
        Held(Entry(make_facts("ALAX" if in_us else "9901"), issuer), Decimal(quantity))
        for quantity, issuer, in_us in positions
    ]
    weights = money.weights(holdings, Decimal(30))
    assert round(sum(weight.pct for weight in weights), 6) == 100
    assert len(weights) == len({issuer for _, issuer, _ in positions})


def test_two_currencies_are_never_added_without_a_rate():
    holdings = [Held(Entry(make_facts(s), n), Decimal(1)) for n, s in enumerate(["9901", "ALAX"])]
    assert money.weights(holdings, None) == []


def split_holding(reader, on):
    holding = hold(reader, "9901", 1, 630, stated_on=dt.date(2026, 1, 5))
    CorporateAction.objects.create(
        instrument=holding.instrument, date=on, kind="split", value=10, source="file"
    )
    follow_splits(FRIDAY)


def test_a_split_is_no_loss_and_is_told_once(edition, reader):
    make_analysis(edition)
    split_holding(reader, THURSDAY)
    assert "each share became 10" in Composer(edition).preview(reader).text
    assert not SplitNotice.objects.get().told
    text = mail_for(edition, reader).text
    assert "on 20 Aug each share became 10" in text
    assert "You hold 10 shares · NT$1,050 · +66.67% on cost" in text
    assert "each share became" not in Composer(edition).preview(reader).text


def test_a_close_from_before_a_split_meets_the_shares_of_that_day(db, reader):
    replay = make_edition(mode="replay")
    make_analysis(replay, facts={"close": "1050"})
    split_holding(reader, FRIDAY)
    assert "NT$1,050 · +66.67% on cost" in mail_for(replay, reader).text
    assert not SplitNotice.objects.get().told


def test_someone_with_nothing_in_this_market_gets_its_leaders(edition, reader, settings):
    settings.FEATURED_SYMBOLS = {"tw": ["9903", "9902", "9904"], "us": []}
    for symbol in ("9901", "9902", "9903"):
        make_analysis(edition, symbol)
    make_sheet(edition, "ALAX")
    hold(reader, "ALAX")
    mail = mail_for(edition, reader)
    assert card_order(mail.html) == ["9903", "9902", "ALAX"]
    assert "You hold nothing in this market" in mail.text


@pytest.mark.parametrize(
    ("fields", "tag"),
    [
        ({"mode": "replay"}, "Replay"),
        ({"mode": "preview"}, "Preview"),
        ({"simulated": True}, "Simulated"),
    ],
)
def test_an_unusual_mail_is_marked_everywhere(reader, fields, tag):
    mail = mail_for(make_edition(**fields), reader)
    assert mail.subject.startswith(f"[{tag}] ")
    assert f"<b>{tag}</b>" in mail.html
    assert f"! {tag}" in mail.text


@pytest.mark.parametrize(
    ("mode", "time", "expected"),
    [
        ("live", (7, 9), None),
        ("live", (8, 0), "had not opened"),
        ("live", (9, 30), "has opened since"),
        ("replay", (9, 30), None),
    ],
)
def test_a_late_mail_says_whether_the_market_has_opened(reader, mode, time, expected):
    with clock.simulated(taipei(FRIDAY, *time)):
        text = mail_for(make_edition(mode=mode), reader).text
    assert ("This report is late" in text) == bool(expected)
    assert expected is None or expected in text


def test_a_typhoon_day_says_so_and_points_to_the_next_session(edition, reader):
    Closure.objects.create(market="tw", date=FRIDAY, reason="Typhoon")
    make_code_card(edition, trades_on_edition_date=False)
    hold(reader, "9901")
    mail = mail_for(edition, reader)
    assert "Market closed" in mail.subject
    assert "The next session is on Mon 24 Aug." in mail.text
    assert "Entry" not in card_text(mail)


def test_saturday_names_a_dividend_from_earlier_in_the_week(reader):
    saturday = make_edition(date=FRIDAY + dt.timedelta(days=1), context=CONTEXT)
    make_code_card(saturday, trades_on_edition_date=False, as_of=FRIDAY, dividends_paid_5="4")
    hold(reader, "9901", 1000)
    assert "The week's change includes a dividend of 4 a share" in mail_for(saturday, reader).text


def test_saturday_reviews_the_week(edition, reader):
    make_analysis(edition)
    saturday = make_edition(date=FRIDAY + dt.timedelta(days=1), context=CONTEXT)
    make_code_card(saturday, trades_on_edition_date=False, as_of=FRIDAY)
    hold(reader, "9901", 1000)
    mail = mail_for(saturday, reader)
    assert mail.subject.startswith("The week in review 22 Aug")
    assert "Five sessions to 21 Aug · +NT$3,500 (▲ +3.45%)" in mail.text
    assert "USD/TWD (20 Aug) 30.00 ▼ -0.40%" in mail.text
    assert "Call of 21 Aug: Buy" in card_text(mail)
    assert "▲ +3.45% over 5 sessions" in card_text(mail)
    assert "no call this time" not in mail.text
    chinese = make_subscriber("zh@example.com", holds=["9901"])
    assert "最近一日 +0.96%" in card_text(mail_for(saturday, chinese))


def test_a_quiet_day_names_the_biggest_mover_but_no_dividend(edition, reader):
    make_code_card(edition, "9901")
    make_code_card(edition, "9902", change_1="-2", change_1_pct="-1.87")
    hold(reader, "9901")
    hold(reader, "9902")
    subject = Composer(edition).preview(reader).subject
    assert subject.endswith(": Lantern Works 9902 moved -1.87% on 20 Aug")
    make_code_card(edition, "9903", change_1="-9", change_1_pct="-7.89", dividend_paid="9")
    hold(reader, "9903")
    mail = mail_for(edition, reader)
    assert mail.subject.endswith("9903 went ex-dividend")
    assert "Best: Lantern Works 9901 +0.96%. Worst: Lantern Works 9902 -1.87%." in mail.text


def test_monday_looks_ahead_from_fridays_close(reader):
    monday = make_edition(date=FRIDAY + dt.timedelta(days=3))
    event = {"date": monday.date + dt.timedelta(days=3), "source": "twse"}
    make_analysis(monday, facts={"as_of": FRIDAY, "context": {"ex_dividend": event}})
    hold(reader, "9901")
    mail = mail_for(monday, reader)
    assert mail.subject == (
        "The week ahead 24 Aug: Lantern Works 9901 goes ex-dividend on Thu 27 Aug"
    )
    assert "from before the weekend" in mail.text
    assert "Close of 21 Aug" in card_text(mail)
