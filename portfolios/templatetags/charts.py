"""A price chart as inline SVG. Text stays outside the drawing, so that it can stretch."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django import template

from markets.rounding import rounded

if TYPE_CHECKING:
    from markets.charts import Series

register = template.Library()

HEIGHT = 400


@register.inclusion_tag("partials/price_chart.html")
def price_chart(series: "Series | None", large: bool = False) -> dict[str, Any]:
    if not series or len(series.closes) < 2:
        return {}
    lines = {"ma50": series.ma50, "ma20": series.ma20, "close": series.closes}
    values = [value for line in lines.values() for value in line if value is not None]
    low, high = min(values), max(values)
    chart = {
        "view_box": f"0 0 {len(series.closes) - 1} {HEIGHT}",
        "lines": {name: points(line, low, high) for name, line in lines.items()},
    }
    if not large:
        return chart
    prices = [f"{rounded(p, 2 if low >= 1 else 4):,}" for p in (high, (high + low) / 2, low)]
    return chart | {"prices": prices, "dates": [series.dates[0], series.dates[-1]], "large": True}


def points(line: Sequence[float | None], low: float, high: float) -> str:
    """Return a polyline's points: one step a session, and `high` at the top."""
    middle, scale = (high + low) / 2, HEIGHT / (high - low or 1)
    return " ".join(
        f"{x},{round(HEIGHT / 2 - (value - middle) * scale)}"
        for x, value in enumerate(line)
        if value is not None
    )
