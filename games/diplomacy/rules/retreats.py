"""A retreat phase: each dislodged unit goes to one of the spaces open to it, or is disbanded."""

from games.diplomacy.rules.pieces import DISBAND, FLEET, MOVE, Order, spot
from games.diplomacy.rules.position import Dislodged, OrderOutcome, Orders, Position, Report, Result
from games.diplomacy.rules.words import REPLACED, listed


def retreat_fault(position: Position, dislodged: Dislodged, order: Order) -> str:
    if order.verb is DISBAND:
        return ""
    if order.verb is not MOVE:
        return "a dislodged unit can only retreat or disband"
    board, found = position.board, _havens(position, dislodged, order)
    if len(found) > 1:
        return f"it must say which coast of {board.name(order.to)}"
    open_spaces = listed([board.name(*board.spots[haven]) for haven in dislodged.retreats], "or")
    return "" if found else f"it can retreat only to {open_spaces}" if open_spaces else "it has nowhere to retreat"


def retreat(position: Position, orders: Orders) -> Result:
    board, reports = position.board, []
    given: dict[str, Order] = {}
    for power, its_orders in orders.items():
        for order in its_orders:
            if order.at not in position.dislodged or position.dislodged[order.at].unit.power != power:
                reports.append(Report(power, order, OrderOutcome.VOID, "ignored: only dislodged units have orders now"))
                continue
            if order.at in given:
                reports.append(Report(power, given[order.at], OrderOutcome.VOID, REPLACED))
            given[order.at] = order._replace(kind=position.dislodged[order.at].unit.kind)
    faults = {at: retreat_fault(position, position.dislodged[at], order) for at, order in given.items()}
    going = {at: order.to for at, order in given.items() if order.verb is MOVE and not faults[at]}
    units = dict(position.units)
    for at, dislodged in sorted(position.dislodged.items()):
        unit = dislodged.unit
        order = given.get(at, Order(DISBAND, unit.kind, at))
        rivals = sorted(board.name(other) for other, to in going.items() if to == order.to and other != at)
        if at not in given:
            outcome, why = OrderOutcome.DONE, "no order: disbanded"
        elif faults[at]:
            outcome, why = OrderOutcome.VOID, f"impossible, so it was disbanded: {faults[at]}"
        elif order.verb is DISBAND:
            outcome, why = OrderOutcome.DONE, "disbanded"
        elif rivals:
            outcome, why = OrderOutcome.FAILED, f"disbanded: {listed(rivals)} retreated there too"
        else:
            units[order.to] = unit._replace(at=order.to, coast=board.spots[_havens(position, dislodged, order)[0]][1])
            reports.append(Report(unit.power, order, OrderOutcome.DONE, "retreated"))
            continue
        reports.append(Report(unit.power, order, outcome, why, ordered=at in given, lost=True))
    return Result(Position(board, units, position.owners, position.destroyed), reports)


def _havens(position: Position, dislodged: Dislodged, order: Order) -> list[str]:
    """The open spots that an order could mean."""
    if dislodged.unit.kind is FLEET and order.coast:
        return [haven for haven in dislodged.retreats if haven == spot(order.to, order.coast)]
    return [haven for haven in dislodged.retreats if position.board.spots[haven][0] == order.to]
