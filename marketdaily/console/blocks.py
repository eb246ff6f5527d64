"""What a console page is made of. Every chart and table can be exported, under its slug."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from django.core.paginator import Page
from django.utils.functional import Promise

# console.css gives each tone its colour, for a light and a dark page.
Tone = str
Text = str | Promise


@dataclass(frozen=True)
class Cell:
    """Plain text. `detail` is a second, smaller line."""

    text: Text
    link: str = ""
    tone: Tone = ""
    detail: Text = ""

    @staticmethod
    def of(value: object) -> "Cell":
        if isinstance(value, Cell):
            return value
        return Cell("–" if value is None or value == "" else str(value))

    def __str__(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else str(self.text)


@dataclass(frozen=True)
class Stat:
    label: Text
    value: Cell


@dataclass(frozen=True)
class Stats:
    template: ClassVar[str] = "admin/console/blocks/stats.html"
    stats: Sequence[Stat]
    compact: bool = False


@dataclass(frozen=True)
class Table:
    template: ClassVar[str] = "admin/console/blocks/table.html"
    slug: str
    title: Text
    columns: Sequence[Text]
    rows: Sequence[Sequence[object]]
    note: Text = ""
    empty: Text = ""
    half: bool = False
    # The page shows this many rows, and the export all of them.
    limit: int = 50
    # Set where `rows` is one page of a longer table.
    page: "Page[Any] | None" = None

    @property
    def shown(self) -> list[list[Cell]]:
        return [[Cell.of(value) for value in row] for row in self.rows[: self.limit]]

    def export(self) -> Iterator[Sequence[object]]:
        yield self.columns
        yield from self.rows


@dataclass(frozen=True)
class Series:
    label: Text
    values: Sequence[float | None]
    tone: Tone
    # `guide` is dashed, `marks` are points that no line joins, and two of `band` shade a gap.
    style: Literal["solid", "guide", "marks", "band"] = "solid"


@dataclass(frozen=True)
class Chart:
    template: ClassVar[str] = "admin/console/blocks/chart.html"
    slug: str
    title: Text
    kind: Literal["line", "bars", "stack"]
    x_title: Text
    labels: Sequence[str]
    series: Sequence[Series]
    unit: str = ""
    # Keys `min` and `max` fix the ends of the vertical axis.
    bounds: dict[str, float] = field(default_factory=dict)
    note: Text = ""
    empty: Text = ""
    half: bool = True

    @property
    def drawn(self) -> list[Series]:
        return [each for each in self.series if any(value is not None for value in each.values)]

    @property
    def has_data(self) -> bool:
        return any(each.style != "guide" for each in self.drawn)

    @property
    def spec(self) -> dict[str, Any]:
        """Return what console.js draws."""
        series = [vars(each) for each in self.drawn]
        keys = ["kind", "x_title", "labels", "unit", "bounds"]
        return {key: getattr(self, key) for key in keys} | {"series": series}

    def export(self) -> Iterator[Sequence[object]]:
        yield [self.x_title, *(each.label for each in self.drawn)]
        yield from zip(self.labels, *(each.values for each in self.drawn), strict=True)


@dataclass(frozen=True)
class Partial:
    """A block with markup of its own."""

    template: str
    data: dict[str, Any]


Block = Stats | Table | Chart | Partial
