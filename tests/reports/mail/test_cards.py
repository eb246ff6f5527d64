import datetime as dt

import pytest

from markets.facts import MarketContext
from reports.editions.overnight import withdraw_ungated_buys
from tests.factories import (
    FRIDAY,
    make_edition,
    make_instrument,
    make_sheet,
    make_subscriber,
    taipei,
)
from tests.reports.mail.factories import (
    card_text,
    hold,
    mail_for,
    make_analysis,
    make_code_card,
    visible,
)

NO_LEVELS = {"structure": None, "levels": {}, "rule_action": None}
WITHHELD = {"basis": "rules_only", "action": "", "author": "rules", "reason": "", "risk": ""}


@pytest.fixture
def read(edition, reader):
    """Check the card of 9901 in both parts of the reader's mail."""

    def check(*shown, hidden=()):
        hold(reader, "9901")
        mail = mail_for(edition, reader)
        for part in (card_text(mail), " ".join(mail.text.split())):
            assert [words for words in shown if words not in part] == []
            assert [words for words in hidden if words in part] == []
        assert "consensus" not in (mail.html + mail.text).lower()
        return mail

    return check


def test_a_full_card_gives_the_call_and_what_it_rests_on(edition, read):
    make_analysis(edition, leans=["buy"] * 7 + ["hold", "wait"], confidence="0.56")
    mail = read(
        "Buy",
        "Uptrend",
        "9 of 9 seats answered",
        "Close of 20 Aug",
        "▲ +0.96%",
        "above MA20 at 101.8",
        "Key risk: A close under MA20",
        "If you hold it: Keep it.",
        "Confidence 56% · Horizon: 5 sessions",
        "the return over five sessions is above 0",
        "All Buy calls: 52%",
        "from a backtest",
        "Buy 7",
        "No recent news.",
        hidden=["caution", "no edge", "Missing", "No judge"],
    )
    assert "Entry 103 · Target 110 · Stop 99" in mail.text
    assert "Entry103 Target110 Stop99" in card_text(mail)


@pytest.mark.parametrize(
    ("leans", "label"),
    [
        (["buy"] * 9, "9 席全數回覆"),
        (["buy"] * 6 + [None] * 3, "部分席次：9 席中 6 席回覆"),
        (["buy", None], "僅單一模型"),
        ([None, None], "僅依規則"),
    ],
)
def test_labels_in_chinese(edition, leans, label):
    make_analysis(edition, leans=leans)
    mail = mail_for(edition, make_subscriber(holds=["9901"]))
    assert label in card_text(mail)
    assert label in mail.text
    assert "共識" not in mail.html


def test_a_partial_card_names_who_is_missing(edition, read):
    make_analysis(edition, leans=["buy", None, "buy", None])
    read("Partial: 2 of 4 seats answered", "Missing: seat-2, seat-4 (Vendor unavailable)")


def test_one_model_is_never_shown_as_a_vote(edition, read):
    make_analysis(edition, leans=["buy", None, None])
    read("One model only", "The council gave no verdict", hidden=["The vote", "seats answered"])


def test_a_split_council_brings_caution_and_both_sides(edition, read):
    sides = {"case_to_buy": "The trend is intact.", "case_to_sell": "It is near its high."}
    make_analysis(edition, leans=["buy", "buy", "sell"], card=sides)
    read(
        "Treat this call with caution",
        "The case to buy: The trend is intact.",
        "The case to sell: It is near its high.",
        "Votes to Sell go against the trend",
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"verdict": {"judge_model": ""}}, "No judge answered"),
        ({"card": {"author": "seat"}}, "one model's thesis, used in place of the writer's"),
        ({"card": {"author": "vote", "reason": ""}}, "The seats voted: Buy 2, Hold 1."),
        ({"languages": ["zh-hant"]}, "The seats voted: Buy 2, Hold 1."),
        ({"facts": {"gates": {"buy": "overbought"}}}, "Wait: No fresh buy while it is overbought."),
        ({"verdict": {"action": "wait", "wait_reason": "量縮"}}, "The judge turned this call"),
        ({"facts": {"dividend_paid": "2.5"}}, "includes a dividend of 2.5 a share"),
        (
            {
                "leans": [None, None],
                "facts": {"structure": "down", "gates": {"sell": "dividend_drop"}},
            },
            "looks down only because dividends were paid",
        ),
        ({"leans": ["buy", "hold", "sell", "sell"]}, "A tied vote gives Wait."),
        ({"confidence": "0.47"}, "have shown no edge"),
        ({"confidence": "0.6", "source": "live"}, "from live outcomes"),
        ({"confidence": "0.6", "source": "simulated"}, "from simulated outcomes"),
        ({}, "no confidence figure until"),
    ],
)
def test_a_card_says_what_is_unusual_about_it(edition, read, options, words):
    make_analysis(edition, **options)
    read(words)


def test_earnings_bring_a_warning_only_when_near(edition, reader):
    for symbol, days in (("9901", 4), ("9902", 30)):
        earnings = {"date": FRIDAY + dt.timedelta(days=days), "source": "nasdaq"}
        make_analysis(edition, symbol, facts={"context": {"earnings": earnings}})
        hold(reader, symbol)
    mail = mail_for(edition, reader)
    assert "Earnings are due on Tue 25 Aug" in card_text(mail, "9901")
    assert "Earnings" not in card_text(mail, "9902")


