"""Who joins a war, and when it ends."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import product

from engine.rules.dice import Side
from games.relations.rules.matrix import LAST_FRIENDLY, WAR, Matrix, Pair, Suit, within_scale


class Stance(StrEnum):
    MEDIATE = "mediate"
    JOIN_A = "join_a"
    JOIN_B = "join_b"
    IGNORE = "ignore"


JOINS = {Stance.JOIN_A: Side.A, Stance.JOIN_B: Side.B}


@dataclass(frozen=True)
class Sides:
    """The first of each side began the war."""

    a: tuple[int, ...]
    b: tuple[int, ...]

    def of(self, side: Side) -> tuple[int, ...]:
        return self.a if side is Side.A else self.b

    def joined_by(self, joiners: dict[int, Side]) -> "Sides":
        a, b = ((*self.of(side), *(each for each in joiners if joiners[each] is side)) for side in Side)
        return Sides(a, b)

    @property
    def opposed(self) -> frozenset[Pair]:
        return _pairs_across(self.a, self.b)


@dataclass(frozen=True)
class Doubt:
    """Joining would set the country against a friend, or else both with and against `other`."""

    country: int
    side: Side
    other: int
    is_friend: bool


@dataclass(frozen=True)
class LineUp:
    joiners: dict[int, Side]
    doubts: list[Doubt]
    mediators: list[int]


@dataclass(frozen=True)
class Season:
    victories: int
    defeats: int
    card: Suit

    @property
    def result(self) -> int:
        return within_scale(WAR + self.victories - self.defeats + self.card.shift)


def stance(to_a: int, to_b: int) -> Stance:
    if to_a <= LAST_FRIENDLY:
        return Stance.MEDIATE if to_b <= LAST_FRIENDLY else Stance.JOIN_A
    return Stance.JOIN_B if to_b <= LAST_FRIENDLY else Stance.IGNORE


def peace_level(a: Season, b: Season) -> int:
    """Below 7 it is peace, which cannot be refused."""
    return min(a.result, b.result)


def opposed_in(wars: Iterable[Sides]) -> set[Pair]:
    return set[Pair]().union(*(war.opposed for war in wars))


def outbreaks(matrix: Matrix, wars: Iterable[Sides]) -> list[Sides]:
    fighting = opposed_in(wars)
    return [Sides((one,), (other,)) for one, other in matrix.at_war() if (one, other) not in fighting]


def line_ups(matrix: Matrix, wars: Sequence[Sides]) -> list[LineUp]:
    """Every outsider is tested against each war's first two enemies, all on the one matrix. Nothing cascades."""
    friends = matrix.friends()
    stances = [_stances(matrix, war, friends[war.a[0]] | friends[war.b[0]]) for war in wars]
    drawn_in = [{country: JOINS[how] for country, how in each.items() if how in JOINS} for each in stances]
    widest = [war.joined_by(joiners) for war, joiners in zip(wars, drawn_in, strict=True)]
    beside: defaultdict[int, set[int]] = defaultdict(set)
    against: defaultdict[int, set[int]] = defaultdict(set)
    for war, side in product(widest, Side):
        for country in war.of(side):
            beside[country].update(war.of(side))
            against[country].update(war.of(side.other))

    def doubt(war: Sides, country: int, side: Side) -> Doubt | None:
        for enemy in war.of(side.other):
            if enemy in friends[country]:
                return Doubt(country, side, enemy, True)
        torn = (beside[country] & set(war.of(side.other))) | (against[country] & set(war.of(side)))
        return Doubt(country, side, min(torn), False) if torn else None

    found = []
    for war, joiners, each in zip(widest, drawn_in, stances, strict=True):
        doubts = {country: why for country, side in joiners.items() if (why := doubt(war, country, side))}
        clear = {country: side for country, side in joiners.items() if country not in doubts}
        found.append(LineUp(clear, list(doubts.values()), [c for c, how in each.items() if how is Stance.MEDIATE]))
    return found


@lru_cache(maxsize=1024)
def _pairs_across(a: tuple[int, ...], b: tuple[int, ...]) -> frozenset[Pair]:
    return frozenset((one, other) if one < other else (other, one) for one, other in product(a, b))


def _stances(matrix: Matrix, war: Sides, concerned: set[int]) -> dict[int, Stance]:
    outsiders = sorted(concerned.difference(war.a, war.b))
    return {each: stance(matrix.level(each, war.a[0]), matrix.level(each, war.b[0])) for each in outsiders}
