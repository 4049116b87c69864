"""A spring or fall movement: launches first, then campaigns, then moves, supports and convoys together."""

from typing import NamedTuple

from games.diplomacy.rules.contest import NOTHING, Actor, Contest
from games.diplomacy.rules.convoys import has_chain
from games.diplomacy.rules.legal import CARGO, movement_fault, reach
from games.diplomacy.rules.pieces import ARMY, BOMB, CONVOY, FLEET, LAUNCH, MOVE, SUPPORT, Order, Unit, Verb, spot
from games.diplomacy.rules.position import Dislodged, Orders, Position

Deeds = list[tuple[Actor, Order]]


class Movement(NamedTuple):
    """A phase adjudicated, with the working that `explain` puts into words. `cast` includes the units blown up."""

    before: Position
    after: Position
    orders: Orders
    cast: dict[str, Actor]
    launches: Deeds
    contest: Contest


def move(position: Position, orders: Orders) -> Movement:
    cast = {at: Actor(unit) for at, unit in position.units.items()}
    for power, listed in orders.items():
        for order in listed:
            if (actor := cast.get(order.at)) and actor.power == power:
                actor.order = order
    deeds = _possible(position, cast)
    actors, destroyed = cast, position.destroyed
    if launches := deeds[LAUNCH]:
        targets = {order.to for _, order in launches}
        gone = targets | {actor.at for actor, _ in launches}
        destroyed |= position.board.centres & targets
        actors = {at: actor for at, actor in cast.items() if at not in gone}
        deeds = {verb: [deed for deed in listed if deed[0].at not in gone] for verb, listed in deeds.items()}
    moves = _set_out(position, actors, deeds[MOVE], deeds[CONVOY])
    contest = Contest(position.board, actors, moves, _campaigns(position, deeds[BOMB], moves))
    contest.decide(_lend_support(position, actors, deeds[SUPPORT]))
    units, dislodged = _aftermath(position, contest)
    after = Position(position.board, units, position.owners, destroyed, dislodged)
    return Movement(position, after, orders, cast, launches, contest)


VERBS = tuple(Verb)


def _possible(position: Position, cast: dict[str, Actor]) -> dict[Verb, Deeds]:
    deeds: dict[Verb, Deeds] = {verb: [] for verb in VERBS}
    by_land, sailings = position.board.by_land, position.board.sailings
    for actor in cast.values():
        if (order := actor.order) is None:
            continue
        verb = order.verb
        # Most orders are a plain step next door, which needs no more thought.
        if verb is not MOVE:
            is_plain = False
        elif actor.kind is FLEET:
            is_plain = sailings[actor.at, actor.unit.coast].get(order.to) == (order.coast,)
        else:
            is_plain = actor.kind is ARMY and order.to in by_land[actor.at]
        if not is_plain and (fault := movement_fault(position, actor.unit, order)):
            actor.fault = fault
        else:
            deeds[verb].append((actor, order))
    return deeds


def _set_out(position: Position, actors: dict[str, Actor], moves: Deeds, convoys: Deeds) -> list[Actor]:
    """Settle which moves go by sea, and which meet head to head."""
    board, by_land = position.board, position.board.by_land
    for actor, order in moves:
        actor.to, actor.moved = order.to, None
    for fleet, order in convoys:
        if (cargo := actors.get(order.other)) and cargo.to == order.to:
            cargo.convoys += (fleet,)
    for actor, order in moves:
        if actor.kind not in CARGO:
            continue
        actor.carried = is_near = actor.to in by_land[actor.at]
        if fleets := actor.convoys:
            is_meant = not is_near or order.via_convoy or actor.power in [fleet.power for fleet in fleets]
            if is_meant and has_chain(board, actor.at, actor.to, {fleet.at for fleet in fleets}):
                actor.carried = None
            else:
                actor.convoys = ()
    for actor, _ in moves:
        if actor.carried and (other := actors.get(actor.to)) and other.to == actor.at and other.carried:
            actor.opponent = other
    return [actor for actor, _ in moves]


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
        if order.coast and aided.kind is FLEET and order.coast != _coast_reached(position, aided):
            continue
        aided.supporters += (supporter,)
        supporter.aim, supporter.given = order.to or order.other, None
        lent.append(supporter)
    return lent


def _coast_reached(position: Position, mover: Actor) -> str:
    named = mover.order.coast if mover.order else ""
    return named or position.board.sailings[mover.at, mover.unit.coast][mover.to][0]


def _aftermath(position: Position, contest: Contest) -> tuple[dict[str, Unit], dict[str, Dislodged]]:
    units = {at: actor.unit for at, actor in contest.actors.items() if not actor.moved}
    beaten = []
    for actor in contest.moves:
        if actor.moved:
            if loser := units.get(actor.to):
                beaten.append((loser, actor))
            kind = actor.kind
            coast = _coast_reached(position, actor) if kind is FLEET else ""
            units[actor.to] = tuple.__new__(Unit, (actor.power, kind, actor.to, coast))
    dislodged = {}
    for unit, winner in beaten:
        if retreats := _retreats(position, contest, units, unit, winner):
            dislodged[unit.at] = Dislodged(unit, retreats)
    return units, dislodged


def _retreats(
    position: Position, contest: Contest, units: dict[str, Unit], unit: Unit, winner: Actor
) -> tuple[str, ...]:
    spaces = [
        space
        for space in sorted(reach(position, unit))
        if space not in units
        and (space != winner.at or winner.convoys)
        and all(contest.hindrance(move) == NOTHING for move in contest.attacks.get(space, ()))
    ]
    if unit.kind is not FLEET:
        return tuple(spaces)
    coasts = position.board.sailings[unit.at, unit.coast]
    return tuple(spot(space, coast) for space in spaces for coast in coasts[space])
