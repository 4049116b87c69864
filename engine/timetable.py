"""The shape of a turn: its steps, their lengths and their locks. Some periods may belong to certain turns only."""

import re
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

LAST_POSSIBLE_TURN = 999
# The last turn of a game that goes on until Control ends it.
ENDLESS = 9999
LONGEST_PERIOD = 366 * 24 * 60 * 60

# A cell that is formatted as a number may be saved as 3.0 or 3.00.
_SPAN = re.compile(r"([0-9]{1,3})(?:\.00?|\s*(-|–|—|to|\+)\s*([0-9]{1,3})?)?", re.IGNORECASE)


def span_of(text: str, open_end: int = ENDLESS) -> tuple[int, int] | None:
    """The first and last turn of "3", "2 to 8" or "4+", as written: the caller judges their range and order."""
    if (found := _SPAN.fullmatch(text)) is None:
        return None
    first = int(found[1])
    return first, int(found[3] or open_end) if found[2] else first


@lru_cache(maxsize=1024)
def _spans(text: str) -> tuple[tuple[int, int], ...]:
    """Reads "1, 3 to 5; 8+". Raises ValueError, with a sentence for whoever wrote it."""
    spans = []
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        if (span := span_of(part)) is None:
            raise ValueError(f'“{part[:40]}” names no turns. Write 1, or 2-8, or 2- for "from turn 2 on".')
        first, last = span
        if not 1 <= first <= last:
            raise ValueError(f"“{part}” names no turns. They are counted from 1, and the earlier comes first.")
        spans.append((first, last))
    return tuple(spans)


def _written(spans: tuple[tuple[int, int], ...]) -> str:
    return ", ".join(str(a) if a == b else f"{a}-{'' if b == ENDLESS else b}" for a, b in spans)


@dataclass(frozen=True)
class Period:
    """A stretch of the clock with one deadline. Most steps are one period; a step with two locks is two.

    With `turns`, such as "1" or "2-8", it is in those turns only. Periods that share no turn may share a key.
    """

    step: int
    key: str
    name: str
    seconds: int
    lock: str = ""
    advice: str = ""
    turns: str = ""

    def is_in(self, turn: int) -> bool:
        return not self.turns or any(first <= turn <= last for first, last in _spans(self.turns))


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

    @cached_property
    def changes_at(self) -> tuple[int, ...]:
        """The turns that may differ from the one before. There are none if every turn is alike."""
        edges = (edge for period in self.periods for first, last in _spans(period.turns) for edge in (first, last + 1))
        return tuple(sorted({edge for edge in edges if edge < ENDLESS}))

    def of_turn(self, turn: int) -> "Timetable":
        """One turn's periods, with its steps counted from 1. A turn that has none repeats the last that had some."""
        if not self.changes_at:
            return self
        return next((own for first, own in reversed(self._shapes.items()) if first <= turn), self)

    @cached_property
    def _shapes(self) -> "dict[int, Timetable]":
        shapes = {}
        for turn in (1, *self.changes_at):
            own = [period for period in self.periods if period.is_in(turn)]
            numbers = {step: number for number, step in enumerate(dict.fromkeys(each.step for each in own), start=1)}
            opens = next(
                (number for step, number in numbers.items() if step >= (self.next_sheet_step or ENDLESS)), None
            )
            if periods := tuple(replace(period, step=numbers[period.step], turns="") for period in own):
                shapes[turn] = replace(self, periods=periods, next_sheet_step=opens)
        return shapes

    def clashes(self) -> list[tuple[int, str]]:
        """Each mistake in the periods' turns, with the index of the period at fault."""
        found: dict[int, str] = {}
        if self.periods and not any(period.is_in(1) for period in self.periods):
            found[0] = "Nothing is in turn 1. Leave the turns of at least one row empty, or begin them at 1."
        for turn in (1, *self.changes_at):
            seen: set[str] = set()
            for index, period in enumerate(self.periods):
                if period.is_in(turn):
                    if period.key in seen:
                        found.setdefault(index, f"“{period.key}” is in turn {turn} twice. Give each row its own turns.")
                    seen.add(period.key)
        return sorted(found.items())

    def running_on_after(self, last_turn: int) -> "Timetable":
        """Whatever is in several turns up to the last is also in any that Control adds."""

        def opened(period: Period) -> Period:
            spans = tuple((a, ENDLESS if a < b == last_turn else b) for a, b in _spans(period.turns))
            return replace(period, turns=_written(spans))

        longer = replace(self, periods=tuple(map(opened, self.periods)))
        return self if longer.clashes() else longer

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
