"""Powers, their offices and their Domestic Support. All of it is public."""

from engine.models import Team
from engine.state import State, derived
from teams.models import Office, Power, SupportLine
from teams.rules import Post


def power_of(state: State, team: Team) -> Power:
    return state.index(Power, "team_id")[team.id]


def adjective_of(state: State, team: Team) -> str:
    return power_of(state, team).adjective


def offices_of(state: State, team: Team) -> list[Office]:
    return state.grouped(Office, "team_id", team.id)


def signatories_of(state: State, team: Team) -> list[Office]:
    return [office for office in offices_of(state, team) if Post(office.post).signs_treaties]


def support_lines(state: State, team: Team) -> list[SupportLine]:
    return state.grouped(SupportLine, "team_id", team.id)


@derived
def support_of(state: State, team: Team) -> int:
    return sum(line.amount for line in support_lines(state, team))
