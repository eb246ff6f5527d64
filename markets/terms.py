"""The words that every app shares."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Market(models.TextChoices):
    TW = "tw", _("Taiwan")
    US = "us", _("US")

    @property
    def currency(self) -> str:
        return "TWD" if self == Market.TW else "USD"

    @property
    def other(self) -> "Market":
        return Market.US if self == Market.TW else Market.TW


class Language(models.TextChoices):
    ZH_HANT = "zh-hant", "繁體中文"
    EN = "en", "English"


class Kind(models.TextChoices):
    STOCK = "stock", _("Stock")
    ADR = "adr", _("ADR")
    EQUITY_FUND = "equity_fund", _("Equity fund")
    BOND_FUND = "bond_fund", _("Bond fund")
    LEVERAGED_FUND = "leveraged_fund", _("Leveraged or inverse fund")
    OTHER_FUND = "other_fund", _("Commodity or other fund")
    INDEX = "index", _("Index")
    FX = "fx", _("Exchange rate")

    @property
    def is_fund(self) -> bool:
        return self.endswith("_fund")


class Structure(models.TextChoices):
    UP = "up", _("Uptrend")
    RANGE = "range", pgettext_lazy("structure", "Range")
    DOWN = "down", _("Downtrend")


class Action(models.TextChoices):
    BUY = "buy", pgettext_lazy("action", "Buy")
    HOLD = "hold", pgettext_lazy("action", "Hold")
    WAIT = "wait", pgettext_lazy("action", "Wait")
    SELL = "sell", pgettext_lazy("action", "Sell")


class Basis(models.TextChoices):
    """What a result rests on, strongest first. Only a card can be `no_data`."""

    FULL = "full", _("Every seat answered")
    PARTIAL = "partial", _("Some seats answered")
    SINGLE = "single", _("One model only")
    RULES_ONLY = "rules_only", _("Rules only")
    NO_DATA = "no_data", _("No data")


class Gap(models.TextChoices):
    """Why an instrument's data cannot carry a call."""

    NO_BARS = "no_bars", _("There are no prices for it yet.")
    LOADING = "loading", _("Its price history is still loading.")
    STALE = "stale", _("Its prices are old: the data is late, or trading is halted.")
    SHORT = "short", _("It has fewer than 50 sessions of prices.")
    DELISTED = "delisted", _("It is no longer listed.")
    UNEXPLAINED_MOVE = "unexplained_move", _("Its prices hold a move that nothing explains.")


class Gate(models.TextChoices):
    """A rule that turns a call into `wait`."""

    OVERBOUGHT = "overbought", _("No fresh buy while it is overbought.")
    FALLING_MARKET = "falling_market", _("No fresh buy in a falling market.")
    OVERSOLD = "oversold", _("No sell into an oversold low.")
    DIVIDEND_DROP = "dividend_drop", _("No sell: only a dividend makes the trend look down.")
    EX_DIVIDEND = "ex_dividend", _("It goes ex-dividend or splits today; levels predate that.")


class Volatility(models.TextChoices):
    LOW = "low", pgettext_lazy("volatility", "Low")
    MEDIUM = "medium", pgettext_lazy("volatility", "Medium")
    HIGH = "high", pgettext_lazy("volatility", "High")


class Regime(models.TextChoices):
    RISING = "rising", _("Rising market")
    NEUTRAL = "neutral", _("Neutral market")
    FALLING = "falling", _("Falling market")
