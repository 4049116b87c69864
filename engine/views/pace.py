"""The panels that say whom the game waits for, and that set its pace and its caretakers."""

from engine.audience import Viewer
from engine.gametype import PLAYERS, Context, Panel, game_type_of
from engine.models import Team
from engine.selectors.clock import clock_face
from engine.selectors.pace import caretaken, is_present, step_of, yet_to_act
from engine.selectors.people import devices_seen_by
from engine.selectors.requests import unanswered


def waiting(viewer: Viewer) -> Context:
    """Open choices are left out, since a team's having one may be a secret. So is readiness in a timed game."""
    state = viewer.state
    by_ready = step_of(state).waits_for is None
    shown = not (by_ready and state.calendar.timed)
    awaited = [who for who in yet_to_act(state) if is_present(state, who)] if shown else []
    asking = [] if state.calendar.umpired else unanswered(state)
    return {
        "clock": clock_face(state),
        "teams": [who for who in awaited if who and who != viewer.team],
        "asked": [choice.team.in_words for choice in asking if choice.team],
        "asking": asking and asking[0].title,
        "control": None in awaited,
        "mine": viewer.team is not None and viewer.team in awaited,
        "by_ready": by_ready and shown and viewer.team is not None,
        "runs_clock": viewer.team is not None and not state.calendar.umpired,
    }


def pace(viewer: Viewer) -> Context:
    state = viewer.state
    caretaker = game_type_of(state.game).caretaker
    return {
        "deserted": _deserted(viewer) if viewer.is_control else [],
        "allowed": viewer.is_control or not state.calendar.umpired,
        "calendar": state.calendar,
        "clock": clock_face(state),
        "temperaments": caretaker.temperaments.items() if caretaker else (),
        "has_war": caretaker and caretaker.has_war,
        "teams": [(team, caretaken(state).get(team)) for team in state.teams.values()] if caretaker else [],
    }


def _deserted(viewer: Viewer) -> list[Team]:
    state, joined = viewer.state, {device.seat.team for device in devices_seen_by(viewer)}
    return [team for code, team in state.teams.items() if code not in joined and team not in caretaken(state)]


PACE_PANELS = (
    Panel("waiting", "engine/panels/waiting.html", waiting),
    Panel("pace", "engine/panels/pace.html", pace, PLAYERS),
)
