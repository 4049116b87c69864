"""What the checker knows of a value before any game is played."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from games.workbook.formulas.tree import Span
from games.workbook.formulas.working import FigureSource
from games.workbook.formulas.world import Sort, Thing


class Base(StrEnum):
    NUMBER = "a number"
    CONDITION = "a condition"
    TEXT = "text"
    THING = "a thing"
    SET = "a set"
    # Already complained of, so it fits anywhere.
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class SecretRead:
    """Something that a formula reads and that may be a secret.

    `keys` are of the track, the items, the group or the action. `owners` are those whose it might be, and `whose` is
    the name in scope that is sure to own it, such as "team".
    """

    source: FigureSource
    keys: frozenset[str]
    owners: frozenset[Thing] = frozenset()
    whose: str = ""
    text: str = ""
    span: Span = (0, 0)


@dataclass(frozen=True)
class Type:
    """`things` are those that it might be. `in_sight` marks an item that was chosen from those its chooser can see.

    `readings` went into a name that `let` made.
    """

    base: Base
    things: frozenset[Thing] = frozenset()
    whose: str = ""
    in_sight: bool = False
    choices: tuple[str, ...] = ()
    readings: tuple[SecretRead, ...] = ()

    @property
    def sorts(self) -> frozenset[Sort]:
        return _sorts_of(self.things)

    @property
    def is_number(self) -> bool:
        return self.base in (Base.NUMBER, Base.CONDITION, Base.UNKNOWN)


@lru_cache(maxsize=64)
def _sorts_of(things: frozenset[Thing]) -> frozenset[Sort]:
    return frozenset(thing.sort for thing in things)


NUMBER, CONDITION, TEXT, UNKNOWN = map(Type, (Base.NUMBER, Base.CONDITION, Base.TEXT, Base.UNKNOWN))
