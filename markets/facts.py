"""The fact sheet: every figure that a model is given or a reader sees.

Fields ending in `_pct` are in percent. A fact that the stored history cannot support is None.
"""

import datetime as dt
from decimal import Decimal

from pydantic import BaseModel, ConfigDict

from markets.terms import Action, Gap, Gate, Kind, Language, Market, Regime, Structure, Volatility


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Levels(Frozen):
    """On the exchange's tick: stop < entry < target, and the reverse for `sell`."""

    entry: Decimal
    target: Decimal
    stop: Decimal


class Headline(Frozen):
    """Someone else's text: escape it in a page, and quote it as data in a prompt."""

    title: str
    url: str
    source: str
    published_at: dt.datetime


class DatedEvent(Frozen):
    date: dt.date
    source: str
    amount: Decimal | None = None


class Flows(Frozen):
    """Net shares bought by Taiwan's institutional investors in one session."""

    date: dt.date
    foreign: int
    trusts: int
    dealers: int
    total: int
    source: str


class Revenue(Frozen):
    month: dt.date
    thousands_twd: int
    year_on_year_pct: Decimal | None
    source: str


class InstrumentContext(Frozen):
    headlines: tuple[Headline, ...] = ()
    earnings: DatedEvent | None = None
    ex_dividend: DatedEvent | None = None
    flows: Flows | None = None
    revenue: Revenue | None = None


class IndexMove(Frozen):
    symbol: str
    name: str
    name_zh: str
    as_of: dt.date
    close: Decimal
    change_1_pct: Decimal
    change_5_pct: Decimal | None
    source: str


class MarketContext(Frozen):
    """Indices and USD/TWD as known at an edition, and the regime that they imply."""

    moves: tuple[IndexMove, ...] = ()
    regime: Regime | None = None


class FactSheet(Frozen):
    symbol: str
    market: Market
    name: str
    name_zh: str
    kind: Kind

    edition_date: dt.date
    trades_on_edition_date: bool = True
    gap: Gap | None = None
    as_of: dt.date | None = None
    source: str = ""

    close: Decimal | None = None
    previous_close: Decimal | None = None
    change_1: Decimal | None = None
    change_1_pct: Decimal | None = None
    change_5: Decimal | None = None
    change_5_pct: Decimal | None = None
    # The cash dividend that went ex on `as_of`, and so is part of `change_1`.
    dividend_paid: Decimal | None = None
    # All the cash that went ex within `change_5`.
    dividends_paid_5: Decimal | None = None

    ma20: Decimal | None = None
    ma50: Decimal | None = None
    ma20_distance_pct: Decimal | None = None
    ma50_distance_pct: Decimal | None = None
    rsi14: Decimal | None = None
    atr14: Decimal | None = None
    high_20: Decimal | None = None
    low_20: Decimal | None = None
    high_52w: Decimal | None = None
    low_52w: Decimal | None = None
    volume_ratio: Decimal | None = None

    structure: Structure | None = None
    volatility: Volatility | None = None
    levels: dict[Action, Levels] = {}
    # The gate that turns each of these actions into `wait`.
    gates: dict[Action, Gate] = {}
    rule_action: Action | None = None

    context: InstrumentContext = InstrumentContext()
    market_context: MarketContext = MarketContext()

    @property
    def can_carry_call(self) -> bool:
        return self.gap is None and self.trades_on_edition_date

    @property
    def earnings_soon(self) -> bool:
        """Whether earnings fall within the week that a call is about."""
        earnings = self.context.earnings
        return earnings is not None and 0 <= (earnings.date - self.edition_date).days <= 7

    def name_in(self, language: str) -> str:
        return listed_name(self.name, self.name_zh, language)


def listed_name(name: str, name_zh: str, language: str) -> str:
    """Return the name in this language, or the other one where the listing has only that."""
    return (name_zh or name) if language == Language.ZH_HANT else (name or name_zh)
