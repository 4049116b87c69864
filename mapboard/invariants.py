from collections.abc import Iterator

from engine.gametype import Invariant
from engine.state import State
from mapboard.models import Area, Force, Investment, Involvement
from mapboard.rules.kinds import Status
from mapboard.selectors import board


def foreigners_keep_out(state: State) -> Iterator[str]:
    for row in state.rows(Involvement):
        if row.area.status in (Status.HOME, Status.POSSESSION) or row.area.holder_id == row.team_id:
            yield f"{row.team.name} cannot have an Involvement in {row.area.name}, as it is now held."


def investors_are_present(state: State) -> Iterator[str]:
    for unit in state.rows(Investment):
        if unit.live and unit.area.holder_id != unit.team_id and not board.involvement(state, unit.area, unit.team):
            yield f"{unit.team.name} would have investment in {unit.area.name} with no Involvement there."


def troops_are_ashore(state: State) -> Iterator[str]:
    for force in state.rows(Force):
        if force.area.is_sea and not force.type.is_ship:
            yield f"The {force.name} of {force.team.name} would be left at sea."


MAP_INVARIANTS = (
    Invariant((Area, Involvement), foreigners_keep_out),
    Invariant((Area, Involvement, Investment), investors_are_present),
    Invariant((Force,), troops_are_ashore),
)