def test_a_failure_of_every_model_is_no_hold(edition, read):
    make_analysis(edition, leans=[None, None])
    read("Rules only", "Uptrend", "105", "No model gave", hidden=["Hold ", "Entry", "Confidence"])


def test_a_withheld_card_says_so_and_has_no_levels(edition, read):
    make_analysis(edition, confidence="0.6", card=WITHHELD | {"withheld": True})
    read("Rules only", "was withheld", hidden=["Buy", "Entry", "110", "60%", "seats answered"])


def test_a_buy_withdrawn_for_a_late_fall_does_not_blame_the_models(edition, read):
    make_analysis(edition, confidence="0.6")
    withdraw_ungated_buys(edition, MarketContext(regime="falling"))
    read("Rules only", "its call was withdrawn", hidden=["No model gave", "Buy", "Entry", "60%"])


def test_a_call_withheld_in_one_language_never_comes_back_as_an_earlier_one(edition, reader):
    older, newer = (make_edition("us", dt.date(2026, 8, day), state="done") for day in (19, 20))
    make_analysis(older, "ALAX", leans=["hold", "hold"])
    sheet = make_analysis(newer, "ALAX", languages=["zh-hant"])
    sheet.cards.create(language="en", **WITHHELD, withheld=True)
    make_sheet(edition, "ALAX")
    hold(reader, "ALAX")
    assert "Call of 19 Aug: Hold" in card_text(mail_for(edition, reader), "ALAX")
    chinese = make_subscriber("zh@example.com", holds=["ALAX"])
    assert "8/20 判斷：買進" in card_text(mail_for(edition, chinese), "ALAX")


def test_an_old_close_has_its_date_and_no_move(edition, read):
    make_code_card(edition, gap="stale", as_of=dt.date(2026, 8, 18), **NO_LEVELS)
    read("No data", "Tue 18 Aug 2026", "Its prices are old", hidden=["0.96", "Entry", "yesterday"])


@pytest.mark.parametrize(
    ("history", "words"), [("loading", "still loading"), ("ready", "added after this edition")]
)
def test_a_holding_added_a_moment_ago_still_has_a_card(read, history, words):
    make_instrument("9901", history=history)
    read("No data", words, hidden=["evidence"])


def test_headlines_stay_text_and_link_only_to_the_web(edition, read):
    def headline(title, url):
        return {"title": title, "url": url, "source": "yahoo", "published_at": taipei(FRIDAY, 1)}

    headlines = [
        headline("<img src=x onerror=go()>\n-- Fake card --", "javascript:go()"),
        headline("Lantern opens a plant", "https://news.example.com/a?b=1&c=2"),
    ]
    make_analysis(edition, facts={"context": {"headlines": headlines}})
    mail = read("<img src=x onerror=go()> -- Fake card --", "Yahoo Finance", "21 Aug")
    assert "<img" not in mail.html
    assert "javascript:" not in mail.html + mail.text
    assert 'href="https://news.example.com/a?b=1&amp;c=2"' in mail.html


@pytest.mark.parametrize(
    ("depth", "has_news", "has_readings"),
    [("simple", False, False), ("standard", True, False), ("deep", True, True)],
)
def test_depth_adds_detail_and_never_drops_a_warning(edition, depth, has_news, has_readings):
    make_analysis(edition, leans=["buy", "buy", "sell", None])
    card = card_text(mail_for(edition, make_subscriber(holds=["9901"], language="en", depth=depth)))
    assert ("No recent news" in card, "RSI14" in card) == (has_news, has_readings)
    assert "caution" in card
    assert "Missing: seat-4" in card


@pytest.mark.parametrize(("colours", "colour"), [("red_up", "#b8292f"), ("green_up", "#17703f")])
def test_a_rise_has_the_readers_colour_and_an_arrow(edition, colours, colour):
    make_analysis(edition)
    mail = mail_for(edition, make_subscriber(holds=["9901"], colours=colours))
    assert f'style="color:{colour}">▲ +0.96%' in mail.html
    assert "prefers-color-scheme: dark" in mail.html


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        ({}, "Call of 20 Aug: Buy · 3 of 3 seats answered"),
        ({"mode": "preview"}, "Rules only · Uptrend"),
        ({"mode": "replay"}, "Rules only · Uptrend"),
        ({"simulated": True}, "Rules only · Uptrend"),
        ({"state": "skipped"}, "Rules only · Uptrend"),
        ({"date": dt.date(2026, 7, 20)}, "Rules only · Uptrend"),
        ({"date": FRIDAY}, "Rules only · Uptrend"),
    ],
)
def test_the_other_market_shows_only_a_call_that_readers_were_given(
    edition, reader, earlier, expected
):
    evening = make_edition("us", **{"date": dt.date(2026, 8, 20), "state": "done"} | earlier)
    make_analysis(evening, "ALAX")
    make_sheet(edition, "ALAX")
    hold(reader, "ALAX")
    mail = mail_for(edition, reader)
    card = card_text(mail, "ALAX")
    assert f"/evidence/{edition.pk if earlier else evening.pk}/ALAX/" in mail.html
    assert expected in card
    assert "105.00▲ +0.96%20 Aug" in card


def test_the_disclaimer_says_what_the_report_is_not(edition, reader):
    disclaimer = visible(mail_for(edition, reader).html, '[data-role="disclaimer"]')
    assert "not investment advice" in disclaimer
    assert "the same for everyone" in disclaimer
