from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One measurement. `target` is the most that it may be."""

    name: str
    value: float
    unit: str
    target: float | None = None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.value > self.target
