"""Puts a movement phase into words: one report for every order, and for every unit that had none."""

from collections.abc import Iterable, Iterator

from games.diplomacy.rules.contest import NOTHING, UNIT, Actor
from games.diplomacy.rules.movement import Movement
from games.diplomacy.rules.pieces import BOMB, CONVOY, HOLD, LAUNCH, MOVE, SUPPORT, Order
from games.diplomacy.rules.position import OrderOutcome, Report
from games.diplomacy.rules.words import REPLACED, listed, no_unit, strike_in_words

Verdict = tuple[OrderOutcome, str]


def explain(movement: Movement) -> list[Report]:
    return list(_Narrator(movement).reports())


def _strength(force: int) -> str:
    strength, air = divmod(force, UNIT)
    return f"{strength}" + ("" if not air else " with air support" if air == 1 else f" with air support for {air}")


class _Narrator:
    def __init__(self, movement: Movement) -> None:
        self.movement = movement
        self.contest = movement.contest
        self.name = movement.before.board.name

    def reports(self) -> Iterator[Report]:
        cast = self.movement.cast
        for power, orders in self.movement.orders.items():
            last = {order.at: index for index, order in enumerate(orders)}
            for index, order in enumerate(orders):
                actor = cast.get(order.at)
                if actor is None or actor.power != power:
                    yield Report(power, order, OrderOutcome.VOID, no_unit(self.movement.before.board, power, order))
                elif last[order.at] != index:
                    yield Report(power, order, OrderOutcome.VOID, REPLACED)
                else:
                    yield self._report(actor, order if order.kind is actor.kind else order._replace(kind=actor.kind))
        for at in sorted(cast):
            if cast[at].order is None:
                yield self._report(cast[at], Order(HOLD, cast[at].kind, at))._replace(ordered=False)

    def _report(self, actor: Actor, order: Order) -> Report:
        before = self.movement.before
        if order.verb is LAUNCH and not actor.fault:
            return Report(actor.power, order, OrderOutcome.DONE, strike_in_words(before, order))
        if actor.at not in self.contest.actors:
            batteries = (battery for battery, launch in self.movement.launches if launch.to == actor.at)
            why = f"destroyed by a missile from {self._names(batteries)}"
            return Report(actor.power, order, OrderOutcome.FAILED, why, lost=True)
        winner = None if actor.moved else self.contest.entrant(actor.at)
        outcome, why = self._verdict(actor, order)
        notes = [why]
        if winner:
            outcome = OrderOutcome.FAILED if outcome is OrderOutcome.DONE else outcome
            notes = [*([] if order.verb is HOLD else notes), self._dislodgement(actor, winner)]
        if not actor.to and actor.at in self.contest.attacks:
            notes += self._lost_supports(actor)
        if actor.order is None:
            notes[0] = f"no order: {notes[0]}"
        return Report(actor.power, order, outcome, "; ".join(notes), lost=bool(winner))

    def _verdict(self, actor: Actor, order: Order) -> Verdict:
        if actor.fault:
            return OrderOutcome.VOID, f"impossible, so it held: {actor.fault}"
        if order.verb is MOVE:
            return self._move(actor, order)
        if order.verb is SUPPORT:
            return self._support(actor, order)
        if order.verb is CONVOY:
            return self._convoy(actor, order)
        if order.verb is BOMB:
            if raiders := self._foreign_attacks(actor):
                return OrderOutcome.FAILED, f"campaign cancelled by the wing from {self._names(raiders)}"
            return OrderOutcome.DONE, "bombed: its power’s units won ties below"
        attackers = [move for move in self._foreign_attacks(actor) if move.carried]
        return OrderOutcome.DONE, f"held against {self._names(attackers)}" if attackers else "held"

    def _move(self, move: Actor, order: Order) -> Verdict:
        contest = self.contest
        if not move.carried:
            return OrderOutcome.FAILED, f"stayed: {self._broken_convoy(move)}"
        holder = contest.actors.get(move.to)
        stayed = holder if holder and not holder.moved else None
        attack, resistance = contest.attack(move), contest.resistance(move)
        rivals = [rival for rival in contest.attacks[move.to] if rival is not move]
        hindrance = max(map(contest.hindrance, rivals), default=NOTHING)
        score = f"{_strength(attack)} against {_strength(max(resistance, hindrance))}"
        if move.moved:
            how = "moved by convoy" if move.convoys else "moved by land" if order.via_convoy else "moved"
            if max(resistance, hindrance) == NOTHING:
                return OrderOutcome.DONE, how
            return OrderOutcome.DONE, f"{how}: {score}" + (f", dislodging the {stayed.kind.label}" if stayed else "")
        if stayed and stayed.power == move.power:
            return (
                OrderOutcome.FAILED,
                f"bounced: a power cannot dislodge its own unit, which stayed in {self.name(move.to)}",
            )
        notes = [f"bounced: {score}"]
        if hindrance >= max(resistance, attack):
            notes[0] += f" from {self._names(rival for rival in rivals if contest.hindrance(rival) == hindrance)}"
        elif move.opponent:
            notes[0] += ", head to head"
        elif stayed and stayed.to:
            notes[0] += f", as the {stayed.kind.label} there failed to leave"
        if stayed and (own := [each for each in move.supporters if each.given and each.power == stayed.power]):
            notes.append(f"support from {self._names(own)} does not count against its own power’s unit")
        return OrderOutcome.FAILED, "; ".join([*notes, *self._lost_supports(move)])

    def _broken_convoy(self, move: Actor) -> str:
        if move.paradox:
            return "its convoy was part of a paradox, and so failed"
        if sunk := [fleet for fleet in move.convoys if self.contest.entrant(fleet.at)]:
            return f"its convoy was dislodged from {self._names(sunk)}"
        struck = [
            fleet
            for at, fleet in self.movement.cast.items()
            if at not in self.contest.actors
            and (order := fleet.order)
            and (order.verb, order.other, order.to) == (CONVOY, move.at, move.to)
        ]
        if struck:
            return f"its convoy in {self._names(struck)} was destroyed by a missile"
        return "no complete chain of fleets was ordered to convoy it"

    def _support(self, support: Actor, order: Order) -> Verdict:
        if not support.aim:
            return OrderOutcome.VOID, f"void: {self._mismatch(order)}"
        if support.given:
            return OrderOutcome.DONE, "support given"
        return OrderOutcome.FAILED, f"support cut by {self._names(self._cutters(support))}"

    def _convoy(self, fleet: Actor, order: Order) -> Verdict:
        cargo = self.contest.actors.get(order.other)
        if cargo is None or cargo.to != order.to:
            return OrderOutcome.VOID, f"void: {self._mismatch(order)}"
        if self.contest.entrant(fleet.at):
            return OrderOutcome.FAILED, "could not convoy"
        if not cargo.carried:
            return OrderOutcome.FAILED, f"the {cargo.kind.label} stayed: {self._broken_convoy(cargo)}"
        if not cargo.convoys:
            return OrderOutcome.VOID, f"void: the {cargo.kind.label} went by land"
        return OrderOutcome.DONE, "convoyed" if cargo.moved else f"convoyed, but the {cargo.kind.label} bounced"

    def _mismatch(self, order: Order) -> str:
        aided = self.movement.cast[order.other]
        unit = f"the {aided.kind.label} in {self.name(aided.at)}"
        if aided.at not in self.contest.actors:
            fired = any(battery is aided for battery, _ in self.movement.launches)
            return f"{unit} was {'launched' if fired else 'destroyed by a missile'}"
        if not aided.to:
            return f"{unit} did not move"
        if aided.to == order.to:
            return f"{unit} was ordered to another coast"
        return f"{unit} was ordered to {self.name(aided.to)}"

    def _dislodgement(self, actor: Actor, winner: Actor) -> str:
        score = f"{_strength(self.contest.attack(winner))} against {_strength(self.contest.resistance(winner))}"
        fate = "" if actor.at in self.movement.after.dislodged else "; destroyed, with nowhere to retreat"
        return f"dislodged by {self.name(winner.at)}: {score}{fate}"

    def _lost_supports(self, actor: Actor) -> list[str]:
        cut = sorted((each for each in actor.supporters if not each.given), key=lambda each: each.at)
        return [f"support from {self.name(each.at)} was cut by {self._names(self._cutters(each))}" for each in cut]

    def _cutters(self, support: Actor) -> list[Actor]:
        attacks = self._foreign_attacks(support)
        return [move for move in attacks if (move.moved if move.at == support.aim else move.carried)]

    def _foreign_attacks(self, actor: Actor) -> list[Actor]:
        return [move for move in self.contest.attacks.get(actor.at, ()) if move.power != actor.power]

    def _names(self, actors: Iterable[Actor]) -> str:
        return listed(sorted(self.name(actor.at) for actor in actors))
