"""What each unit has been sent to do. It is public from the lock that reveals the order."""

from collections.abc import Iterable

from engine.models import Team
from engine.state import State, derived
from games.gunboat.models import Mission
from mapboard.models import Area, Force


@derived
def by_force(state: State, turn: int) -> dict[str, Mission]:
    return {mission.force.key: mission for mission in state.grouped(Mission, "turn", turn)}


@derived
def open_missions(state: State) -> list[Mission]:
    """In map order, then by power, whatever order they were given in."""
    missions = (each for each in state.grouped(Mission, "turn", state.turn) if each.stage != Mission.Stage.OVER)
    return sorted(missions, key=lambda each: (each.area.made, each.team.made, each.force.made))


@derived
def on_way(state: State) -> list[Mission]:
    return [mission for mission in alive(open_missions(state)) if mission.stage == Mission.Stage.ON_WAY]


def bound_for(state: State, area: Area, *tasks: str, team: Team | None = None) -> list[Mission]:
    missions = _by_area(state).get(area.key, ())
    return [each for each in missions if each.task in tasks and (team is None or each.team_id == team.id)]


@derived
def _by_area(state: State) -> dict[str, list[Mission]]:
    found: dict[str, list[Mission]] = {}
    for mission in alive(open_missions(state)):
        found.setdefault(mission.area.key, []).append(mission)
    return found


def in_place(missions: Iterable[Mission]) -> list[Mission]:
    return [mission for mission in missions if mission.stage == Mission.Stage.IN_PLACE]


def alive(missions: Iterable[Mission]) -> list[Mission]:
    return [mission for mission in missions if mission.force.stage == Force.Stage.ON_MAP]


def forces_on(missions: Iterable[Mission]) -> list[Force]:
    return [mission.force for mission in missions]


def is_idle(state: State, force: Force) -> bool:
    return force.key not in by_force(state, state.turn)


def staying(state: State, turn: int, team: Team | None = None, area: Area | None = None) -> list[Mission]:
    """The beaten units that stayed in the field, and so must try again in `turn`."""
    last_turn = alive(state.grouped(Mission, "turn", turn - 1))
    return [each for each in last_turn if each.stays and team in (None, each.team) and area in (None, each.area)]


def was_beaten(state: State, force: Force) -> bool:
    """A defeat is forgotten after a win, or a turn out of action."""
    last = by_force(state, state.turn - 1).get(force.key)
    return last is not None and last.beaten
