"""Whether a movement order is possible, judged on the position alone. A fault is a phrase that says why not."""

from collections.abc import Callable, Collection

from games.diplomacy.rules.board import Board, Range
from games.diplomacy.rules.convoys import has_chain, is_link
from games.diplomacy.rules.pieces import (
    ARMY,
    BOMB,
    CONVOY,
    FLEET,
    HOLD,
    LAUNCH,
    MISSILE,
    MOVE,
    SUPPORT,
    WING,
    Order,
    Unit,
    Verb,
)
from games.diplomacy.rules.position import Position

CARGO = (ARMY, MISSILE)


def reach(position: Position, unit: Unit) -> Collection[str]:
    """The spaces that a unit could enter unaided, which are also those that it can support into."""
    board, kind = position.board, unit.kind
    if kind is FLEET:
        return board.sailings[unit.at, unit.coast]
    if kind is not WING:
        return board.by_land[unit.at]
    if unit.at in board.by_air:
        friendly = (below for below in board.below[unit.at] if position.owners.get(below) == unit.power)
        return board.by_air[unit.at].union(friendly)
    above = board.places[unit.at].airspace
    return (above,) if above else ()


def movement_fault(position: Position, unit: Unit, order: Order) -> str:
    return FAULTS[order.verb](position, unit, order)


def launch_fault(board: Board, unit: Unit, target: str) -> str:
    if unit.kind is not MISSILE:
        return "only a missile can be launched"
    if target not in board.neighbours:
        return f"{board.name(target)} cannot be a target: only land and sea that units can enter"
    return "" if _is_in_range(board, unit.at, target) else f"{board.name(target)} is out of range"


def _is_in_range(board: Board, battery: str, target: str) -> bool:
    limit = board.missile_range
    if isinstance(limit, int):
        return board.distances(frozenset([battery])).get(target, limit + 1) <= limit
    if limit is Range.UNLIMITED:
        return True
    here, there = board.places[battery].airspace, board.places[target].airspace
    return bool(here) and (here == there or (limit is Range.BORDERING_AIRSPACE and there in board.by_air[here]))


def move_fault(position: Position, unit: Unit, order: Order) -> str:
    board, to = position.board, order.to
    at, kind = unit.at, unit.kind
    if kind is not FLEET:
        if to in reach(position, unit):
            return ""
    elif coasts := board.sailings[at, unit.coast].get(to):
        if order.coast:
            return "" if order.coast in coasts else f"it cannot reach {board.name(to, order.coast)}"
        return "" if len(coasts) == 1 else f"it must say which coast of {board.name(to)}"
    if to == at:
        return "it is there already"
    if kind in CARGO and to in board.by_land:
        if has_chain(board, at, to, position.fleets_at_sea):
            return ""
        return f"{board.name(to)} is not next to it, and no chain of fleets leads there"
    return _out_of_reach(position, unit, to)


def _support_fault(position: Position, unit: Unit, order: Order) -> str:
    at, other = unit.at, order.other
    if other == at:
        return "a unit cannot support itself"
    if other not in position.units:
        return f"there is no unit in {position.board.name(other)}"
    space = order.to or other
    if space == at:
        return "a unit cannot support a move into its own space"
    return "" if space in reach(position, unit) else _out_of_reach(position, unit, space)


def _convoy_fault(position: Position, unit: Unit, order: Order) -> str:
    board, fleets = position.board, position.fleets_at_sea
    at, start, to = unit.at, order.other, order.to
    if at not in fleets:
        return "only a fleet at sea can convoy"
    cargo = position.units.get(start)
    if cargo is None or cargo.kind not in CARGO:
        return f"there is no {'army or missile' if board.is_modern else 'army'} in {board.name(start)}"
    if to != start and to in board.by_land and is_link(board, at, start, to, fleets):
        return ""
    return f"it is in no chain of fleets from {board.name(cargo.at)} to {board.name(order.to)}"


def _out_of_reach(position: Position, unit: Unit, space: str) -> str:
    board = position.board
    name = board.name(space)
    if space not in board.neighbours and space not in board.by_air:
        return f"{name} is impassable"
    if unit.kind is WING:
        if unit.at not in board.by_air:
            return "a wing on the ground reaches only the airspace above it"
        if space in board.below[unit.at]:
            return f"{name} is not friendly territory"
        return f"{name} is neither below it nor a bordering airspace"
    if space in board.by_air:
        return "only a wing reaches an airspace"
    if unit.kind is not FLEET and space in board.seas:
        return f"only a fleet reaches {name}"
    if unit.kind is FLEET and space in board.neighbours[unit.at]:
        return f"no coast leads from {board.name(unit.at, unit.coast)} to {name}"
    return f"{name} is not next to it"


FAULTS: dict[Verb, Callable[[Position, Unit, Order], str]] = {
    **dict.fromkeys(Verb, lambda position, unit, order: "units are built and disbanded in winter"),
    HOLD: lambda position, unit, order: "",
    MOVE: move_fault,
    SUPPORT: _support_fault,
    CONVOY: _convoy_fault,
    LAUNCH: lambda position, unit, order: launch_fault(position.board, unit, order.to),
    BOMB: lambda position, unit, order: "" if unit.at in position.board.by_air else "only a wing in the air can bomb",
}
