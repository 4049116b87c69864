"""Decides which moves succeed, which supports stand and which convoys get through.

Each of those is yes, no or not yet known. A decision is made as soon as it would come out the same whatever the unknown
ones turn out to be, so the sequence in which they are tried cannot matter. What is left when nothing more can be
decided is a ring of moves, which all succeed, or a paradox, whose convoys fail (the Szykman rule).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.diplomacy.rules.board import Board
from games.diplomacy.rules.convoys import has_chain
from games.diplomacy.rules.pieces import MISSILE, Kind, Order, Unit

# A force is UNIT for each point of strength, plus one for each unit with air support: it tips a tie and no more.
UNIT = 100
# A missile's strength of 0 is a real force, so no force at all has to be less.
NOTHING = -1


@dataclass(slots=True, init=False, eq=False, repr=False)
class Actor:
    """A unit and what its order comes to."""

    unit: Unit
    power: str
    kind: Kind
    at: str
    order: Order | None
    fault: str
    supporters: "tuple[Actor, ...]"
    # For a move: where to, the fleets ordered to carry it, and any unit that it meets head to head.
    to: str
    convoys: "tuple[Actor, ...]"
    opponent: "Actor | None"
    carried: bool | None
    moved: bool | None
    paradox: bool
    # For a support that matches its unit's order: the space that it is aimed at.
    aim: str
    given: bool | None


def cast_of(units: Mapping[str, Unit]) -> dict[str, Actor]:
    """Every unit starts out holding. They are filled in here, since calling an `__init__` costs as much again."""
    cast = {}
    for at, unit in units.items():
        cast[at] = actor = Actor()
        actor.unit, actor.power, actor.kind = unit, unit.power, unit.kind
        actor.at, actor.carried = at, True
        actor.order = actor.opponent = None
        actor.fault = actor.to = actor.aim = ""
        actor.supporters = actor.convoys = ()
        actor.moved = actor.paradox = actor.given = False
    return cast


Decision = tuple[Actor, bool]
"""A unit's move or support or, if flagged, its convoy."""


