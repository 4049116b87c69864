"""Orders and their effects in plain words."""

from collections.abc import Sequence

from games.diplomacy.rules.board import Board
from games.diplomacy.rules.pieces import BOMB, BUILD, CONVOY, DISBAND, HOLD, LAUNCH, MOVE, WAIVE, Order, Phase
from games.diplomacy.rules.position import Position

REPLACED = "replaced by a later order to the same unit"


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def order_in_words(board: Board, order: Order, phase: Phase) -> str:
    verb, name = order.verb, board.name
    if verb is WAIVE:
        return "Waive a build"
    if verb is BUILD:
        return f"Build {new_unit(board, order)}"
    if verb is DISBAND:
        return f"Disband the {order.kind.label} in {name(order.at)}"
    unit = f"{order.kind.label.capitalize()} in {name(order.at)}"
    if verb is HOLD:
        return f"{unit} holds"
    if verb is BOMB:
        return f"{unit} bombs"
    if verb is LAUNCH:
        return f"{unit} launches at {name(order.to)}"
    if verb is MOVE:
        goes = "retreats" if phase is Phase.RETREAT else "moves"
        return f"{unit} {goes} to {name(order.to, order.coast)}" + (" by convoy" if order.via_convoy else "")
    aided = f"the {order.other_kind.label} in {name(order.other)}"
    if verb is CONVOY:
        return f"{unit} convoys {aided} to {name(order.to)}"
    return f"{unit} supports {aided} " + (f"into {name(order.to, order.coast)}" if order.to else "to hold")


def new_unit(board: Board, build: Order) -> str:
    return f"{'an' if build.kind == 'A' else 'a'} {build.kind.label} in {board.name(build.at, build.coast)}"


def no_unit(board: Board, power: str, order: Order) -> str:
    if order.verb in (BUILD, WAIVE):
        return "ignored: units are built in winter"
    return f"ignored: {board.powers[power].name} has no unit in {board.name(order.at)}"


def strike_in_words(position: Position, launch: Order) -> str:
    board, lost = position.board, []
    if (victim := position.units.get(launch.to)) and launch.to != launch.at:
        lost.append(f"{board.powers[victim.power].name}’s {victim.kind.label}")
    if launch.to in position.centres:
        lost.append("the supply centre")
    return f"struck {board.name(launch.to)}" + (f", destroying {listed(lost)}" if lost else ", where nothing stood")
