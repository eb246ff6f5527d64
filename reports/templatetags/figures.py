"""Figures and dates as readers see them. A move carries a sign and an arrow, not only a colour."""

import datetime as dt
from decimal import ROUND_HALF_UP, Decimal

from django import template
from django.utils.dateformat import format as format_date
from django.utils.translation import pgettext

from markets.terms import Market

register = template.Library()

SIGNS = {Market.TW: "NT$", Market.US: "US$"}


def rounded(value: Decimal, places: int) -> Decimal:
    # Adding zero turns a negative zero into a plain one.
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) + 0


@register.filter
def number(value: Decimal | int, places: int = 2) -> str:
    """Write at most this many decimals, and no trailing zero."""
    return f"{rounded(Decimal(value), places).normalize():,f}"


@register.filter
def price(value: Decimal, market: str) -> str:
    if abs(value) < 1 and value != rounded(value, 2):
        return number(value, 4)
    return f"{rounded(value, 2):,f}" if market == Market.US else number(value)


def money(value: Decimal, market: Market, *, signed: bool = False) -> str:
    amount = rounded(value, 0 if market == Market.TW else 2)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{SIGNS[market]}{abs(amount):,f}"


@register.filter
def signed_pct(value: Decimal) -> str:
    percent = rounded(value, 2)
    return f"{percent:+,f}%" if percent else "0.00%"


@register.filter
def direction(value: Decimal | None) -> str:
    """Return the CSS class of a move."""
    shown = rounded(value or Decimal(0), 2)
    return "up" if shown > 0 else "down" if shown < 0 else ""


@register.filter
def move(value: Decimal) -> str:
    return {"up": "▲ ", "down": "▼ ", "": ""}[direction(value)] + signed_pct(value)


@register.filter
def as_percent(fraction: Decimal) -> Decimal:
    return fraction * 100


@register.filter
def chance(fraction: Decimal) -> str:
    return f"{rounded(as_percent(fraction), 0)}%"


@register.filter(expects_localtime=True)
def day(date: dt.date) -> str:
    return format_date(date, pgettext("date format", "j M"))


@register.filter(expects_localtime=True)
def weekday(date: dt.date) -> str:
    return format_date(date, pgettext("date format", "D j M"))


@register.filter(expects_localtime=True)
def full_date(date: dt.date) -> str:
    return format_date(date, pgettext("date format", "D j M Y"))
