"""The one exact way to write a unit or an order, as stored and as `umpire resolve` takes it: `A par S A mar - bur`.

What players type is for `reader`.
"""

from collections.abc import Mapping, Sequence

from engine.rules.dice import RuleError
from games.diplomacy.rules.board import Board
from games.diplomacy.rules.pieces import (
    ARMY,
    BOMB,
    BUILD,
    CONVOY,
    DISBAND,
    HOLD,
    LAUNCH,
    MOVE,
    SUPPORT,
    WAIVE,
    Kind,
    Order,
    Unit,
)

KINDS = {kind.value: kind for kind in Kind}
AIDS = {"S": SUPPORT, "C": CONVOY}
ALONE = {"H": HOLD, "B": BOMB}
# The commonest orders skip the named tuple's own constructor, which is a third of the cost of reading one.
_new = tuple.__new__


def parse_unit(board: Board, power: str, text: str) -> Unit:
    """A unit, which must be somewhere that it can stand."""
    pieces = board.pieces[power]
    if unit := pieces.get(text) or pieces.get(" ".join(text.split())):
        return unit
    raise RuleError(f"“{text[:60]}” is not a unit that can stand on this map. Write one as “A par” or “F stp/sc”.")


def parse_order(board: Board, text: str) -> Order:
    return parse_orders(board, [text])[0]


def parse_orders(board: Board, texts: Sequence[str]) -> list[Order]:
    """Orders, legal or not. The commonest are looked up, and the next commonest built here without more ado."""
    plain, spots, orders = board.plain_orders, board.spots, []
    for text in texts:
        if (order := plain.get(text)) is not None:
            orders.append(order)
            continue
        words = text.split()
        try:
            if len(words) == 7 and words[5] == "-" and words[2] in AIDS:
                kind, at, aid, other_kind, other, _, to = words
                to, coast = spots[to]
                parts = AIDS[aid], KINDS[kind], spots[at][0], to, coast, spots[other][0], KINDS[other_kind], False
                orders.append(_new(Order, parts))
            else:
                orders.append(_other_order(spots, words, text))
        except KeyError as unknown:
            word = str(unknown.args[0])[:30]
            raise RuleError(f"In the order “{text[:60]}”, “{word}” is no place on this map or kind of unit.") from None
    return orders


def _other_order(spots: Mapping[str, tuple[str, str]], words: list[str], text: str) -> Order:
    match words:
        case [kind, at, "-", to, "via", "convoy"]:
            to, coast = spots[to]
            return _new(Order, (MOVE, KINDS[kind], spots[at][0], to, coast, "", ARMY, True))
        case [kind, at, "-", to]:
            return Order(MOVE, KINDS[kind], spots[at][0], *spots[to])
        case [kind, at, "S", other_kind, other]:
            return _new(Order, (SUPPORT, KINDS[kind], spots[at][0], "", "", spots[other][0], KINDS[other_kind], False))
        case [kind, at, "H" | "B" as verb]:
            return Order(ALONE[verb], KINDS[kind], spots[at][0])
        case [kind, at, "L", to]:
            return Order(LAUNCH, KINDS[kind], spots[at][0], spots[to][0])
        case ["Build", kind, at]:
            return Order(BUILD, KINDS[kind], spots[at][0], coast=spots[at][1])
        case ["Disband", kind, at]:
            return Order(DISBAND, KINDS[kind], spots[at][0])
        case ["Waive"]:
            return Order(WAIVE)
    raise RuleError(f"“{text[:60]}” is not an order. Write one as “A par - bur” or “A par S A mar - bur”.")
