"""One level for each pair of countries, and the cards that move it. A country is its place in the list."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, count, islice

from engine.rules.dice import D6, Roller

WAR = 7
LAST_FRIENDLY, LAST_NEUTRAL = 2, 4
LEVELS = ("strong allies", "good allies", "fair allies", "neutral", "neutral", "unfriendly", "provocative", "at war")
AVERAGE_DIE = (2, 3, 3, 4, 4, 5)
MOST_COUNTRIES = 100

Pair = tuple[int, int]


class Suit(StrEnum):
    SPADE = "spade"
    HEART = "heart"
    CLUB = "club"
    DIAMOND = "diamond"

    @property
    def shift(self) -> int:
        return SHIFTS.get(self, 0)

    @property
    def symbol(self) -> str:
        return SYMBOLS[self]


SHIFTS = {Suit.SPADE: 1, Suit.HEART: -1}
SYMBOLS = dict(zip(Suit, "♠♥♣♦", strict=True))
SUIT_OF = {symbol: suit for suit, symbol in SYMBOLS.items()} | {suit[0]: suit for suit in Suit}
# Puts the numbers 0 to `size` - 1 in a fair order, a different one for each attempt.
Shuffle = Callable[[int, int], Iterable[int]]


@dataclass(frozen=True)
class Matrix:
    """`figures` has a digit for each pair, in the order AB, AC, AD, BC, BD, CD."""

    size: int
    figures: str

    @property
    def pairs(self) -> Iterator[Pair]:
        return combinations(range(self.size), 2)

    def index(self, one: int, other: int) -> int:
        low, high = (one, other) if one < other else (other, one)
        return low * (2 * self.size - low - 1) // 2 + high - low - 1

    def level(self, one: int, other: int) -> int:
        return int(self.figures[self.index(one, other)])

    def with_levels(self, levels: Mapping[Pair, int]) -> "Matrix":
        figures = list(self.figures)
        for pair, level in levels.items():
            figures[self.index(*pair)] = str(level)
        return Matrix(self.size, "".join(figures))

    def friends(self) -> list[set[int]]:
        """Each country's allies."""
        found: list[set[int]] = [set() for _ in range(self.size)]
        for (one, other), figure in zip(self.pairs, self.figures, strict=True):
            if int(figure) <= LAST_FRIENDLY:
                found[one].add(other)
                found[other].add(one)
        return found

    def at_war(self) -> list[Pair]:
        war = str(WAR)
        return [pair for pair, figure in zip(self.pairs, self.figures, strict=True) if figure == war]


def opening_matrix(size: int, roller: Roller) -> Matrix:
    return Matrix(size, "".join(str(AVERAGE_DIE[roller(D6) - 1]) for _ in combinations(range(size), 2)))


def within_scale(level: int) -> int:
    return max(0, min(WAR, level))


def drift(level: int, card: Suit) -> int:
    """A pair at war draws no card: only a peace brings it down."""
    return level if level == WAR else within_scale(level + card.shift)


def cards_from(shuffle: Shuffle, *, independent: bool) -> Iterator[Suit]:
    """A pack of 52, and a fresh one when it runs out; or each card on its own."""
    suits = list(Suit)
    for attempt in count():
        pack = islice(shuffle(4, attempt), 1) if independent else shuffle(52, attempt)
        yield from (suits[card % 4] for card in pack)


def deal(matrix: Matrix, cards: Iterator[Suit]) -> tuple[Matrix, list[Suit | None]]:
    levels = [int(figure) for figure in matrix.figures]
    drawn = [None if level == WAR else next(cards) for level in levels]
    after = (drift(level, card) if card else level for level, card in zip(levels, drawn, strict=True))
    return Matrix(matrix.size, "".join(map(str, after))), drawn
