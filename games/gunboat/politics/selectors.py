"""What a government may do about its Support, and what fate has in store. Only Control is shown the future."""

from typing import Any

from engine.core.audience import Viewer
from engine.core.calendar import has_reached
from engine.models import Team
from engine.people.selectors import people_of
from engine.store.state import State
from finance.rules import gross_of
from games.gunboat.income.selectors import income_lines
from games.gunboat.rulebook.selectors import settings
from teams import selectors as teams
from teams.models import Death
from teams.rules import Government, SupportKind, TeamPost, bribe_price

Json = dict[str, Any]


def bribe_cost(state: State, team: Team) -> int:
    return bribe_price(gross_of(income_lines(state, team, state.turn)), settings(state).bribe_percent)


def why_no_bribe(state: State, team: Team) -> str:
    if teams.has_had(state, team, SupportKind.BRIBE):
        return "The public has been bribed once this turn, and will not be again."
    return "It is too late for this turn: a bribe must come before step 13." if has_reached(state, "events") else ""


def has_monarch(state: State, team: Team) -> bool:
    constitutional = teams.power_of(state, team).kind is Government.CABINET_MONARCHY
    return constitutional and teams.office_at(state, team, TeamPost.HEAD_OF_STATE) is not None


def why_no_displeasure(state: State, team: Team) -> str:
    if not has_monarch(state, team):
        return "Only a constitutional monarch can rebuke the government."
    spoken = teams.has_had(state, team, SupportKind.DISPLEASURE)
    return "The monarch has spoken once this turn, and may not again." if spoken else ""


def death_list(viewer: Viewer) -> list[Death]:
    known = (death for death in viewer.state.rows(Death) if death.announced or viewer.is_control)
    return sorted(known, key=lambda death: death.turn)


def describe(viewer: Viewer) -> Json:
    state = viewer.state
    return {
        "governments": {code: _government(state, team) for code, team in state.teams.items()},
        "deaths": [
            {"team": d.team.code, "post": d.post, "turn": d.turn, "announced": d.announced}
            | ({"key": d.key, "successor": d.successor} if viewer.is_control else {})
            for d in death_list(viewer)
        ],
    }


def _government(state: State, team: Team) -> Json:
    facts: Json = {
        "offices": {
            office.post: {"title": office.title, "character": office.character, "player": office.player_name}
            for office in teams.offices_of(state, team)
        },
        "players": [player.name for player in people_of(state, team)],
        "past_offices": [
            {"post": t.post, "title": t.title, "character": t.character, "player": t.player_name}
            | {"from_turn": t.since_turn, "to_turn": t.until_turn, "ended_by": t.ended_by}
            for t in teams.tenures_of(state, team)
        ],
        "support_ledger": [
            {"turn": line.turn, "amount": line.amount, "reason": line.reason}
            for line in teams.support_lines(state, team)
        ],
        "support_by_turn": teams.support_by_turn(state, team)[1:],
        "bribe": bribe_cost(state, team),
    }
    if shuffle := teams.shuffle_due(state, team):
        holders = teams.plan_of(state, shuffle).after
        facts["shuffle"] = {"reasons": shuffle.reasons, "holders": {post.value: who for post, who in holders.items()}}
    return facts
