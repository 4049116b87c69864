"""The panels that say whom the game waits for, and that set its pace and its caretakers."""

from engine.clock.selectors import is_present, yet_to_act
from engine.core.audience import Viewer
from engine.core.calendar import clock_face, step_of
from engine.core.caretaker import caretaken
from engine.core.feature import PLAYERS, Context, Panel
from engine.core.registry import game_type_of
from engine.journal.requestable import refusal_for, unanswered
from engine.models import Team
from engine.pace.selectors import is_waiting, known_to_be_asked
from engine.seats.seating import devices_seen_by


def waiting(viewer: Viewer) -> Context:
    """A team's having a choice to answer may be a secret, and so is its readiness in a timed game."""
    state = viewer.state
    by_ready = step_of(state).waits_for is None
    shown = not (by_ready and state.calendar.timed)
    unready = [who for who in yet_to_act(state) if is_present(state, who)] if shown else []
    asking, clock = [] if state.calendar.umpired else unanswered(state), clock_face(state)
    asked = known_to_be_asked(viewer) if shown and not asking else []
    awaited = [who for who in dict.fromkeys([*unready, *asked]) if is_present(state, who)]
    # A step that names nobody, and yet does not end, has already shown that somebody has a choice.
    awaits_private_answer = (
        shown and not (awaited or asking) and (clock.running or clock.needs_no_start) and is_waiting(state)
    )
    return {
        "clock": clock,
        "awaits_private_answer": awaits_private_answer,
        "refusal": refusal_for(viewer) if viewer.team and not state.calendar.umpired else "",
        "unready": viewer.team in unready,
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


PANELS = (
    Panel("waiting", "engine/pace/waiting.html", waiting),
    Panel("pace", "engine/pace/pace.html", pace, PLAYERS),
    Panel("hall-clock", "engine/clock/hall_clock.html", waiting, public=True),
)
