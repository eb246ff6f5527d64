"""Taiwan's register of securities: every stock and fund on both exchanges."""

import re
from html import unescape

from markets.feeds import cells
from markets.feeds.client import FeedClient
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import Security
from markets.feeds.services import ISIN

_MARKETS = {"TWSE": "1", "TPEX": "2"}
_STOCKS = ("股票", "普通股", "特別股", "存託憑證", "創新板", "TDR")
_FUNDS = ("ETF", "不動產投資信託")
# Warrants make the page tens of thousands of rows long, so no tree is built of it.
_ROW = re.compile(r"<tr\b.*?</tr>", re.IGNORECASE | re.DOTALL)
_CELL = re.compile(r"<td\b[^>]*>([^<]*)", re.IGNORECASE)


def securities(client: FeedClient, exchange: str) -> list[Security]:
    params = {"market": _MARKETS[exchange]}
    return client.get(ISIN, "/isin/class_main.jsp", lambda body: parse(body, exchange), params)


def parse(body: bytes, exchange: str) -> list[Security]:
    page = body.decode("cp950", errors="replace")
    if "class_nofind" in page:
        raise FeedError(Problem.NO_DATA)
    rows = (_CELL.findall(row[0]) for row in _ROW.finditer(page))
    columns = [name.strip() for name in next(rows, [])]
    code, name, kind, sector = map(
        columns.index, ("有價證券代號", "有價證券名稱", "有價證券別", "產業別")
    )
    if "</table>" not in page[-2000:].lower().rpartition("</tr>")[2]:
        raise FeedError(Problem.MALFORMED, "cut short")
    return [
        Security(
            symbol=row[code].strip(),
            exchange=exchange,
            name_zh=cells.plain(unescape(row[name])),
            is_fund=any(word in row[kind] for word in _FUNDS),
            sector=cells.plain(row[sector]),
        )
        for row in rows
        if "權證" not in row[kind] and any(word in row[kind] for word in _STOCKS + _FUNDS)
    ]
