import datetime as dt
from decimal import Decimal

import pytest

from markets.context import known_context
from markets.feeds import news
from markets.feeds.replies import Story
from markets.models import Instrument, NewsItem
from markets.sync.relevance import about
from tests.factories import FRIDAY, make_instrument, taipei
from tests.markets.feeds.world import DAY, LISTED, NYSE, OTC, THURSDAY, WEDNESDAY

NEXT_WEEK = FRIDAY + 5 * DAY


def context(symbol, moment):
    instrument = Instrument.objects.get(symbol=symbol)
    return known_context([instrument], moment)[instrument.pk]


@pytest.mark.usefixtures("with_context")
def test_taiwans_context_comes_with_its_sources(world):
    for symbol in (LISTED, OTC):
        world.pay_out(symbol, NEXT_WEEK, cash="2.5")
    world.at(FRIDAY, 6).sync()

    for symbol, source in ((LISTED, "twse"), (OTC, "tpex")):
        found, truth = context(symbol, taipei(FRIDAY, 7)), world.listings[symbol]
        assert found.flows.model_dump() == {
            **truth.flows[THURSDAY]._asdict(),
            "date": THURSDAY,
            "source": source,
        }
        assert found.revenue.thousands_twd == truth.sales.thousands_twd
        assert (found.ex_dividend.date, str(found.ex_dividend.amount)) == (NEXT_WEEK, "2.5")
        assert ("公告本公司董事會決議配息基準日", "", source) in [
            (each.title, each.url, each.source) for each in found.headlines
        ]


@pytest.mark.usefixtures("with_context")
def test_a_moved_date_replaces_the_old_one_from_when_it_was_known(world):
    world.listings[NYSE].earnings = [FRIDAY]
    world.pay_out(LISTED, NEXT_WEEK, cash="1")
    world.at(WEDNESDAY, 6).sync()
    world.listings[NYSE].earnings = [FRIDAY + 3 * DAY]
    world.pay_out(LISTED, NEXT_WEEK, cash="1.5")
    world.at(THURSDAY, 12).sync()

    moments = [taipei(WEDNESDAY, 5), taipei(THURSDAY, 7), taipei(THURSDAY, 20)]
    earnings = [context(NYSE, moment).earnings for moment in moments]
    assert [each and each.date for each in earnings] == [None, FRIDAY, FRIDAY + 3 * DAY]
    dividends = [context(LISTED, moment).ex_dividend for moment in moments]
    assert [each and each.amount for each in dividends] == [None, 1, Decimal("1.5")]


@pytest.mark.usefixtures("with_context")
def test_old_and_undated_news_is_not_offered_as_new(world):
    yesterday = Story("Birchfall wins an order", "https://news.example.com/1", taipei(WEDNESDAY, 9))
    world.listings[NYSE].stories = [
        Story("Fire at Birchfall", "https://news.example.com/2", taipei(dt.date(2022, 3, 1), 9)),
        Story("Birchfall to merge", "https://news.example.com/3", None),
        yesterday,
    ]
    world.sync()

    (headline,) = context(NYSE, taipei(THURSDAY, 20)).headlines
    assert (headline.title, headline.url, headline.published_at) == yesterday
    assert context(NYSE, taipei(NEXT_WEEK, 20)).headlines == ()


@pytest.mark.django_db
def test_one_story_is_told_once(django_assert_num_queries):
    instrument = make_instrument()
    for hour, title, url in [
        (1, "Lantern opens a plant in Tainan", "https://news.example.com/a"),
        (2, "Lantern Opens a Plant in Tainan.", "https://news.example.com/b"),
        (3, "Lantern names a new chair", "https://news.example.com/c"),
        (4, "Update: who leads Lantern now?", "https://news.example.com/c"),
    ]:
        NewsItem.objects.create(
            instrument=instrument, title=title, url=url, published_at=taipei(FRIDAY, hour)
        )
    with django_assert_num_queries(4):
        found = known_context([instrument], taipei(FRIDAY, 7))[instrument.pk]
    assert [each.url[-1] for each in found.headlines] == ["c", "b"]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("symbol", "title", "is_about"),
    [
        ("2603", "長榮運價看漲", True),
        ("2603", "長榮航客運創高", False),
        ("2603", "長榮航與長榮同步走揚", True),
        ("2603", "航運股(2603)法說", True),
        ("2603", "大盤下跌2603點", False),
        ("AAPL", "Apple's event is set", True),
        ("AAPL", "Apple Hospitality cuts its payout", False),
        ("AAPL", "An apple a day, and pineapples", False),
        ("AAPL", "Is AAPL a buy?", True),
        ("NVDA", "Nvidia beats estimates", True),
        ("BAC", "Bank of America raises its outlook", True),
        ("BAC", "Bank stocks slide", False),
        ("ON", "Stocks ON the move", False),
        ("ON", "On Wall Street, a quiet day", False),
        ("ON", "Chipmaker (NASDAQ:ON) reports", True),
    ],
)
def test_a_headline_is_kept_only_if_it_names_the_company(symbol, title, is_about):
    for code, name, name_zh in [
        ("2603", "EMC", "長榮"),
        ("2618", "EVAAIR", "長榮航"),
        ("AAPL", "Apple Inc.", ""),
        ("APLE", "Apple Hospitality REIT, Inc.", ""),
        ("NVDA", "NVIDIA Corporation", ""),
        ("BAC", "Bank of America Corporation", ""),
        ("ON", "ON Semiconductor Corporation", ""),
    ]:
        make_instrument(code, name=name, name_zh=name_zh)
    kept = about(Instrument.objects.get(symbol=symbol), [Story(title, "", taipei(FRIDAY, 1))])
    assert bool(kept) == is_about


@pytest.mark.parametrize(
    ("title", "link", "expected"),
    [
        ("R&amp;D &lt;b&gt;up&lt;/b&gt;", "https://example.com/a?b=1", ("R&D up", True)),
        (
            "<![CDATA[<script>x()</script>Two\nlines\u202e]]>",
            "javascript:x()",
            ("Two lines", False),
        ),
        ("P/E &lt; 10", 'https://example.com/"x', ("P/E < 10", False)),
        ("長" * 500, "", ("長" * 199 + "…", False)),
    ],
)
def test_a_headline_is_one_plain_line_with_a_web_link_or_none(title, link, expected):
    date = "<pubDate>Thu, 20 Aug 2026 01:00:00 +0000</pubDate>"
    item = f"<item><title>{title}</title><link>{link}</link>{date}</item>"
    (story,) = news.parse(f'<rss version="2.0"><channel>{item}</channel></rss>'.encode())
    assert (story.title, bool(story.url)) == expected
