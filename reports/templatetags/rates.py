"""The fractions of a track record, in percent."""

from django import template

register = template.Library()


@register.filter
def percent(fraction: float, places: int = 0) -> str:
    return f"{fraction:z.{places}%}"


@register.filter
def signed_percent(fraction: float, places: int = 1) -> str:
    return f"{fraction:+z.{places}%}"


@register.filter
def points(fraction: float, sign: str = "") -> str:
    """Write a difference between two rates. `sign` is "+" to show it on a gain too."""
    return f"{fraction * 100:{sign}z.1f}"
