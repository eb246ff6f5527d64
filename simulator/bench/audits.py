"""The audit's CPU time: on ordinary texts, on hostile ones, and with a whole market's names."""

import datetime as dt
import time
from collections.abc import Callable, Iterator
from functools import partial

from audits.companies import Company, Directory
from audits.reading.prose import MAX_LENGTH
from audits.review import MAX_DRAFT, Auditor
from audits.specimens import SHEET
from audits.values import ReportDraft, Role
from markets.facts import FactSheet
from markets.terms import Language, Market
from portfolios.models import MAX_HOLDINGS
from reports import links
from reports.composing import Composer
from simulator.bench.figures import Figure
from simulator.bench.readers import subscribe_to_all
from simulator.history import build_history
from simulator.market import populate
from simulator.market.companies import company

DATE = dt.date(2026, 8, 21)
LISTINGS = 15_000
TEXTS = {
    "reason in Chinese": (
        "燈籠工業收 105 元，高於月線 101.8 元與 50 日線，均線呈多頭排列。近 5 日上漲 3.5%，"
        "RSI 61 尚未過熱，量比 1.08。今早開盤後可續抱；若收盤跌破 99 元，再改為觀望。"
    ),
    "reason in English": (
        "Lantern Works closed at NT$105, 3.1% above its 20-day average of NT$101.8, and the trend "
        "is up. It has gained 3.5% in five sessions, while an RSI of 61 is not yet overbought. "
        "Holders can stay through this morning's open; a close below NT$99 would change the call."
    ),
    "thesis in Chinese": "收盤高於月線 3.1%，多頭排列，RSI 61 未過熱",
}
HOSTILE = (
    "1",
    "1,",
    "1% ",
    "MA20 ",
    "above the ",
    "高於月線1元",
    "一",
    "今日漲",
    "a.",
    "<b ",
    "*",
    "[",
    "買",
)


def measure() -> Iterator[Figure]:
    stocks = [company(market, position) for market in Market for position in range(500)]
    listings = [
        Company(f"{each.symbol}{lap}", f"{each.name} {lap}", f"{each.name_zh}{lap}")
        for lap in range(LISTINGS // len(stocks))
        for each in stocks
    ]
    yield Figure(f"directory of {LISTINGS:,} names", _cpu_ms(partial(Directory, listings), 1), "ms")

    auditor = Auditor(Directory(listings))
    review = partial(auditor.review_text, facts=FactSheet(**SHEET))
    for name, text in TEXTS.items():
        language = Language.EN if text.isascii() else Language.ZH_HANT
        job = partial(review, text, role=name.split()[0], language=language)
        if faults := job().faults:
            raise RuntimeError(f"The {name} should pass: {faults}")
        yield Figure(f"review of a {name}", _cpu_ms(job, 200), "ms")

    hostile = (
        unit * (size // len(unit)) for unit in HOSTILE for size in (MAX_LENGTH, MAX_DRAFT * 50)
    )
    jobs = (partial(review, text, role=Role.REASON, language=Language.ZH_HANT) for text in hostile)
    yield Figure(
        "slowest hostile text, up to 1 MB", max(_cpu_ms(job, 1) for job in jobs), "ms", 250
    )
    yield _largest_report(auditor)


def _largest_report(auditor: Auditor) -> Figure:
    market = populate(MAX_HOLDINGS, 0, DATE, 60)
    edition = build_history(market.instruments, end=DATE, sessions=1)[0]
    reader = subscribe_to_all(market.tw)
    mail = Composer(edition).preview(reader)
    draft = ReportDraft(
        html=mail.html,
        text=mail.text,
        subject=mail.subject,
        symbols=frozenset(each.symbol for each in market.tw),
        unsubscribe_url=links.unsubscribe_url(reader.pk),
    )
    name = f"review of a report of {len(mail.html.encode()) // 1000} KB"
    return Figure(name, _cpu_ms(partial(auditor.review_report, draft), 100), "ms", target=4)


def _cpu_ms(job: Callable[[], object], times: int) -> float:
    began = time.process_time()
    for _ in range(times):
        job()
    return (time.process_time() - began) / times * 1000
