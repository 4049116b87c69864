"""The shape of a year: its five phases, the change of ownership after the fall, and how a game ends."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from games.diplomacy.rules.explain import explain
from games.diplomacy.rules.legal import movement_fault
from games.diplomacy.rules.movement import move
from games.diplomacy.rules.pieces import ARMY, FLEET, Order, Phase, Unit
from games.diplomacy.rules.position import Orders, Position, Result
from games.diplomacy.rules.retreats import retreat, retreat_fault
from games.diplomacy.rules.winter import adjust, has_winter_orders, winter_fault


class Season(StrEnum):
    SPRING = "spring"
    SPRING_RETREATS = "spring_retreats"
    FALL = "fall"
    FALL_RETREATS = "fall_retreats"
    WINTER = "winter"

    @property
    def phase(self) -> Phase:
        if self is Season.WINTER:
            return Phase.ADJUSTMENT
        return Phase.RETREAT if self.endswith("retreats") else Phase.MOVEMENT

    def in_year(self, year: int) -> str:
        season, _, retreats = self.partition("_")
        return f"{season.capitalize()} {year} {retreats}".strip()


class Victory(StrEnum):
    """Whether a win needs more than half of the centres on the map, or of those not yet destroyed."""

    FIXED = "fixed"
    MAJORITY = "majority"


@dataclass(frozen=True)
class Ending:
    powers: tuple[str, ...]
    is_solo: bool


def adjudicate(position: Position, phase: Phase, orders: Orders) -> Result:
    if phase is Phase.MOVEMENT:
        movement = move(position, orders)
        return Result(movement.after, explain(movement))
    return retreat(position, orders) if phase is Phase.RETREAT else adjust(position, orders)


def play(position: Position, season: Season, orders: Orders) -> Result:
    """Adjudicate a phase. Territory changes hands as soon as the fall has no retreat left to make."""
    result = adjudicate(position, season.phase, orders)
    return Result(claim(result.position), result.reports) if ends_fall(season, result.position) else result


def ends_fall(season: Season, after: Position) -> bool:
    return season in (Season.FALL, Season.FALL_RETREATS) and not after.dislodged


def claim(position: Position) -> Position:
    taken = {at: unit.power for at, unit in position.units.items() if unit.kind in (ARMY, FLEET)}
    return replace(position, owners={**position.owners, **taken})


def fault_of(position: Position, phase: Phase, power: str, order: Order) -> str:
    """Why one order is impossible, or nothing if it is not."""
    if phase is Phase.ADJUSTMENT:
        return winter_fault(position, power, order)
    unit = unit_ordered(position, phase, order.at)
    if unit is None or unit.power != power:
        return "it has no unit to carry it out"
    if phase is Phase.RETREAT:
        return retreat_fault(position, position.dislodged[order.at], order)
    return movement_fault(position, unit, order)


def unit_ordered(position: Position, phase: Phase, at: str) -> Unit | None:
    """The unit that an order to this place is for: in a retreat phase, the one dislodged from it."""
    if phase is not Phase.RETREAT:
        return position.units.get(at)
    return position.dislodged[at].unit if at in position.dislodged else None


def has_orders(position: Position, phase: Phase, power: str) -> bool:
    if phase is Phase.ADJUSTMENT:
        return has_winter_orders(position, power)
    return bool(position.units_of(power) if phase is Phase.MOVEMENT else position.dislodged_of(power))


def centres_to_win(position: Position, victory: Victory = Victory.FIXED) -> int:
    left = len(position.centres)
    return left // 2 + 1 if victory is Victory.MAJORITY else min(len(position.board.centres) // 2 + 1, left)


def ending(position: Position, last_owners: Collection[str], victory: Victory = Victory.FIXED) -> Ending | None:
    """The yearly check, after the fall. `last_owners` are the powers that had a centre at the one before."""
    if not position.centres:
        return Ending(tuple(sorted(last_owners)), is_solo=False)
    for power in position.board.powers:
        if len(position.centres_of(power)) >= centres_to_win(position, victory):
            return Ending((power,), is_solo=True)
    return None
