"""A power's order sheet, the standings and Control's desk."""

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.calendar import clock_face
from engine.core.caretaker import caretaken
from engine.core.feature import Context
from engine.refusals import NotFound
from games.diplomacy.rules.board import Range
from games.diplomacy.rules.pieces import COASTS, Kind, Phase, spot
from games.diplomacy.rules.position import OrderOutcome, Report
from games.diplomacy.rules.records import stored_report
from games.diplomacy.selectors import board, sheets
from games.diplomacy.selectors.terms import length_in_words, range_in_words, terms_in_words
from games.diplomacy.views.scenes import chart, marks

USUAL_MINUTES = (2, 5, 10, 15, 20, 30, 60, 6 * 60, 12 * 60, 24 * 60, 48 * 60, 72 * 60, 168 * 60)
USUAL_RANGES = (2, 3, 4, 6)


def map_page(viewer: Viewer, request: HttpRequest) -> Context:
    return chart(viewer.state)


def sheet(viewer: Viewer, power: str) -> Context:
    state = viewer.state
    if (team := state.teams.get(power)) is None or not viewer.is_privy(team):
        raise NotFound("There is no such order sheet for you.")
    position, phase, lines = board.position_of(state), board.season_of(state).phase, sheets.lines_of(state, team)
    has_orders = team in board.with_orders(state)
    planned = [
        Report(power, line.order, OrderOutcome.VOID if line.warning else OrderOutcome.DONE, "") for line in lines
    ]
    return {
        "team": team,
        "name": board.phase_name(state),
        "clock": clock_face(state),
        "alive": position.is_alive(power),
        "has_orders": has_orders,
        "ready": team not in board.not_ready(state),
        "lines": lines,
        "queries": [_pointed(query) for query in sheets.sheet_of(state, team).queries],
        "unordered": [(unit, position.board.name(unit.at, unit.coast)) for unit in sheets.unordered(state, team)],
        "undone": sheets.left_undone(state, team),
        "retreating": phase is Phase.RETREAT,
        "task": sheets.winter_task(state, team) if phase is Phase.ADJUSTMENT and has_orders else "",
        "data": marks(stored_report(position, phase, report) for report in planned),
    }


def _pointed(query: Context) -> Context:
    """The line in three parts, the middle one being the faulty word."""
    parts = query["line"].partition(query["word"]) if query["word"] else (query["line"], "", "")
    return {**query, "parts": parts}


def draw_vote(viewer: Viewer) -> Context:
    state, team = viewer.state, viewer.own_team
    may_vote = team in board.survivors(state) and not state.calendar.finished
    return {"may_vote": may_vote, "agreed": sheets.sheet_of(state, team).wants_draw}


def standings(viewer: Viewer) -> Context:
    state = viewer.state
    position, awaited = board.position_of(state), board.not_ready(state)
    rows = [
        {
            "team": team,
            "centres": [position.board.name(centre) for centre in position.centres_of(code)],
            "units": [f"{unit.kind} {position.board.name(unit.at, unit.coast)}" for unit in position.units_of(code)],
            "alive": position.is_alive(code),
            "awaited": team in awaited,
            "caretaker": team in caretaken(state),
        }
        for code, team in sorted(state.teams.items(), key=lambda each: -len(position.centres_of(each[0])))
    ]
    return {
        "rows": rows,
        "needed": board.needed_to_win(state),
        "destroyed": sorted(map(position.board.name, position.destroyed)),
        "terms": terms_in_words(state),
    }


def terms(viewer: Viewer) -> Context:
    state = viewer.state
    agreed, limit = board.terms_of(state), board.board_of(state).missile_range
    lengths = sorted({*USUAL_MINUTES, agreed.movement_minutes, agreed.other_minutes})
    return {
        "terms": agreed,
        "calendar": state.calendar,
        "allowed": not state.calendar.finished and (viewer.is_control or not state.calendar.umpired),
        "lengths": [(minutes, length_in_words(minutes)) for minutes in lengths],
        "ranges": [(str(each), range_in_words(each)) for each in dict.fromkeys([*Range, *USUAL_RANGES, limit])],
        "last_year": board.year_of(state, state.calendar.last_turn),
        "options_open": board.board_of(state).is_modern and not board.phases_played(state),
        "begun": bool(board.phases_played(state)),
    }


def sheet_card(viewer: Viewer, request: HttpRequest) -> Context:
    if (team := viewer.state.teams.get(request.GET.get("power", ""))) is None:
        raise NotFound("There is no such power.")
    return {"power": team, "position": clock_face(viewer.state).position}


def place_card(viewer: Viewer, request: HttpRequest) -> Context:
    position, at = board.position_of(viewer.state), request.GET.get("at", "")
    places = position.board
    if at not in places.neighbours and at not in places.by_air:
        raise NotFound("No unit can enter that place.")
    coasts = [coast for coast in places.coasts.get(at, ()) if coast]
    return {
        "at": at,
        "version": board.situation_of(viewer.state).version,
        "name": places.name(at),
        "unit": position.units.get(at),
        "owner": position.owners.get(at),
        "coasts": [(spot(at, coast), COASTS[coast].capitalize()) for coast in coasts],
        "is_air": at in places.by_air,
        "can_be_destroyed": at in places.centres and (places.is_modern or at in position.destroyed),
        "destroyed": at in position.destroyed,
        "kinds": [kind for kind in Kind if places.is_modern or kind in (Kind.ARMY, Kind.FLEET)],
        "teams": viewer.state.teams.values(),
    }
