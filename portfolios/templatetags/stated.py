from decimal import Decimal

from django import template

register = template.Library()


@register.filter
def stated(value: Decimal | None, places: int = 8) -> str:
    """Write a quantity or cost with thousands marks and no trailing zeros: 1,050.5."""
    return "–" if value is None else f"{round(value, places).normalize():,f}"
