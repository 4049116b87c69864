"""A team's cabinet, and what only Control knows of deaths to come."""

from engine.core.audience import Viewer
from engine.core.calendar import date_of, turns_to_come
from engine.core.feature import Context
from games.gunboat.politics import selectors
from games.gunboat.rulebook.selectors import settings
from teams.rules import Government, TeamPost
from teams.selectors import government_name, office_at
from teams.views import government, own_team


def cabinet(viewer: Viewer, code: str) -> Context:
    state, team = viewer.state, own_team(viewer, code)
    return government(state, team) | {
        "rules": settings(state),
        "bribe": selectors.bribe_cost(state, team),
        "no_bribe": selectors.why_no_bribe(state, team),
        "has_monarch": selectors.has_monarch(state, team),
        "no_displeasure": selectors.why_no_displeasure(state, team),
        "kinds": [(kind, government_name(state, kind)) for kind in Government],
    }


def deaths(viewer: Viewer) -> Context:
    state = viewer.state
    return {
        "deaths": [
            {
                "death": death,
                "office": office_at(state, death.team, death.post),
                "date": date_of(state, death.turn),
                "due": death.turn <= state.turn,
            }
            for death in selectors.death_list(viewer)
            if not death.announced
        ],
        "teams": state.teams.values(),
        "posts": list(TeamPost),
        "turns": turns_to_come(state),
    }
