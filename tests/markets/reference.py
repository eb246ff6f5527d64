"""The fact sheet's figures in exact fractions, sharing no code with the product."""

from datetime import timedelta
from fractions import Fraction
from statistics import mean


def wilder(values):
    average = mean(values[:14])
    for value in values[14:]:
        average = (average * 13 + float(value)) / 14
    return average


def figures(bars, splits=()):
    """`bars` are (date, high, low, close, volume) as traded, and `splits` (date, ratio)."""
    rows = []
    for day, high, low, close, volume in bars:
        ratio = Fraction(1)
        for date, value in splits:
            ratio *= Fraction(value) if day < date <= bars[-1][0] else 1
        prices = (Fraction(each) / ratio for each in (high, low, close))
        rows.append((day, *prices, Fraction(volume) * ratio))
    days, highs, lows, closes, volumes = zip(*rows, strict=True)
    close, ma20, ma50 = closes[-1], mean(closes[-20:]), mean(closes[-50:])
    later = range(1, len(rows))
    gain = wilder([max(closes[n] - closes[n - 1], 0) for n in later])
    loss = wilder([max(closes[n - 1] - closes[n], 0) for n in later])
    ranges = [
        max(highs[n] - lows[n], abs(highs[n] - closes[n - 1]), abs(lows[n] - closes[n - 1]))
        for n in later
    ]
    year = sum(day > days[-1] - timedelta(weeks=52) for day in days)
    return {
        "as_of": days[-1],
        "close": close,
        "change_1": close - closes[-2],
        "change_5": close - closes[-6],
        "change_1_pct": (close / closes[-2] - 1) * 100,
        "change_5_pct": (close / closes[-6] - 1) * 100,
        "ma20": ma20,
        "ma50": ma50,
        "ma20_distance_pct": (close / ma20 - 1) * 100,
        "ma50_distance_pct": (close / ma50 - 1) * 100,
        "rsi14": 100 - 100 / (1 + gain / loss),
        "atr14": wilder(ranges),
        "high_20": max(highs[-20:]),
        "low_20": min(lows[-20:]),
        "high_52w": max(highs[-year:]) if year < len(days) else None,
        "low_52w": min(lows[-year:]) if year < len(days) else None,
        "volume_ratio": volumes[-1] / mean(volumes[-21:-1]),
        "structure": "up" if close > ma20 > ma50 else "down" if close < ma20 < ma50 else "range",
    }


def assert_agrees(sheet, expected):
    for field, value in expected.items():
        found = getattr(sheet, field)
        if isinstance(value, Fraction | float):
            is_ratio = field.endswith(("_pct", "_ratio", "rsi14"))
            error = abs(float(found) - value)
            assert error < (0.00501 if is_ratio else 0.000051), (sheet.symbol, field)
        else:
            assert found == value, (sheet.symbol, field)
