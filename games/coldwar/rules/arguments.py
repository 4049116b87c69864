"""An argument: a tactic, up to three reasons, and one die."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.rules.dice import D6, Die, Modifier, Roller, Threshold, bonus_of, itemise

D3 = Die("d3", range(1, 4))
MOST_REASONS = 3
USUAL_TARGET = 7


class Track(StrEnum):
    FORCE = "force"
    TENSION = "tension"


class Tactic(StrEnum):
    EXPAND = "expand"
    BUILD = "build"
    INCREASE = "increase"
    DISMANTLE = "dismantle"
    DISARM = "disarm"
    LIMIT = "limit"
    PROVOKE = "provoke"
    BAIT = "bait"
    STRAIN = "strain"
    PACIFY = "pacify"
    NEGOTIATE = "negotiate"
    WARM = "warm"


class Strength(StrEnum):
    STRONG = "strong"
    NORMAL = "normal"
    WEAK = "weak"


class Counter(StrEnum):
    NONE = "none"
    YES_AND = "yes_and"
    YES_BUT = "yes_but"
    NO_ACTUALLY = "no_actually"

    @property
    def label(self) -> str:
        return self.replace("_", ", ").capitalize()


STRENGTHS = {Strength.STRONG: 1, Strength.NORMAL: 0, Strength.WEAK: -1}
COUNTERS = {Counter.NONE: 0, Counter.YES_AND: 1, Counter.YES_BUT: 0, Counter.NO_ACTUALLY: -1}


@dataclass(frozen=True)
class Move:
    """What a tactic costs and does. `dice` is signed; with `sides` of 1 it is a fixed amount."""

    modifier: int
    track: Track
    dice: int
    sides: int

    @property
    def raises(self) -> bool:
        return self.dice > 0

    @property
    def size(self) -> str:
        count = abs(self.dice)
        return str(count) if self.sides == 1 else f"{count if count > 1 else ''}d{self.sides}"

    @property
    def amount(self) -> str:
        return f"{'+' if self.raises else '−'}{self.size}"

    def roll(self, roller: Roller) -> int:
        die = Die(f"d{self.sides}", range(1, self.sides + 1))
        amount = sum(roller(die) if self.sides > 1 else 1 for _ in range(abs(self.dice)))
        return amount if self.raises else -amount


TACTICS: Mapping[Tactic, Move] = {
    Tactic.EXPAND: Move(-2, Track.FORCE, 1, 6),
    Tactic.BUILD: Move(-1, Track.FORCE, 1, 3),
    Tactic.INCREASE: Move(0, Track.FORCE, 1, 1),
    Tactic.DISMANTLE: Move(-2, Track.FORCE, -1, 6),
    Tactic.DISARM: Move(-1, Track.FORCE, -1, 3),
    Tactic.LIMIT: Move(0, Track.FORCE, -1, 1),
    Tactic.PROVOKE: Move(-2, Track.TENSION, 1, 6),
    Tactic.BAIT: Move(-1, Track.TENSION, 1, 3),
    Tactic.STRAIN: Move(0, Track.TENSION, 1, 1),
    Tactic.PACIFY: Move(-2, Track.TENSION, -2, 6),
    Tactic.NEGOTIATE: Move(-1, Track.TENSION, -1, 3),
    Tactic.WARM: Move(0, Track.TENSION, -1, 1),
}


@dataclass(frozen=True)
class ArgumentOdds:
    """The die must not exceed the total. A shorter game lowers `target`, which allows that much more."""

    modifiers: tuple[Modifier, ...]
    target: int = USUAL_TARGET

    @property
    def total(self) -> int:
        return bonus_of(self.modifiers)

    @property
    def working(self) -> tuple[Modifier, ...]:
        """All that adds up to the most that the die may show."""
        allowance = USUAL_TARGET - self.target
        return itemise(*self.modifiers, Modifier("Short game" if allowance > 0 else "Long game", allowance))

    @property
    def test(self) -> Threshold:
        return Threshold(D6, bonus_of(self.working), roll_under=True)


def case_for(
    tactic: Tactic,
    move: Move,
    *,
    reasons: int,
    strength: Strength,
    counter: Counter,
    events: Iterable[Modifier],
    target: int = USUAL_TARGET,
) -> ArgumentOdds:
    modifiers = itemise(
        Modifier("Reasons", min(reasons, MOST_REASONS)),
        Modifier(tactic.title(), move.modifier),
        Modifier(strength.title(), STRENGTHS[strength]),
        Modifier(counter.label, COUNTERS[counter]),
        *events,
    )
    return ArgumentOdds(modifiers, target)


def cancelled(denials: Sequence[int | None]) -> set[int]:
    """`denials[n]` is the earlier argument that the nth successfully denied. One that is cancelled denies nothing."""
    struck: set[int] = set()
    for speaker, denied in reversed(list(enumerate(denials))):
        if denied is not None and speaker not in struck:
            struck.add(denied)
    return struck
