from collections.abc import Iterator

from engine.gametype import Invariant
from engine.state import State
from mapboard.models import Area, Force, Investment, Involvement
from mapboard.rules.kinds import ForceKind, Status
from mapboard.selectors import board


def foreigners_keep_out(state: State) -> Iterator[str]:
    closed = (Status.HOME, Status.POSSESSION)
    for row in state.rows(Involvement):
        if (area := row.area).holder_id and (area.status in closed or area.holder_id == row.team_id):
            yield f"{row.team.name} cannot have an Involvement in {row.area.name}, as it is now held."


def investors_are_present(state: State) -> Iterator[str]:
    for unit in state.rows(Investment):
        if unit.live and unit.area.holder_id != unit.team_id and not board.involvement(state, unit.area, unit.team):
            yield f"{unit.team.name} would have investment in {unit.area.name} with no Involvement there."


def troops_are_ashore(state: State) -> Iterator[str]:
    troops = (force for kind in ForceKind if not kind.is_ship for force in state.grouped(Force, "kind", kind))
    for force in troops:
        if force.area.is_sea:
            yield f"The {force.name} of {force.team.name} would be left at sea."


MAP_INVARIANTS = (
    Invariant((Area, Involvement), foreigners_keep_out),
    Invariant((Area, Involvement, Investment), investors_are_present),
    Invariant((Force,), troops_are_ashore),
)
