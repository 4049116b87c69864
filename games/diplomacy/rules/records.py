"""Positions and reports as plain JSON values, for a game to keep."""

from collections.abc import Mapping
from typing import Any

from games.diplomacy.rules.board import Board
from games.diplomacy.rules.notation import parse_unit
from games.diplomacy.rules.pieces import BUILD, MOVE, Phase, spot
from games.diplomacy.rules.position import Dislodged, Position, Report
from games.diplomacy.rules.words import order_in_words
from games.diplomacy.rules.year import unit_ordered

Json = dict[str, Any]


def stored(position: Position) -> Json:
    return {
        "units": [[unit.power, str(unit)] for unit in sorted(position.units.values())],
        "dislodged": [[unit.power, str(unit), list(havens)] for unit, havens in sorted(position.dislodged.values())],
        "owners": dict(sorted(position.owners.items())),
        "destroyed": sorted(position.destroyed),
    }


def restored(board: Board, record: Mapping[str, Any]) -> Position:
    units = [parse_unit(board, power, text) for power, text in record["units"]]
    beaten = [Dislodged(parse_unit(board, power, text), tuple(havens)) for power, text, havens in record["dislodged"]]
    return Position(
        board,
        {unit.at: unit for unit in units},
        dict(sorted(record["owners"].items())),
        frozenset(record["destroyed"]),
        {each.unit.at: each for each in beaten},
    )


def stored_report(before: Position, phase: Phase, report: Report) -> Json:
    """In words, so that history reads the same whatever becomes of the rules, and with the spots to draw it between."""
    order = report.order
    unit, other = unit_ordered(before, phase, order.at), before.units.get(order.other)
    coast = order.coast
    if order.verb is MOVE and unit and unit.kind == "F" and not coast:
        coast = before.board.sailings[unit.at, unit.coast].get(order.to, ("",))[0]
    return {
        "power": report.power,
        "order": str(order),
        "words": order_in_words(before.board, order, phase),
        "outcome": report.outcome.value,
        "why": report.why,
        "ordered": report.ordered,
        "lost": report.lost,
        "verb": order.verb.value,
        "kind": order.kind.value,
        "from": spot(order.at, order.coast) if order.verb is BUILD else unit.spot if unit else order.at,
        "to": spot(order.to, coast) if order.to else "",
        "other": other.spot if other else order.other,
    }
