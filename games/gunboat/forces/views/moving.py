"""Moving forces from the map: what a force can reach, by which way, and for how much."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.calendar import date_of, is_open, sheet_turn
from engine.core.feature import CONTROL_ONLY, TEAMS_ONLY, Context, Page, Panel, Sheet
from engine.orders.selectors import open_sheet
from engine.orders.services import require_open
from engine.refusals import NotFound, Refusal
from finance.wording import money
from games.gunboat.forces import moves
from games.gunboat.missions.operations import move_route
from games.gunboat.missions.tasks import free_forces, require_free
from games.gunboat.orders.offers import Offer, offer, priced
from mapboard.models import Area, Force, Passage
from mapboard.selectors import board, routes
from mapboard.selectors.overlay import CALM, MARKED
from mapboard.selectors.passages import waterway
from mapboard.selectors.routes import Route
from mapboard.views import area_named

# A phone opens on what lies within a route of this many areas, both ends included.
NEARBY = 4


def move_offers(sheet: Sheet, area: Area) -> Iterator[Offer]:
    """For the card of an area that is the destination. Ships are offered a port only from the move bar."""
    state = sheet.state
    free = [force for force in free_forces(sheet) if force.area != area]
    own = [
        force
        for force in free
        if force.type.is_ship == area.is_sea or routes.waiver_for(state, force, area, sheet.turn)
    ]
    units = priced(own, lambda force: moves.price_of(sheet, force, area))
    if able := [unit for unit in units if not unit.reason]:
        nearest = min(
            able, key=lambda unit: (unit.cost, len(move_route(state, unit.force, area, turn=sheet.turn).areas))
        )
        about = "In peace, at step 9. A force has one task a turn."
        values = {"area": area, "forces": [nearest.force]}
        yield offer(sheet, moves.MOVE, "Move forces here", about, values, units=units, topic="movement")
    elif units and area.is_sea:
        yield Offer(moves.MOVE, "Move forces here", "", {}, topic="coaling", reason=units[0].reason)


def move_bar(viewer: Viewer, request: HttpRequest) -> Context:
    """`with` is the force that was picked. Others in its area may be ticked to go too."""
    state, sheet = viewer.state, open_sheet(viewer.state, viewer.own_team)
    own = {force.key: force for force in board.forces_of(state, sheet.team, building_too=True)}
    if (picked := own.get(request.GET.get("with", ""))) is None:
        raise NotFound("You have no such force.")
    company = [f for f in free_forces(sheet) if f.area == picked.area and f.type.is_ship == picked.type.is_ship]
    ticked = request.GET.getlist("forces")
    # A counter stands for a whole stack, and its first unit may be the one that is busy.
    first = min(company, key=lambda force: (force != picked, force.kind != picked.kind), default=picked)
    going = [force for force in company if force.key in ticked] or [first]
    shown: Context = {
        "first_picked": picked,
        "picked": going[0],
        "company": company,
        "going": going,
        "turn": sheet.turn,
    }
    try:
        require_open(state, "C")
        require_free(sheet, going)
    except Refusal as refusal:
        return shown | {"barred": refusal.message, "plot": {"lit": [], "near": [], "from": picked.area.key}}
    reach = _reach(sheet, going)
    lit = [area for area in reach if area.is_sea == picked.type.is_ship]
    near = [area for area in lit if len(move_route(state, going[0], area, turn=sheet.turn).areas) <= NEARBY]
    plot = {"from": picked.area.key, "lit": _keys(lit), "near": _keys(near), "lens": _price_lens(reach)}
    if key := request.GET.get("area"):
        area = area_named(viewer, key)
        made = offer(sheet, moves.MOVE, "", "", {"area": area, "forces": going})
        shown |= {"area": area, "offer": made, "out_of_reach": area not in reach}
        plot["to"] = area.key
        if made.quote:
            stops = _stops(move_route(state, going[0], area, turn=sheet.turn))
            shown["way"], plot["route"] = [stop.name for stop in stops[1:-1]], _keys(stops)
    return shown | {"plot": plot, "reach": sorted(reach.items(), key=lambda pair: (pair[0] not in lit, pair[0].name))}


def on_station(viewer: Viewer, key: str) -> Context:
    """For an area's card: its straits and canals, and the viewer's own forces there that could move."""
    state, area = viewer.state, area_named(viewer, key)
    may_move = viewer.team is not None and is_open(state, "C")
    free = free_forces(open_sheet(state, viewer.own_team)) if may_move else []
    return {
        "movable": {force.type.is_ship: force for force in reversed(free) if force.area == area}.values(),
        "waterways": [waterway(viewer, passage) for passage in board.passages_of(state, area)],
        "own": viewer.team,
    }


def waiver_card(viewer: Viewer, request: HttpRequest) -> Context:
    state = viewer.state
    team = state.teams.get(request.GET.get("team", "")) or next(iter(state.teams.values()))
    return {
        "teams": state.teams.values(),
        "chosen": team,
        "forces": board.forces_of(state, team, building_too=True),
        "places": sorted((area.name, area.key) for area in state.rows(Area)),
        "date": date_of(state, sheet_turn(state)),
    }


def _reach(sheet: Sheet, forces: list[Force]) -> dict[Area, int]:
    """Where all of them can go together, with the price."""
    state, reach = sheet.state, {}
    for area in state.rows(Area):
        if all(
            routes.may_stay(state, f, area, sheet.turn) or routes.waiver_for(state, f, area, sheet.turn) for f in forces
        ):
            with suppress(Refusal):
                reach[area] = sum(moves.price_of(sheet, force, area) for force in forces)
    return reach


def _price_lens(reach: dict[Area, int]) -> dict[str, dict[str, str]] | None:
    if not any(reach.values()):
        return None
    return {
        area.key: {"colour": MARKED if cost else CALM, "label": money(cost) if cost else "Free"}
        for area, cost in reach.items()
    }


def _stops(route: Route) -> list[Area | Passage]:
    """The areas, with each strait or canal in its place between them."""
    used = {passage.key: passage for passage in route.passages}
    stops: list[Area | Passage] = [route.areas[0]]
    for here, there in pairwise(route.areas):
        stops += [*(used[via] for key, via in here.borders if key == there.key and via in used), there]
    return stops


def _keys(places: Iterable[Area | Passage]) -> list[str]:
    return [place.key for place in places]


PANELS = (Panel("on-station", "gunboat/forces/on_station.html", on_station, has_subject=True),)
PAGES = (
    Page("move", "gunboat/forces/move_bar.html", TEAMS_ONLY, context=move_bar),
    Page("waive", "gunboat/forces/waiver_card.html", CONTROL_ONLY, context=waiver_card),
)
