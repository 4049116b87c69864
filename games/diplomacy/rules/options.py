"""Every legal order, which is what the map offers a player."""

from collections.abc import Iterator

from games.diplomacy.rules.convoys import linked
from games.diplomacy.rules.legal import CARGO, movement_fault, reach
from games.diplomacy.rules.pieces import (
    BOMB,
    BUILD,
    CONVOY,
    DISBAND,
    FLEET,
    HOLD,
    LAUNCH,
    MISSILE,
    MOVE,
    SUPPORT,
    Kind,
    Order,
    Phase,
    Unit,
)
from games.diplomacy.rules.position import Position
from games.diplomacy.rules.winter import balance, building_sites, winter_fault


def legal_orders(position: Position, phase: Phase, power: str) -> list[Order]:
    if phase is Phase.ADJUSTMENT:
        return list(_winter_orders(position, power))
    if phase is Phase.RETREAT:
        return list(_retreat_orders(position, power))
    ranges = {at: sorted({*reach(position, unit), *overseas(position, unit)}) for at, unit in position.units.items()}
    return [
        order
        for unit in position.units_of(power)
        for order in _candidates(position, unit, ranges)
        if not movement_fault(position, unit, order)
    ]


def overseas(position: Position, unit: Unit) -> set[str]:
    """Where the fleets now at sea could carry a unit."""
    if unit.kind not in CARGO:
        return set()
    board = position.board
    fleets = linked(board, unit.at, position.fleets_at_sea)
    return {shore for fleet in fleets for shore in board.neighbours[fleet] if shore in board.by_land} - {unit.at}


def moves_of(position: Position, unit: Unit) -> Iterator[Order]:
    """The moves that need no convoy, each with its coast."""
    for space in sorted(reach(position, unit)):
        for coast in position.board.sailings[unit.at, unit.coast][space] if unit.kind is FLEET else [""]:
            yield Order(MOVE, unit.kind, unit.at, space, coast)


def _candidates(position: Position, unit: Unit, ranges: dict[str, list[str]]) -> Iterator[Order]:
    kind, at, near = unit.kind, unit.at, reach(position, unit)
    yield Order(HOLD, kind, at)
    yield from moves_of(position, unit)
    yield from (Order(MOVE, kind, at, shore, via_convoy=shore in near) for shore in sorted(overseas(position, unit)))
    for other in sorted(position.units.values(), key=lambda each: each.at):
        if other.at in near:
            yield Order(SUPPORT, kind, at, other=other.at, other_kind=other.kind)
        for space in ranges[other.at]:
            if space in near:
                yield Order(SUPPORT, kind, at, space, other=other.at, other_kind=other.kind)
            if at in position.fleets_at_sea and other.kind in CARGO:
                yield Order(CONVOY, kind, at, space, other=other.at, other_kind=other.kind)
    yield Order(BOMB, kind, at)
    yield from _launches(position, unit)


def _launches(position: Position, unit: Unit) -> list[Order]:
    targets = sorted(position.board.neighbours) if unit.kind is MISSILE else []
    return [Order(LAUNCH, unit.kind, unit.at, target) for target in targets]


def _retreat_orders(position: Position, power: str) -> Iterator[Order]:
    for unit, havens in position.dislodged_of(power):
        yield from (Order(MOVE, unit.kind, unit.at, *position.board.spots[haven]) for haven in havens)
        yield Order(DISBAND, unit.kind, unit.at)


def _winter_orders(position: Position, power: str) -> Iterator[Order]:
    units, due = position.units_of(power), balance(position, power)
    orders = [order for unit in units for order in _launches(position, unit)]
    if due < 0:
        orders += [Order(DISBAND, unit.kind, unit.at) for unit in units]
    if due + sum(unit.kind is MISSILE for unit in units) > 0:
        orders += [
            Order(BUILD, kind, site, coast=coast)
            for site in building_sites(position, power)
            for kind in Kind
            for coast in (position.board.coasts.get(site, ()) if kind is FLEET else [""])
        ]
    return (order for order in orders if not winter_fault(position, power, order))
