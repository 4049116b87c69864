"""A spring or fall movement: launches first, then campaigns, then moves, supports and convoys together."""

from dataclasses import dataclass

from games.diplomacy.rules.board import Board
from games.diplomacy.rules.contest import NOTHING, Actor, MoveContest, cast_of
from games.diplomacy.rules.convoys import has_chain
from games.diplomacy.rules.legal import FAULTS, move_fault, reach
from games.diplomacy.rules.pieces import BOMB, CONVOY, FLEET, HOLD, LAUNCH, MOVE, SUPPORT, WING, Order, Unit, Verb, spot
from games.diplomacy.rules.position import Dislodged, Orders, Position

Deeds = list[tuple[Actor, Order]]


@dataclass(slots=True)
class Movement:
    """A phase adjudicated, with the working that `explain` puts into words. `cast` includes the units blown up."""

    before: Position
    after: Position
    orders: Orders
    cast: dict[str, Actor]
    launches: Deeds
    contest: MoveContest


def move(position: Position, orders: Orders) -> Movement:
    board, cast = position.board, cast_of(position.units)
    moves, deeds = _possible(position, cast, orders)
    actors, destroyed = cast, position.destroyed
    if launches := deeds[LAUNCH]:
        targets = {order.to for _, order in launches}
        gone = targets | {actor.at for actor, _ in launches}
        destroyed |= board.centres & targets
        actors = {at: actor for at, actor in cast.items() if at not in gone}
        moves = [actor for actor in moves if actor.at not in gone]
        deeds = {verb: [deed for deed in listed if deed[0].at not in gone] for verb, listed in deeds.items()}
    _embark(board, actors, deeds[CONVOY])
    contest = MoveContest(board, actors, moves, _campaigns(position, deeds[BOMB], moves) if deeds[BOMB] else {})
    contest.decide(_lend_support(position, actors, deeds[SUPPORT]))
    units, dislodged = _aftermath(position, contest)
    after = Position(board, units, position.owners, destroyed, dislodged)
    return Movement(position, after, orders, cast, launches, contest)


def _possible(position: Position, cast: dict[str, Actor], orders: Orders) -> tuple[list[Actor], dict[Verb, Deeds]]:
    """The units that set out to move, and the other orders that can be carried out. A unit's last order counts."""
    moves = []
    deeds: dict[Verb, Deeds] = {HOLD: [], SUPPORT: [], CONVOY: [], BOMB: [], LAUNCH: []}
    by_land, by_sea = position.board.by_land, position.board.by_sea
    for power, listed in orders.items():
        for order in reversed(listed):
            actor = cast.get(order.at)
            if actor is None or actor.power != power or actor.order is not None:
                continue
            actor.order, verb = order, order.verb
            if verb is not MOVE:
                actor.fault = FAULTS[verb](position, actor.unit, order)
                if not actor.fault:
                    deeds[verb].append((actor, order))
                continue
            # Most moves are a plain step next door, which needs no more thought.
            to = order.to
            if actor.kind is FLEET:
                is_plain = to in by_sea.get(actor.at, ()) and not order.coast
            elif actor.kind is WING:
                is_plain = False
            else:
                is_plain = actor.carried = to in by_land[actor.at]
            if not is_plain:
                actor.fault = move_fault(position, actor.unit, order)
            if not actor.fault:
                actor.to, actor.moved = to, None
                moves.append(actor)
    return moves, deeds


def _embark(board: Board, actors: dict[str, Actor], convoys: Deeds) -> None:
    """Settle which moves go by sea."""
    cargoes: dict[Actor, set[str]] = {}
    for fleet, order in convoys:
        if (cargo := actors.get(order.other)) and cargo.to == order.to:
            cargoes.setdefault(cargo, set()).add(fleet.at)
            cargo.convoys += (fleet,)
    for cargo, seas in cargoes.items():
        is_meant = not cargo.carried or _prefers_the_sea(cargo)
        if is_meant and has_chain(board, cargo.at, cargo.to, seas):
            cargo.carried = None
        else:
            cargo.convoys = ()


def _prefers_the_sea(cargo: Actor) -> bool:
    """An army that could go by land does, unless its order or a fleet of its own power says otherwise."""
    is_asked = cargo.order is not None and cargo.order.via_convoy
    return is_asked or any(fleet.power == cargo.power for fleet in cargo.convoys)


def _campaigns(position: Position, bombers: Deeds, moves: list[Actor]) -> dict[str, str]:
    """A foreign wing ordered into a bomber's airspace cancels its campaign, whatever comes of the move."""
    return {
        territory: bomber.power
        for bomber, _ in bombers
        if not any(move.to == bomber.at and move.power != bomber.power for move in moves)
        for territory in position.board.below[bomber.at]
    }


def _lend_support(position: Position, actors: dict[str, Actor], supports: Deeds) -> list[Actor]:
    lent = []
    for supporter, order in supports:
        aided = actors.get(order.other)
        if aided is None or aided.to != order.to:
            continue
        if aided.kind is FLEET and order.coast and order.coast != _coast_reached(position, aided):
            continue
        aided.supporters += (supporter,)
        supporter.aim, supporter.given = aided.to or aided.at, None
        lent.append(supporter)
    return lent


def _coast_reached(position: Position, mover: Actor) -> str:
    named = mover.order.coast if mover.order else ""
    return named or position.board.sailings[mover.at, mover.unit.coast][mover.to][0]


def _aftermath(position: Position, contest: MoveContest) -> tuple[dict[str, Unit], dict[str, Dislodged]]:
    units = {at: actor.unit for at, actor in contest.actors.items() if not actor.moved}
    beaten, split, new = [], position.board.split_coasts, tuple.__new__
    for actor in contest.moves:
        if actor.moved:
            to = actor.to
            if to in units:
                beaten.append((units[to], actor))
            coast = _coast_reached(position, actor) if to in split and actor.kind is FLEET else ""
            units[to] = new(Unit, (actor.power, actor.kind, to, coast))
    dislodged = {}
    for unit, winner in beaten:
        if retreats := _retreats(position, contest, units, unit, winner):
            dislodged[unit.at] = Dislodged(unit, retreats)
    return units, dislodged


def _retreats(
    position: Position, contest: MoveContest, units: dict[str, Unit], unit: Unit, winner: Actor
) -> tuple[str, ...]:
    attacks = contest.attacks
    spaces = [
        space
        for space in reach(position, unit)
        if space not in units
        and (space != winner.at or winner.convoys)
        and (space not in attacks or max(map(contest.hindrance, attacks[space])) == NOTHING)
    ]
    spaces.sort()
    if unit.kind is not FLEET:
        return tuple(spaces)
    coasts = position.board.sailings[unit.at, unit.coast]
    return tuple([spot(space, coast) for space in spaces for coast in coasts[space]])
