"""While play is frozen the clock stays put and no team can play. Control can still correct anything."""

from engine.audience import Role
from engine.gametype import Action, game_type_of
from engine.refusals import Refusal
from engine.state import State

NOT_PLAY = ("announcements.", "control.ask", "devices.", "seats.")


def require_unfrozen(state: State) -> None:
    """For whatever would move the clock."""
    if game_type_of(state.game).is_frozen(state):
        raise Refusal("Play is frozen. Unfreeze it on the Debrief tab first.")


def require_leave(state: State, action: Action, role: Role) -> None:
    if role is Role.TEAM and not action.name.startswith(NOT_PLAY) and game_type_of(state.game).is_frozen(state):
        raise Refusal("Play is frozen for the debrief.")
