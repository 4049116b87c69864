"""The shape of a turn: its steps, their lengths and their locks."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Period:
    """A stretch of the clock with one deadline. Most steps are one period; a step with two locks is two."""

    step: int
    key: str
    name: str
    seconds: int
    lock: str = ""
    advice: str = ""


@dataclass(frozen=True)
class Timetable:
    periods: tuple[Period, ...]
    grace_seconds: int = 0
    warning_seconds: int = 60
    next_sheet_step: int | None = None

    @property
    def steps(self) -> int:
        return self.periods[-1].step

    @property
    def turn_seconds(self) -> int:
        return sum(period.seconds for period in self.periods)

    def index_of(self, key: str) -> int:
        for index, period in enumerate(self.periods):
            if period.key == key:
                return index
        raise LookupError(f"The timetable has no period {key!r}.")

    def index_of_lock(self, lock: str) -> int:
        for index, period in enumerate(self.periods):
            if period.lock == lock:
                return index
        raise LookupError(f"The timetable has no lock {lock!r}.")

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Timetable":
        return cls(**{**stored, "periods": tuple(Period(**period) for period in stored["periods"])})
