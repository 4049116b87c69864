"""Winter: the counts are fixed, then missiles fly, then units are disbanded and built."""

import math
from collections.abc import Iterator, Sequence

from games.diplomacy.rules.board import Board
from games.diplomacy.rules.legal import launch_fault
from games.diplomacy.rules.pieces import ARMY, BUILD, DISBAND, FLEET, HOLD, LAUNCH, MISSILE, WAIVE, WING, Order, Unit
from games.diplomacy.rules.position import OrderOutcome, Orders, Position, Report, Result
from games.diplomacy.rules.words import REPLACED, no_unit, strike_in_words

FIRST_TO_GO = (FLEET, ARMY, WING, MISSILE)


def balance(position: Position, power: str) -> int:
    """Builds if above zero and disbands if below, before any launch adds one."""
    return len(position.centres_of(power)) - len(position.units_of(power))


def building_sites(position: Position, power: str) -> list[str]:
    homes = position.board.homes[power]
    return [centre for centre in position.centres_of(power) if centre in homes and centre not in position.units]


def has_winter_orders(position: Position, power: str) -> bool:
    """A power with a missile always has, so that it can strike back before it disbands."""
    due = balance(position, power)
    armed = any(unit.kind is MISSILE for unit in position.units_of(power))
    return armed or due < 0 or (due > 0 and bool(building_sites(position, power)))


def winter_fault(position: Position, power: str, order: Order) -> str:
    """What is wrong with one order, leaving aside how many are allowed."""
    if order.verb is WAIVE:
        return ""
    if order.verb is BUILD:
        return _build_fault(position, power, order)
    unit = position.units.get(order.at)
    if unit is None or unit.power != power:
        return no_unit(position.board, power, order).removeprefix("ignored: ")
    if order.verb is LAUNCH:
        return launch_fault(position.board, unit, order.to)
    return "" if order.verb in (DISBAND, HOLD) else "units do not move or fight in winter"


def winter_faults(position: Position, power: str, orders: Sequence[Order]) -> list[str]:
    """Why each of a power's orders will be skipped, if it will. Launches count first, the rest as listed."""
    faults = [winter_fault(position, power, order) for order in orders]
    to_units = [index for index, order in enumerate(orders) if order.verb not in (BUILD, WAIVE) and not faults[index]]
    last = {orders[index].at: index for index in to_units}
    for index in to_units:
        # A disband that is only repeated keeps its place in the list.
        if orders[index].verb is DISBAND and orders[last[orders[index].at]].verb is DISBAND:
            last[orders[index].at] = min(index, last[orders[index].at])
        if last[orders[index].at] != index:
            faults[index] = REPLACED
    due = balance(position, power) + sum(orders[index].verb is LAUNCH for index in last.values())
    builds, disbands, built = max(due, 0), max(-due, 0), set()
    for index, order in enumerate(orders):
        if faults[index]:
            continue
        if order.verb is DISBAND:
            faults[index] = "" if disbands > 0 else "no more disbands are owed"
            disbands -= 1
        elif order.verb is BUILD and order.at in built:
            faults[index] = f"a unit is already being built in {position.board.name(order.at)}"
        elif order.verb in (BUILD, WAIVE):
            faults[index] = "" if builds > 0 else "no more builds are due"
            builds -= 1
            built.add(order.at)
    return faults


def adjust(position: Position, orders: Orders) -> Result:
    board, reports = position.board, []
    valid: dict[str, list[Order]] = {power: [] for power in board.powers}
    for power, listed in orders.items():
        for order, fault in zip(listed, winter_faults(position, power, listed), strict=True):
            if fault:
                reports.append(Report(power, order, OrderOutcome.VOID, f"skipped: {fault}"))
            else:
                valid[power].append(order)
    launches = [order for listed in valid.values() for order in listed if order.verb is LAUNCH]
    targets = {launch.to for launch in launches}
    gone = targets | {launch.at for launch in launches}
    units = {at: unit for at, unit in position.units.items() if at not in gone}
    for power, listed in valid.items():
        reports += [_carry_out(position, power, order, targets, units) for order in listed]
        owed = -balance(position, power) - sum(order.verb in (LAUNCH, DISBAND) for order in listed)
        for unit in _farthest_first(board, [unit for unit in units.values() if unit.power == power])[: max(owed, 0)]:
            del units[unit.at]
            why = "no order: disbanded, as the farthest from home"
            reports.append(Report(power, Order(DISBAND, unit.kind, unit.at), OrderOutcome.DONE, why, False, lost=True))
    reports += _victims(position, valid, targets)
    return Result(Position(board, units, position.owners, position.destroyed | (board.centres & targets)), reports)


def _carry_out(position: Position, power: str, order: Order, targets: set[str], units: dict[str, Unit]) -> Report:
    if order.verb is WAIVE:
        return Report(power, order, OrderOutcome.DONE, "waived")
    if order.verb is BUILD:
        if order.at in targets:
            return Report(power, order, OrderOutcome.FAILED, "not built: a missile destroyed the centre first")
        units[order.at] = Unit(power, order.kind, order.at, order.coast if order.kind is FLEET else "")
        return Report(power, order, OrderOutcome.DONE, "built")
    order = order._replace(kind=position.units[order.at].kind)
    if order.verb is LAUNCH:
        return Report(power, order, OrderOutcome.DONE, strike_in_words(position, order))
    if order.verb is DISBAND:
        why = "disbanded" if units.pop(order.at, None) else "destroyed by a missile, which meets the disband"
        return Report(power, order, OrderOutcome.DONE, why, lost=True)
    if order.at in targets:
        return Report(power, order, OrderOutcome.FAILED, "destroyed by a missile", lost=True)
    return Report(power, order, OrderOutcome.DONE, "held")


def _victims(position: Position, valid: dict[str, list[Order]], targets: set[str]) -> Iterator[Report]:
    for at in sorted(targets & position.units.keys()):
        unit = position.units[at]
        if all(order.at != at for order in valid[unit.power]):
            yield Report(
                unit.power, Order(HOLD, unit.kind, at), OrderOutcome.FAILED, "destroyed by a missile", False, True
            )


def _build_fault(position: Position, power: str, order: Order) -> str:
    board, at = position.board, order.at
    name = board.name(at)
    if order.kind in (WING, MISSILE) and not board.is_modern:
        return "this game has only armies and fleets"
    if at not in board.homes[power]:
        return f"{name} is not one of {board.powers[power].name}’s home centres"
    if at in position.destroyed:
        return f"the centre in {name} has been destroyed"
    if position.owners.get(at) != power:
        return f"{board.powers[power].name} does not own {name}"
    if at in position.units:
        return f"{name} is not empty at the start of winter"
    if order.kind is not FLEET or order.coast in board.coasts.get(at, ()):
        return ""
    if at not in board.coasts:
        return f"{name} has no coast"
    return f"{name} has no such coast" if order.coast else f"it must say which coast of {name}"


def _farthest_first(board: Board, units: list[Unit]) -> list[Unit]:
    def distance(unit: Unit) -> float:
        steps = board.distances(board.homes[unit.power], by_sea=unit.kind is FLEET)
        if unit.at in board.by_air:
            return 1 + min((steps.get(below, math.inf) for below in board.below[unit.at]), default=math.inf)
        return steps.get(unit.spot, math.inf)

    return sorted(units, key=lambda unit: (-distance(unit), FIRST_TO_GO.index(unit.kind), unit.at))