class MoveContest:
    def __init__(
        self, board: Board, actors: Mapping[str, Actor], moves: Sequence[Actor], bombers: Mapping[str, str]
    ) -> None:
        """`bombers` gives the power whose campaign covers each territory."""
        self.board = board
        self.actors = actors
        self.bombers = bombers
        self.moves = moves
        attacks: dict[str, list[Actor]] = {}
        for move in moves:
            to = move.to
            if to in attacks:
                attacks[to].append(move)
            else:
                attacks[to] = [move]
            if to in actors and (other := actors[to]).to == move.at and move.carried and other.carried:
                move.opponent = other
        self.attacks = attacks

    def decide(self, supports: list[Actor]) -> None:
        moves = self.moves
        convoyed = [move for move in moves if move.carried is None]
        while unknown := len(convoyed) + len(supports) + len(moves):
            if convoyed:
                convoyed = [move for move in convoyed if move.carried is None and not self._settle_convoy(move)]
            if supports:
                supports = self._settle_supports(supports)
            moves = self._settle_moves(moves)
            if len(convoyed) + len(supports) + len(moves) < unknown:
                continue
            if not convoyed and not supports:
                self._turn_ring(moves[0])
            else:
                self._break_circle([*((move, True) for move in convoyed), *((a, False) for a in (*supports, *moves))])
            moves = [move for move in moves if move.moved is None]

    def force(self, actor: Actor, space: str, hopeful: bool = False, without: str = "") -> int:
        """A unit and its supports in the fight for a space, leaving out those of one power."""
        air = self.bombers.get(space) if self.bombers else None
        total = (0 if actor.kind is MISSILE else UNIT) + (actor.power == air)
        for supporter in actor.supporters:
            if (supporter.given or (hopeful and supporter.given is None)) and supporter.power != without:
                total += UNIT + (supporter.power == air)
        return total

    def attack(self, move: Actor, hopeful: bool = False) -> int:
        """The least that a move's attack can be or, if hopeful, the most. So too for the next two."""
        if not (move.carried or (hopeful and move.carried is None)):
            return NOTHING
        holder = self.actors.get(move.to)
        if holder is None or (not move.opponent and (holder.moved or (hopeful and holder.moved is None))):
            return self.force(move, move.to, hopeful)
        return NOTHING if holder.power == move.power else self.force(move, move.to, hopeful, holder.power)

    def resistance(self, move: Actor, hopeful: bool = False) -> int:
        """What the unit in a move's destination puts up against it."""
        holder = self.actors.get(move.to)
        if holder is None:
            return NOTHING
        if move.opponent or not holder.to:
            return self.force(holder, holder.to or holder.at, hopeful)
        if holder.moved or (not hopeful and holder.moved is None):
            return NOTHING
        return (0 if holder.kind is MISSILE else UNIT) + (holder.power == self.bombers.get(holder.at))

    def hindrance(self, move: Actor, hopeful: bool = False) -> int:
        """The force with which a move keeps others out of its destination."""
        if not (move.carried or (hopeful and move.carried is None)):
            return NOTHING
        if (opponent := move.opponent) and (opponent.moved or (not hopeful and opponent.moved is None)):
            return NOTHING
        return self.force(move, move.to, hopeful)

    def entrant(self, space: str) -> Actor | None:
        for move in self.attacks.get(space, ()):
            if move.moved:
                return move
        return None

    def _settle_moves(self, moves: Sequence[Actor]) -> list[Actor]:
        """Decide those that can be decided, and return the rest."""
        actors, attacks, left = self.actors, self.attacks, []
        for move in moves:
            rivals, holder = attacks[move.to], actors.get(move.to)
            if len(rivals) > 1:
                moved = False if self._is_plain_standoff(move, rivals) else self._wins(move, rivals)
            elif holder is None or (holder.moved and not move.opponent):
                moved = move.carried
            elif move.supporters or self.bombers or holder.kind is MISSILE:
                moved = self._wins(move, rivals)
            else:
                # Too weak to push, it can only follow.
                moved = None if holder.moved is None and not move.opponent and move.carried is not False else False
            if moved is None:
                left.append(move)
            move.moved = moved
        # A column listed from its tail is settled in one more pass, and not in one for each of its units.
        left.reverse()
        return left

    def _is_plain_standoff(self, move: Actor, rivals: Sequence[Actor]) -> bool:
        """An unaided move cannot beat a rival that is sure to arrive with any strength."""
        if not (move.supporters or self.bombers):
            for rival in rivals:
                if rival is not move and rival.carried and not rival.opponent and rival.kind is not MISSILE:
                    return True
        return False

    def _wins(self, move: Actor, rivals: Sequence[Actor]) -> bool | None:
        most = self.attack(move, True)
        if most <= self.resistance(move):
            return False
        for rival in rivals:
            if rival is not move and most <= self.hindrance(rival):
                return False
        least = self.attack(move)
        if least <= self.resistance(move, True):
            return None
        for rival in rivals:
            if rival is not move and least <= self.hindrance(rival, True):
                return None
        return True

    def _settle_supports(self, supports: Sequence[Actor]) -> list[Actor]:
        """As for moves."""
        attacks, left = self.attacks, []
        for support in supports:
            stands: bool | None = True
            for move in attacks.get(support.at, ()):
                if move.power != support.power:
                    cuts = move.moved if move.at == support.aim else move.carried
                    if cuts:
                        stands = False
                        break
                    if cuts is None:
                        stands = None
            support.given = stands
            if stands is None:
                left.append(support)
        return left

    def _settle_convoy(self, move: Actor) -> bool:
        sunk, at_risk = [], []
        for fleet in move.convoys:
            for attack in self.attacks.get(fleet.at, ()):
                if attack.moved:
                    sunk.append(fleet.at)
                elif attack.moved is None and (attack.supporters or self.bombers):
                    at_risk.append(fleet.at)
        # The fleets ordered are known to make a chain.
        if not sunk and not at_risk:
            move.carried = True
            return True
        afloat = {fleet.at for fleet in move.convoys}.difference(sunk)
        if has_chain(self.board, move.at, move.to, afloat.difference(at_risk)):
            move.carried = True
        elif not has_chain(self.board, move.at, move.to, afloat):
            move.carried = False
        return move.carried is not None

    def _turn_ring(self, move: Actor) -> None:
        """With every support and convoy settled, a move can wait only for the unit ahead, so it leads to a ring."""
        column = []
        while move not in column:
            column.append(move)
            move = self.actors[move.to]
        for each in column[column.index(move) :]:
            each.moved = True

    def _break_circle(self, decisions: Sequence[Decision]) -> None:
        """Settle the smallest set of decisions that wait only for each other."""
        circle = min((self._awaited(decision) for decision in decisions), key=len)
        convoyed = [actor for actor, is_convoy in circle if is_convoy]
        for actor in convoyed:
            actor.carried, actor.paradox = False, True
        if not convoyed:
            for actor, _ in circle:
                actor.moved = True

    def _awaited(self, decision: Decision) -> set[Decision]:
        found, edge = {decision}, [decision]
        while edge:
            onward = self._waits_for(*edge.pop()) - found
            found |= onward
            edge += onward
        return found

    def _waits_for(self, actor: Actor, is_convoy: bool) -> set[Decision]:
        """The open decisions that one reads."""
        convoyed: list[Actor] = []
        if is_convoy:
            others = [move for fleet in actor.convoys for move in self.attacks.get(fleet.at, ())]
        elif actor.aim:
            foreign = [move for move in self.attacks[actor.at] if move.power != actor.power]
            others = [move for move in foreign if move.at == actor.aim]
            convoyed = [move for move in foreign if move.at != actor.aim]
        else:
            convoyed = list(self.attacks[actor.to])
            others = [supporter for move in convoyed for supporter in move.supporters]
            if holder := self.actors.get(actor.to):
                others += holder.supporters if actor.opponent or not holder.to else [holder]
        open_ones = {(other, False) for other in others if other.moved is None or other.given is None}
        return open_ones | {(move, True) for move in convoyed if move.carried is None}
