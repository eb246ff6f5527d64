from decimal import Decimal

from django import template

from markets.terms import Market
from reports.templatetags.figures import money

register = template.Library()


@register.filter
def amount(value: Decimal, market: str) -> str:
    return money(value, Market(market))


@register.filter
def signed_amount(value: Decimal, market: str) -> str:
    return money(value, Market(market), signed=True)
