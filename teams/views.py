"""Offices, shuffles and Domestic Support as the pages show them."""

from engine.core.audience import Viewer
from engine.core.calendar import date_of
from engine.core.feature import Context
from engine.models import Team
from engine.people.selectors import people_of
from engine.refusals import NotFound
from engine.store.state import State
from engine.web.charts import Axes, Box
from teams import selectors
from teams.models import Shuffle
from teams.rules import TeamPost, deputy_for
from teams.services.shuffles import resignations_of

# A Support graph's drawing area, and the least range of figures that it covers.
GRAPH = Box(left=0, right=200, top=0, bottom=56)
LEAST_RANGE = (-2, 10)


def own_team(viewer: Viewer, code: str) -> Team:
    team = viewer.state.teams.get(code)
    if team is None or not viewer.is_privy(team):
        raise NotFound("That is not your cabinet.")
    return team


def government(state: State, team: Team) -> Context:
    kind, offices = selectors.power_of(state, team).kind, selectors.offices_of(state, team)
    filled = {office.kind: office for office in offices if office.player}
    players, resigned = people_of(state, team), resignations_of(state, team)
    shuffle = selectors.shuffle_due(state, team)
    return {
        "team": team,
        "kind": kind,
        "government": selectors.government_name(state, kind),
        "decides": state.game.rulebook["governments"][kind][1],
        "offices": [
            {
                "office": office,
                "deputy": filled[deputy] if (deputy := deputy_for(office.kind, filled)) else None,
                "resigned": office.post in resigned,
                "may_resign": not (office.kind is TeamPost.HEAD_OF_STATE and kind.is_crowned),
            }
            for office in offices
        ],
        "players": players,
        "without_office": [p.name for p in players if all(office.player != p for office in offices)],
        "shuffle": shuffle and _shuffle(state, shuffle),
        "support": selectors.support_of(state, team),
        "ledger": [(line, date_of(state, line.turn)) for line in reversed(selectors.support_lines(state, team))],
    }


def appointments(viewer: Viewer, code: str) -> Context:
    team = own_team(viewer, code)
    version = max(office.version for office in selectors.offices_of(viewer.state, team))
    others = [other for other in viewer.state.teams.values() if other != team]
    return government(viewer.state, team) | {"version": version, "others": others}


def shuffle_call(viewer: Viewer) -> Context:
    return {"shuffle": selectors.shuffle_due(viewer.state, viewer.own_team)}


def annals(viewer: Viewer, code: str) -> Context:
    """Who has held each of a power's offices, and every change in its Support."""
    state = viewer.state
    if (team := state.teams.get(code)) is None:
        raise NotFound("There is no such team in this game.")
    past = selectors.tenures_of(state, team)
    spells = [
        {
            "office": office,
            "since": date_of(state, office.since_turn),
            "past": [
                (tenure, date_of(state, tenure.since_turn), date_of(state, tenure.until_turn))
                for tenure in past
                if tenure.post == office.post
            ],
        }
        for office in selectors.offices_of(state, team)
    ]
    return government(state, team) | {"spells": spells}


def governments(viewer: Viewer) -> Context:
    state = viewer.state
    return {
        "rows": [
            {
                "team": team,
                "government": selectors.government_name(state, selectors.power_of(state, team).kind),
                "leader": selectors.leader_of(state, team),
                "support": selectors.support_of(state, team),
                "shuffle": selectors.shuffle_of(state, team),
            }
            for team in state.teams.values()
        ]
    }


def support_chart(viewer: Viewer) -> Context:
    """A small graph for each power, all to one scale."""
    state = viewer.state
    histories = {team: selectors.support_by_turn(state, team) for team in state.teams.values()}
    figures = [*LEAST_RANGE, *(figure for history in histories.values() for figure in history)]
    axes = Axes(GRAPH, state.turn, min(figures), max(figures))
    return {
        "graphs": [
            {
                "team": team,
                "support": selectors.support_of(state, team),
                "points": [
                    {
                        "x": axes.x(turn),
                        "y": axes.y(figure),
                        "figure": figure,
                        "date": date_of(state, turn) if turn else "At the start",
                    }
                    for turn, figure in enumerate(history)
                ],
            }
            for team, history in histories.items()
        ],
        "zero": axes.y(0),
        "first": date_of(state, 1),
        "last": date_of(state),
    }


def _shuffle(state: State, shuffle: Shuffle) -> Context:
    plan = selectors.plan_of(state, shuffle)
    return {
        "reasons": shuffle.reasons,
        "people": plan.people.items(),
        "alone": plan.proposed[plan.leader] == plan.before[plan.leader],
        "rows": [
            {"office": office, "next": plan.after[office.kind], "stays": office.kind in plan.staying}
            for office in selectors.offices_of(state, shuffle.team)
        ],
    }
