"""Yahoo's headline feeds. Their text is someone else's, and nothing in it is trusted."""

import datetime as dt
import re
from calendar import timegm
from html import unescape
from io import BytesIO

import feedparser
import nh3

from markets.feeds import cells, yahoo
from markets.feeds.client import FeedClient
from markets.feeds.replies import Story
from markets.feeds.services import YAHOO_NEWS, YAHOO_TAIWAN
from markets.models import Instrument
from markets.terms import Market

_LINK = re.compile(r"https?://[\w.-]+(:\d+)?([/?][!#-&(-;=?-\[\]_a-z~]{0,700})?", re.ASCII)


def stories(client: FeedClient, instrument: Instrument) -> list[Story]:
    params = {"s": yahoo.spelling(instrument)}
    if instrument.market == Market.TW:
        return client.get(YAHOO_TAIWAN, "/rss", parse, params)
    params |= {"region": "US", "lang": "en-US"}
    return client.get(YAHOO_NEWS, "/rss/2.0/headline", parse, params)


def parse(body: bytes) -> list[Story]:
    """Return the items that have a date and a title. A link that is no web address is dropped."""
    # Given bare bytes, feedparser would first try them as the name of a file.
    feed = feedparser.parse(BytesIO(body))
    if not feed.get("version"):
        raise ValueError("not a feed")
    found = []
    for entry in feed.entries:
        title = cells.plain(unescape(nh3.clean(entry.get("title", ""), tags=set())))
        link = entry.get("link", "").strip()
        if title and (published := entry.get("published_parsed")):
            moment = dt.datetime.fromtimestamp(timegm(published), dt.UTC)
            url = link if len(link) <= 1000 and _LINK.fullmatch(link) else ""
            found.append(Story(title, url, moment))
    return found
