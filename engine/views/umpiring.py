"""The panels for dice that are waiting, and for a lock or news that Control is holding."""

from engine.audience import Viewer
from engine.gametype import CONTROL_ONLY, PLAYERS, Context, Panel, game_type_of
from engine.models import Hold, NewsItem
from engine.selectors.clock import next_lock
from engine.selectors.rolls import open_rolls


def holds(viewer: Viewer) -> Context:
    state = viewer.state
    held = state.rows(Hold)
    return {
        "lock": next_lock(state),
        "waits": state.calendar.lock_waits,
        "for_word": any(each.team is None for each in held),
        "sheets": [each.team for each in held if each.team],
        "can_type": any(page.slug == "type-in" for page in game_type_of(state.game).pages),
        "news_held": state.calendar.news_held,
        "stories": state.query(NewsItem).filter(on_hold=True, removed=False).count(),
    }


def dice(viewer: Viewer) -> Context:
    return {"rolls": open_rolls(viewer), "umpire": viewer.is_control}


UMPIRING_PANELS = (
    Panel("holds", "engine/panels/holds.html", holds, CONTROL_ONLY),
    Panel("rolls", "engine/panels/rolls.html", dice, PLAYERS),
)
