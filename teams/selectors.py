"""Powers, their offices and their Domestic Support. All of it is public."""

from dataclasses import dataclass

from engine.models import Person, Team, TrackLine
from engine.people.selectors import people_of
from engine.store.state import State, derived
from engine.tracks.selectors import as_turn_began, lines_on, value_of
from teams.models import Office, Power, Shuffle, Tenure
from teams.rules import SUPPORT, Government, SupportKind, TeamPost, leading_post, rotation


def power_of(state: State, team: Team) -> Power:
    return state.index(Power, "team_id")[team.id]


def adjective_of(state: State, team: Team) -> str:
    return power_of(state, team).adjective


def offices_of(state: State, team: Team) -> list[Office]:
    return state.grouped(Office, "team_id", team.id)


def office_at(state: State, team: Team, post: str) -> Office | None:
    return next((office for office in offices_of(state, team) if office.post == post), None)


def leader_of(state: State, team: Team) -> Office:
    offices = {office.kind: office for office in offices_of(state, team)}
    return offices[leading_post(power_of(state, team).kind, offices)]


def government_name(state: State, government: Government) -> str:
    return str(state.game.rulebook["governments"][government][0])


def player_named(state: State, team: Team, name: str) -> Person | None:
    return next((player for player in people_of(state, team) if player.name.casefold() == name.casefold()), None)


def tenures_of(state: State, team: Team) -> list[Tenure]:
    return state.grouped(Tenure, "team_id", team.id)


def signatories_of(state: State, team: Team) -> list[Office]:
    return [office for office in offices_of(state, team) if TeamPost(office.post).signs_treaties]


def first_senior_post(state: State, team: Team) -> TeamPost:
    """For a declaration whose form names nobody."""
    return next((TeamPost(office.post) for office in signatories_of(state, team)), TeamPost.HEAD_OF_STATE)


def support_lines(state: State, team: Team) -> list[TrackLine]:
    return lines_on(state, SUPPORT, team)


def support_of(state: State, team: Team) -> int:
    return value_of(state, SUPPORT, team)


def opening_support(state: State, team: Team) -> int:
    """As this turn opened. The first line is the scenario's starting figure."""
    return as_turn_began(state, SUPPORT, team, state.turn) if state.turn > 1 else support_lines(state, team)[0].amount


def has_had(state: State, team: Team, kind: SupportKind) -> bool:
    """Whether this turn's Support already has a line of this kind."""
    return any((line.kind, line.turn) == (kind, state.turn) for line in support_lines(state, team))


@derived
def support_by_turn(state: State, team: Team) -> list[int]:
    """The opening figure, then each turn's so far. A government that fell is shown at the figure that felled it."""
    lines = support_lines(state, team)
    figures = [sum(line.amount for line in lines[:1])]
    for turn in range(1, state.turn + 1):
        so_far = [line for line in lines if line.turn <= turn]
        falls = [at for at, line in enumerate(so_far) if (line.kind, line.turn) == (SupportKind.FRESH_START, turn)]
        figures.append(sum(line.amount for line in (so_far[: falls[0]] if falls else so_far)))
    return figures


def shuffle_of(state: State, team: Team) -> Shuffle | None:
    """This turn's, whether it is still due or has been made."""
    return next((each for each in state.grouped(Shuffle, "team_id", team.id) if each.turn == state.turn), None)


def shuffle_due(state: State, team: Team) -> Shuffle | None:
    return next((each for each in state.grouped(Shuffle, "team_id", team.id) if not each.done), None)


def holders_of(state: State, team: Team) -> dict[TeamPost, str]:
    """A holder is a player's name. In a team that has entered none, it is the post that the person has now."""
    named = bool(people_of(state, team))
    return {office.kind: office.player_name if named else office.post for office in offices_of(state, team)}


@dataclass(frozen=True)
class ShufflePlan:
    """A shuffle as it would take effect now. `people` gives each possible holder in words."""

    people: dict[str, str]
    before: dict[TeamPost, str]
    proposed: dict[TeamPost, str]
    staying: frozenset[TeamPost]
    leader: TeamPost
    amended: dict[TeamPost, str] | None

    @property
    def after(self) -> dict[TeamPost, str]:
        """An amendment lapses if the team has since changed under it."""
        return self.amended if self.amended and not self.fault_in(self.amended) else self.proposed

    def fault_in(self, holders: dict[TeamPost, str]) -> tuple[TeamPost, str] | None:
        for post, holder in holders.items():
            if holder and holder not in self.people:
                return post, "Choose somebody who is in the team."
            if post in self.staying and holder != self.before[post]:
                return post, "A constitutional monarch keeps the throne until death."
        outgoing = self.before[self.leader]
        if self.proposed[self.leader] != outgoing and holders[self.leader] in (outgoing, ""):
            return self.leader, "In a shuffle the government must pass to somebody else."
        return None


def plan_of(state: State, shuffle: Shuffle) -> ShufflePlan:
    team, before = shuffle.team, holders_of(state, shuffle.team)
    names = [player.name for player in people_of(state, team)]
    people = {name: name for name in names} or {o.post: f"The present {o.title}" for o in offices_of(state, team)}
    reigns = (
        power_of(state, team).kind is Government.CABINET_MONARCHY and TeamPost.HEAD_OF_STATE not in shuffle.succeeded
    )
    staying = frozenset([TeamPost.HEAD_OF_STATE] if reigns else [])
    return ShufflePlan(
        people=people,
        before=before,
        proposed=rotation(before, [name for name in names if name not in before.values()], staying),
        staying=staying,
        leader=leader_of(state, team).kind,
        amended=shuffle.amended and {post: shuffle.amended[post] for post in before},
    )
