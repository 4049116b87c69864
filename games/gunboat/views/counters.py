"""The counters to move on the hall's physical map, as a panel and as a printed list."""

from dataclasses import dataclass

from django.http import HttpRequest

from engine.audience import Viewer
from engine.gametype import Context
from engine.models import Team
from engine.state import State
from games.gunboat.rules.counters import Shift, shifts
from games.gunboat.selectors import positions
from games.gunboat.views.paper import printed
from mapboard.models import Area
from mapboard.selectors import board

AT_SEA = "At sea"


@dataclass(frozen=True)
class CounterLine:
    shift: Shift
    team: Team | None
    start: Area | None
    end: Area | None

    @property
    def verb(self) -> str:
        return "Take off" if self.end is None else "Bring" if self.start else "Put on"


def counters_to_move(viewer: Viewer) -> Context:
    regions = _by_region(viewer.state, positions.still_to_move(viewer.state))
    return {"regions": regions, "count": sum(len(lines) for _, lines in regions)}


def counter_list(viewer: Viewer, request: HttpRequest) -> Context:
    state, everything = viewer.state, bool(request.GET.get("all"))
    moves = shifts({}, positions.position(state)) if everything else positions.still_to_move(state)
    areas: dict[str, dict[str, list[CounterLine]]] = {}
    for region, lines in _by_region(state, moves):
        for line in lines:
            areas.setdefault(region, {}).setdefault(_where(line).name, []).append(line)
    regions = [(region, list(named.items())) for region, named in areas.items()]
    return printed(state) | {"regions": regions, "everything": everything}


def _by_region(state: State, moves: list[Shift]) -> list[tuple[str, list[CounterLine]]]:
    areas = board.areas(state)
    lines = [
        CounterLine(each, state.teams.get(each.power), areas.get(each.start), areas.get(each.end)) for each in moves
    ]
    regions: dict[str, list[CounterLine]] = {}
    for line in sorted(lines, key=lambda line: (_where(line).name, line.end is not None, line.verb)):
        area = _where(line)
        regions.setdefault(AT_SEA if area.is_sea else area.region or "On land", []).append(line)
    return sorted(regions.items(), key=lambda region: (region[0] == AT_SEA, region[0]))


def _where(line: CounterLine) -> Area:
    area = line.end or line.start
    assert area is not None
    return area
