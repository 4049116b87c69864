"""A caretaker's judgement: hold what is threatened, gang up on the nearest centres, and send the rest towards others.

It sees only the position, makes no alliances, and gives only legal orders.
"""

from collections.abc import Iterator
from random import Random

from games.diplomacy.rules.board import Board
from games.diplomacy.rules.legal import launch_fault, reach
from games.diplomacy.rules.options import moves_of
from games.diplomacy.rules.pieces import (
    ARMY,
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
    WING,
    Order,
    Unit,
    spot,
)
from games.diplomacy.rules.position import Position
from games.diplomacy.rules.winter import balance, building_sites
from games.diplomacy.rules.year import Season

FAR = 12
# Wings and missiles take no centres, so they are built only by a power that has this many units which do.
ENOUGH_TO_SPARE = 5


def plan(position: Position, season: Season, power: str, luck: Random, *, peaceful: bool = False) -> list[Order]:
    """A peaceful power takes only centres that nobody owns, and launches nothing."""
    staff = _Staff(position, power, luck, peaceful)
    if season is Season.WINTER:
        return list(staff.winter())
    return staff.campaign(season is Season.FALL) if season in (Season.SPRING, Season.FALL) else list(staff.retreats())


class _Staff:
    def __init__(self, position: Position, power: str, luck: Random, peaceful: bool) -> None:
        self.position, self.power, self.luck, self.peaceful = position, power, luck, peaceful
        self.board = position.board
        owners = position.owners
        self.wanted = {at for at in position.centres if at not in owners or (owners[at] != power and not peaceful)}
        self.marches = _distances(self.board, self.wanted, by_sea=False)
        self.voyages = _distances(self.board, self.wanted, by_sea=True)
        self.threats: dict[str, int] = {}
        for unit in position.units.values():
            if unit.power != power and unit.kind in (ARMY, FLEET):
                for space in reach(position, unit):
                    self.threats[space] = self.threats.get(space, 0) + 1
        self.free = {unit.at: unit for unit in position.units_of(power)}
        self.orders: dict[str, Order] = {}
        self.taken: set[str] = set()

    def campaign(self, is_fall: bool) -> list[Order]:
        for unit in self._free():
            if unit.kind is MISSILE and (launch := self._launch(unit)):
                self._give(launch)
            elif unit.kind in (ARMY, FLEET) and self._should_stay(unit, is_fall):
                self._give(Order(HOLD, unit.kind, unit.at))
        exposed = [at for at in self.position.centres_of(self.power) if at in self.threats and is_fall]
        for centre in sorted([*sorted(self.wanted), *exposed], key=lambda at: self._guard(at) + self.luck.random()):
            self._attack(centre)
        for unit in self._free():
            if unit.kind is ARMY and self._distance(unit) > 2:
                self._ship(unit)
        for unit in sorted(self._free(), key=lambda unit: (unit.kind is WING, self._distance(unit))):
            if unit.at in self.free:
                self._fly(unit) if unit.kind is WING else self._advance(unit)
        return [self._lend_a_hand(order) for order in self.orders.values()]

    def retreats(self) -> Iterator[Order]:
        for unit, havens in self.position.dislodged_of(self.power):
            places = [self.board.spots[haven] for haven in havens if self.board.spots[haven][0] not in self.taken]
            if places:
                to, coast = min(places, key=lambda place: self._distance(Unit(self.power, unit.kind, *place)))
                self.taken.add(to)
                yield Order(MOVE, unit.kind, unit.at, to, coast)

    def winter(self) -> Iterator[Order]:
        due = balance(self.position, self.power)
        for unit in self._free():
            if unit.kind is MISSILE and due < 0 and (launch := self._launch(unit)):
                due += 1
                yield self._give(launch)
        spare = sorted(self._free(), key=lambda unit: (unit.kind in (ARMY, FLEET), -self._distance(unit)))
        yield from (Order(DISBAND, unit.kind, unit.at) for unit in spare[: max(-due, 0)])
        sites = building_sites(self.position, self.power)
        yield from map(self._build, self.luck.sample(sites, min(len(sites), max(due, 0))))

    def _build(self, site: str) -> Order:
        kinds = [unit.kind for unit in self.position.units_of(self.power)]
        if self.board.is_modern and kinds.count(ARMY) + kinds.count(FLEET) >= ENOUGH_TO_SPARE:
            if kinds.count(WING) < len(kinds) // 5 and self.luck.random() < 0.4:
                return Order(BUILD, WING, site)
            if not self.peaceful and self.luck.random() < 0.06:
                return Order(BUILD, MISSILE, site)
        choices = [Unit(self.power, ARMY, site)]
        choices += [Unit(self.power, FLEET, site, coast) for coast in self.board.coasts.get(site, ())]
        best = min(choices, key=lambda unit: self._distance(unit) + kinds.count(unit.kind) / 2 + 2 * self.luck.random())
        return Order(BUILD, best.kind, site, coast=best.coast)

    def _should_stay(self, unit: Unit, is_fall: bool) -> bool:
        if unit.at in self.wanted:
            return is_fall or unit.at in self.threats
        is_exposed = unit.at in self.position.centres and unit.at in self.threats
        return is_exposed and self.luck.random() < (0.8 if is_fall else 0.4)

    def _attack(self, centre: str) -> None:
        holder, guard = self.position.units.get(centre), self._guard(centre)
        if centre in self.taken or (holder and (holder.power == self.power or self.peaceful)):
            return
        near = [unit for unit in self._free() if centre in reach(self.position, unit)]
        near.sort(key=lambda unit: (unit.kind not in (ARMY, FLEET), unit.at in self.position.centres))
        if not near or near[0].kind not in (ARMY, FLEET) or (holder and len(near) == 1 and self.luck.random() < 0.5):
            return
        self._give(self.luck.choice([order for order in moves_of(self.position, near[0]) if order.to == centre]))
        for helper in near[1 : guard + 1]:
            self._give(Order(SUPPORT, helper.kind, helper.at, centre, other=near[0].at, other_kind=near[0].kind))

    def _ship(self, army: Unit) -> None:
        """Across one sea, if that brings it nearer."""
        crossings = [
            (self.marches.get(shore, FAR), shore, sea)
            for sea in sorted(self.board.shores[army.at] & self.position.fleets_at_sea & self.free.keys())
            for shore in sorted(self.board.neighbours[sea] & self.board.by_land.keys())
            if shore not in self.taken and shore not in self.position.units and shore not in self.board.by_land[army.at]
        ]
        if crossings and min(crossings)[0] < self._distance(army) - 1:
            _, shore, sea = min(crossings)
            self._give(Order(MOVE, ARMY, army.at, shore))
            self._give(Order(CONVOY, FLEET, sea, shore, other=army.at))

    def _advance(self, unit: Unit) -> None:
        def cost(order: Order) -> float:
            there = unit._replace(at=order.to, coast=order.coast) if order.verb is MOVE else unit
            is_blocked = order.verb is MOVE and order.to in self.position.units and order.to not in self.orders
            return self._distance(there) + 0.8 * is_blocked + 0.3 * (order.verb is HOLD) + 0.9 * self.luck.random()

        moves = [order for order in moves_of(self.position, unit) if self._is_open(order.to)]
        order = self._give(min([Order(HOLD, unit.kind, unit.at), *moves], key=cost))
        if order.to in self.position.units and order.to not in self.orders:
            helper = next((each for each in self._free() if order.to in reach(self.position, each)), None)
            if helper:
                self._give(Order(SUPPORT, helper.kind, helper.at, order.to, other=unit.at, other_kind=unit.kind))

    def _is_open(self, space: str) -> bool:
        if space in self.taken or space in self.free:
            return False
        is_foreign = self.position.owners.get(space, self.power) != self.power and space not in self.board.seas
        return not (self.peaceful and (is_foreign or (space in self.position.units and space not in self.orders)))

    def _fly(self, wing: Unit) -> None:
        """To where its own side is attacking most."""

        def action(air: str) -> float:
            attacks = (order.to for order in self.orders.values() if order.verb is MOVE)
            return sum(
                to in self.board.below[air] and (to in self.position.units or to in self.threats) for to in attacks
            )

        skies = [air for air in sorted(reach(self.position, wing)) if air in self.board.by_air and self._is_open(air)]
        is_aloft = wing.at in self.board.by_air
        if not skies or (is_aloft and action(wing.at)):
            self._give(Order(BOMB if is_aloft else HOLD, WING, wing.at))
        else:
            self._give(Order(MOVE, WING, wing.at, max(skies, key=lambda air: action(air) + self.luck.random())))

    def _launch(self, missile: Unit) -> Order | None:
        """At a centre of the strongest rival."""
        position = self.position
        rivals = [power for power in self.board.powers if power != self.power]
        leader = max(rivals, key=lambda power: len(position.centres_of(power)) + self.luck.random())
        own = {unit.at for unit in position.units_of(self.power)}
        targets = [
            at for at in position.centres_of(leader) if at not in own and not launch_fault(self.board, missile, at)
        ]
        if self.peaceful or not targets:
            return None
        return Order(
            LAUNCH, MISSILE, missile.at, max(targets, key=lambda at: (at in position.units) + self.luck.random())
        )

    def _lend_a_hand(self, order: Order) -> Order:
        """A unit that stays put may as well support a neighbour."""
        if order.verb is not HOLD:
            return order
        unit = self.position.units[order.at]
        near = reach(self.position, unit)
        for other in sorted(self.orders.values(), key=lambda each: each.verb is not MOVE):
            space = other.to if other.verb is MOVE else other.at
            is_contested = space in self.threats or (other.verb is MOVE and space in self.position.units)
            if space in near and is_contested and other.verb is not LAUNCH:
                return Order(
                    SUPPORT, unit.kind, unit.at, other.to if other.verb is MOVE else "", "", other.at, other.kind
                )
        return order

    def _guard(self, centre: str) -> int:
        return (centre in self.position.units) + self.threats.get(centre, 0)

    def _distance(self, unit: Unit) -> int:
        return (self.voyages if unit.kind is FLEET else self.marches).get(spot(unit.at, unit.coast), FAR)

    def _free(self) -> list[Unit]:
        return self.luck.sample(list(self.free.values()), len(self.free))

    def _give(self, order: Order) -> Order:
        del self.free[order.at]
        self.orders[order.at] = order
        self.taken.add(order.to if order.verb is MOVE else order.at)
        return order


def _distances(board: Board, targets: set[str], *, by_sea: bool) -> dict[str, int]:
    borders = board.by_sea if by_sea else board.by_land
    edge, steps = {start for start in borders if board.spots[start][0] in targets}, dict[str, int]()
    for distance in range(FAR):
        steps |= dict.fromkeys(edge, distance)
        edge = {end for start in edge for end in borders[start]} - steps.keys()
    return steps
