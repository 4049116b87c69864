"""A team's cabinet."""

from engine.audience import Viewer
from engine.gametype import Context
from engine.selectors.clock import date_of
from teams.selectors import offices_of, power_of, support_lines, support_of


def cabinet(viewer: Viewer) -> Context:
    state, team = viewer.state, viewer.own_team
    name, decides = state.game.rulebook["governments"][power_of(state, team).government]
    return {
        "government": name,
        "decides": decides,
        "offices": offices_of(state, team),
        "support": support_of(state, team),
        "support_lines": [(line, date_of(state, line.turn)) for line in reversed(support_lines(state, team))],
    }
