"""The question that `umpire resolve` answers for Diplomacy. docs/rules/diplomacy.md describes its fields."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from engine.rules.calculators import Labelled
from engine.rules.questions import Answer, Question, QuestionError, Rule
from games.diplomacy.rules.board import Board, Place, Range, Terrain
from games.diplomacy.rules.legal import reach
from games.diplomacy.rules.maps import MapName, named_board
from games.diplomacy.rules.notation import parse_order, parse_unit
from games.diplomacy.rules.pieces import FLEET, Order, Phase, Unit
from games.diplomacy.rules.position import Dislodged, Position, opening
from games.diplomacy.rules.year import adjudicate

MOST_AIRSPACES = 200


def answer(question: Question) -> Answer:
    board, owners = _map(question)
    phase = question.word("phase", Phase)
    position = Position(board, _units(board, question), _owners(board, question, owners), _destroyed(board, question))
    if phase is Phase.RETREAT:
        position = replace(position, dislodged=_dislodged(position, question.part("dislodged", required=False)))
    orders: dict[str, list[Order]] = {}
    for power, text in _by_power(board, question.part("orders", required=False)):
        orders.setdefault(power, []).append(parse_order(board, text))
    result = adjudicate(position, phase, orders)
    after = result.position
    retreats = {"retreats": {str(unit): list(havens) for unit, havens in after.dislodged.values()}}
    return {
        "units": _written(board, after.units.values()),
        "dislodged": _written(board, (unit for unit, _ in after.dislodged.values())),
        **(retreats if phase is Phase.MOVEMENT else {}),
        "destroyed": sorted(after.destroyed),
        "results": [
            {"power": board.powers[each.power].name, "order": str(each.order), "outcome": each.outcome, "why": each.why}
            for each in result.reports
        ],
    }


def _map(question: Question) -> tuple[Board, Mapping[str, str]]:
    if not question.holds("map", dict):
        board = named_board(question.word("map", MapName, default=MapName.STANDARD))
        return board, opening(board).owners
    extension = question.part("map")
    board = named_board(extension.word("extends", MapName))
    if extension.has("airspaces"):
        board = _with_airspaces(board, extension.part("airspaces"))
    if extension.holds("missile_range", int):
        board = replace(board, missile_range=extension.number("missile_range", least=0))
    elif extension.has("missile_range"):
        board = replace(board, missile_range=extension.word("missile_range", Range))
    if extension.has("owners"):
        return board, _holdings(board, extension.part("owners"), board.neighbours.keys(), "territory")
    return board, opening(board).owners


def _with_airspaces(board: Board, airspaces: Question) -> Board:
    """These replace the map's own. A border need be listed only from one side."""
    places = {key: replace(place, airspace="") for key, place in board.places.items() if key not in board.by_air}
    if len(airspaces.names()) > MOST_AIRSPACES:
        raise QuestionError(f"A map may have at most {MOST_AIRSPACES} airspaces.")
    borders: dict[str, set[str]] = {key: set() for key in airspaces.names()}
    for key in borders:
        if not re.fullmatch(r"@[a-z0-9]{1,20}", key):
            raise QuestionError(f"“{key[:30]}” cannot name an airspace. Write one as “@fra”.")
        airspace = airspaces.part(key)
        for territory in airspace.texts("over"):
            if territory not in board.neighbours or places[territory].airspace:
                raise QuestionError(f"{key} cannot lie over “{territory[:30]}”: no such territory, or listed twice.")
            places[territory] = replace(places[territory], airspace=key)
        for other in airspace.texts("borders"):
            if other not in borders or other == key:
                raise QuestionError(f"{key} cannot border “{other[:30]}”, which is not another airspace.")
            borders[key].add(other)
            borders[other].add(key)
    places |= {key: Place(key, key, Terrain.AIR) for key in borders}
    return replace(board, places=places, by_air={key: frozenset(others) for key, others in borders.items()})


def _power(board: Board, name: str) -> str:
    for power in board.powers.values():
        if name.lower() in (power.key, power.name.lower()):
            return power.key
    names = ", ".join(power.name for power in board.powers.values())
    raise QuestionError(f"“{name[:30]}” is not a power on this map, which has {names}.")


def _by_power(board: Board, lists: Question) -> Iterator[tuple[str, str]]:
    for name in lists.names():
        power = _power(board, name)
        yield from ((power, text) for text in lists.texts(name))


def _units(board: Board, question: Question) -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for power, text in _by_power(board, question.part("units")):
        unit = parse_unit(board, power, text)
        if units.setdefault(unit.at, unit) is not unit:
            raise QuestionError(f"Two units stand in {board.name(unit.at)}.")
    return units


def _holdings(board: Board, lists: Question, allowed: Iterable[str], what: str) -> dict[str, str]:
    owners: dict[str, str] = {}
    for power, key in _by_power(board, lists):
        if key not in allowed:
            raise QuestionError(f"“{key[:30]}” is not a {what} on this map.")
        if owners.setdefault(key, power) != power:
            raise QuestionError(f"Two powers own {board.name(key)}.")
    return owners


def _owners(board: Board, question: Question, owners: Mapping[str, str]) -> Mapping[str, str]:
    if not question.has("centres"):
        return owners
    others = {key: power for key, power in owners.items() if key not in board.centres}
    return others | _holdings(board, question.part("centres"), board.centres, "supply centre")


def _destroyed(board: Board, question: Question) -> frozenset[str]:
    destroyed = frozenset(question.texts("destroyed"))
    if strays := destroyed - board.centres:
        raise QuestionError(f"“{min(strays)[:30]}” is not a supply centre on this map.")
    return destroyed


def _dislodged(position: Position, lists: Question) -> dict[str, Dislodged]:
    board, found = position.board, dict[str, Dislodged]()
    for name in lists.names():
        for entry in lists.parts(name):
            unit = parse_unit(board, _power(board, name), entry.text("unit"))
            if unit.at in found:
                raise QuestionError(f"Two units are dislodged from {board.name(unit.at)}.")
            found[unit.at] = Dislodged(unit, tuple(sorted(set(entry.texts("retreats")))))
            near = board.by_sea[unit.spot] if unit.kind is FLEET else reach(position, unit)
            for haven in found[unit.at].retreats:
                if haven not in near or board.spots[haven][0] in position.units:
                    raise QuestionError(f"“{haven[:30]}” is no retreat for {unit}: it is out of reach or occupied.")
    return found


def _written(board: Board, units: Iterable[Unit]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for unit in sorted(units):
        found.setdefault(board.powers[unit.power].name, []).append(str(unit))
    return found


EXAMPLES = {
    "units": "France: A par, F bre\nGermany: A mun",
    "centres": "France: par, bre, mar",
    "destroyed": "lon, kie",
    "orders": "France: A par - bur, F bre H\nGermany: A mun - bur",
}
LABELS = {"centres": "Who holds each centre, if not as at the start", "destroyed": "Destroyed centres"}
RULES: Mapping[str, Rule] = {"diplomacy.adjudicate": Labelled(answer, LABELS, EXAMPLES)}
