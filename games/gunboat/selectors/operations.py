"""What it costs to use a force (rulebook section 5)."""

import heapq

from engine.models import Team
from engine.state import State, derived
from games.gunboat.selectors.rulebook import prices
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind, WorkKind
from mapboard.selectors import board


def operation_cost(state: State, force: Force, area: Area) -> int:
    """For one turn's fighting in or off a land area. An army overseas pays for each area on its way from home."""
    price = prices(state).force(force.type)
    if force.type.is_ship:
        at_home = not _home_waters(state, force.team).isdisjoint(board.seas_beside(state, area))
    else:
        at_home = area in _near_home(state, force.team)
    if at_home:
        return price.home
    return price.overseas * (_distances(state, force.team)[area] if force.type is ForceKind.ARMY else 1)


@derived
def _home_waters(state: State, team: Team) -> frozenset[Area]:
    return frozenset(sea for home in board.homeland(state, team) for sea in board.seas_beside(state, home))


@derived
def _near_home(state: State, team: Team) -> frozenset[Area]:
    """Home and the railways linked to it, the land next to those, and any coast one sea from home."""
    network = list(board.homeland(state, team))
    for area in network:
        network += [
            other
            for other in board.neighbours(state, area)
            if other.holder == team and other not in network and board.works(state, other, WorkKind.RAILWAY)
        ]
    bases = [*network, *_home_waters(state, team)]
    return frozenset([*network, *(other for base in bases for other in board.neighbours(state, base))])


@derived
def _distances(state: State, team: Team) -> dict[Area, int]:
    """The areas entered on the shortest way from home, land and sea alike."""
    found: dict[Area, int] = {}
    frontier = [(0, home.key) for home in board.homeland(state, team)]
    while frontier:
        distance, key = heapq.heappop(frontier)
        if (area := board.areas(state)[key]) not in found:
            found[area] = distance
            for other in board.neighbours(state, area):
                heapq.heappush(frontier, (distance + 1, other.key))
    return {area: found.get(area, len(found)) for area in state.rows(Area)}
