"""Fact sheets as models read them. Nine seats pay for each character, so the notation is terse."""

import json
from collections import defaultdict
from decimal import Decimal

from django.template.loader import render_to_string

from council.rules import in_frame
from markets.facts import FactSheet, InstrumentContext, listed_name
from markets.terms import Action

HEADLINES = 2
HEADLINE_LENGTH = 140


def render_prompt(name: str, **context: object) -> str:
    return render_to_string(f"prompts/{name}.txt", context).strip()


def one_line(text: str) -> str:
    """Flatten someone else's text, so that it cannot pass for a line of the prompt."""
    return " ".join(text.split())


def describe(facts: FactSheet, language: str) -> str:
    """Return an instrument's block: its name, its whole fact sheet and its newest headlines."""
    return "\n".join(
        filter(None, [describe_prices(facts, language), _levels(facts), *_context(facts.context)])
    )


def describe_prices(facts: FactSheet, language: str) -> str:
    """Return the name, the price facts and the frame, without levels or news."""
    title = f"# {facts.symbol} {one_line(facts.name_in(language))}, {facts.kind}"
    figures = {
        f"close {facts.as_of:%m-%d}" if facts.as_of else "close": _plain(facts.close),
        "1d": f"{_signed(facts.change_1)} {_signed(facts.change_1_pct, '%')}",
        "dividend paid": _plain(facts.dividend_paid),
        "5d": f"{_signed(facts.change_5)} {_signed(facts.change_5_pct, '%')}",
        "MA20": f"{_plain(facts.ma20)} {_signed(facts.ma20_distance_pct, '%')}",
        "MA50": f"{_plain(facts.ma50)} {_signed(facts.ma50_distance_pct, '%')}",
        "RSI": _plain(facts.rsi14),
        "ATR": _plain(facts.atr14),
        "20d": _span(facts.low_20, facts.high_20),
        "52w": _span(facts.low_52w, facts.high_52w),
        "vol": _plain(facts.volume_ratio, "x"),
        "trend": facts.structure or "",
        "no": ",".join(action for action in Action if not in_frame(action, facts.structure)),
        **{f"gated {action}": gate for action, gate in facts.gates.items()},
    }
    known = (f"{name} {value}" for name, value in figures.items() if value.strip())
    return f"{title}\n{'|'.join(known)}"


def describe_market(facts: FactSheet, language: str) -> str:
    """Return what all instruments of an edition share, to be said once in a prompt."""
    market = facts.market_context
    moves = [
        f"{listed_name(move.name, move.name_zh, language)} {move.as_of:%m-%d} "
        f"{_signed(move.change_1_pct, '%')}"
        for move in market.moves
    ]
    regime = [f"market {market.regime}"] if market.regime else []
    session = f"before the open of {facts.edition_date}|prices in {facts.market.currency}"
    return "|".join([session, *regime, *moves])


def _levels(facts: FactSheet) -> str:
    actions_by_levels = defaultdict(list)
    for action, levels in facts.levels.items():
        if in_frame(action, facts.structure) and action not in facts.gates:
            prices = "/".join(map(_plain, (levels.entry, levels.target, levels.stop)))
            actions_by_levels[prices].append(action)
    return "|".join(f"{','.join(names)} {prices}" for prices, names in actions_by_levels.items())


def _context(context: InstrumentContext) -> list[str]:
    events = []
    if earnings := context.earnings:
        events.append(f"earnings {earnings.date:%m-%d}")
    if dividend := context.ex_dividend:
        events.append(f"ex-dividend {dividend.date:%m-%d} {_plain(dividend.amount)}".strip())
    if flows := context.flows:
        buyers = f"foreign {flows.foreign:+} trusts {flows.trusts:+} dealers {flows.dealers:+}"
        events.append(f"net shares {buyers}")
    if revenue := context.revenue:
        growth = _signed(revenue.year_on_year_pct, "% YoY")
        events.append(f"{revenue.month:%b} revenue {revenue.thousands_twd}k {growth}".strip())
    newest = sorted(context.headlines, key=lambda item: item.published_at, reverse=True)
    news = [
        f"{item.published_at:%m-%d} "
        + json.dumps(one_line(item.title)[:HEADLINE_LENGTH], ensure_ascii=False)
        for item in newest[:HEADLINES]
    ]
    return ["|".join(events), *news]


def _plain(value: Decimal | None, unit: str = "") -> str:
    return "" if value is None else f"{value.normalize():f}{unit}"


def _signed(value: Decimal | None, unit: str = "") -> str:
    return "" if value is None else f"{value.normalize():+f}{unit}"


def _span(low: Decimal | None, high: Decimal | None) -> str:
    return "" if low is None or high is None else f"{_plain(low)}-{_plain(high)}"
