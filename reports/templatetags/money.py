from decimal import Decimal

from django import template

from markets.terms import Market
from reports.templatetags import figures

register = template.Library()


@register.filter
def money(value: Decimal, market: str) -> str:
    return figures.money(value, Market(market))


@register.filter
def signed_money(value: Decimal, market: str) -> str:
    return figures.money(value, Market(market), signed=True)
