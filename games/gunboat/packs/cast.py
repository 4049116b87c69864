"""A power's offices, as the cast list deals them and as their players' own seats show them."""

from collections.abc import Sequence

from engine.core.audience import Viewer
from engine.core.gametype import Duties
from engine.models import Person, Team
from engine.people.selectors import people_of
from engine.store.state import State
from engine.wording import listed
from features.cast.casting import set_players
from features.cast.reading import CastPart, Company
from teams.models import Briefing, Office
from teams.rules import TeamPost
from teams.selectors import adjective_of, leader_of, offices_of, tenures_of
from teams.services.offices import deal_secret, install

# After the leader's, the offices that most need a player of their own.
BUSIEST = (
    TeamPost.TREASURY,
    TeamPost.COLONIAL,
    TeamPost.FOREIGN,
    TeamPost.WAR,
    TeamPost.HEAD_OF_GOVERNMENT,
    TeamPost.HEAD_OF_STATE,
    *TeamPost,
)
GOES_WITH: dict[str, str] = {TeamPost.NAVY: TeamPost.WAR, TeamPost.AMBASSADOR: TeamPost.FOREIGN}
# The page that each office's seat opens on. The heads of state and government open on the order sheet.
DESKS = {
    TeamPost.TREASURY: "treasury",
    TeamPost.COLONIAL: "map",
    TeamPost.FOREIGN: "foreign-office",
    TeamPost.WAR: "forces",
    TeamPost.NAVY: "forces",
    TeamPost.AMBASSADOR: "foreign-office",
}
LABELS: dict[str, str] = {post: post.label for post in TeamPost}


def company(state: State, team: Team) -> Company:
    leader, offices = leader_of(state, team), offices_of(state, team)
    ranked = sorted(offices, key=lambda office: office != leader)
    return Company(
        team.code,
        team.name,
        adjective_of(state, team),
        titles={office.kind: office.title for office in offices},
        labels=LABELS,
        dealt_first=(leader.kind, *BUSIEST),
        goes_with=GOES_WITH,
        now=[CastPart(p.name, tuple(o.kind for o in ranked if o.player == p)) for p in people_of(state, team)],
    )


def seat(state: State, team: Team, parts: Sequence[CastPart]) -> None:
    players = set_players(state, team, parts)
    holders = {post: player for part, player in zip(parts, players, strict=True) for post in part.posts}
    for office in offices_of(state, team):
        holder = holders.get(office.kind)
        # A team may have changed its offices round, and saving the list as it stands must not pass a secret on.
        is_dealt = holder != office.player or not office.confidant
        install(state, office, holder, office.character, "Replaced")
        if is_dealt:
            deal_secret(state, office)


def new_offices(viewer: Viewer) -> list[tuple[str, str]]:
    """A shuffle may take effect by itself as the turn ends, and move a player who has not been looking."""
    state, person = viewer.state, viewer.person
    if person is None or person.team is None:
        return []
    held = state.grouped(Office, "player_id", person.id)
    tenures = tenures_of(state, person.team)
    recent = [each for each in tenures if each.until_turn >= state.turn - 1]
    left = {each.post for each in recent if each.player_name == person.name}
    taken = {each.post for each in recent if each.player_name != person.name}
    posts = {office.post for office in held}
    if not (left - posts or taken & posts):
        return []
    titles = listed(office.title for office in held) or "without portfolio"
    # One who goes back to offices that they held before must be told again.
    moves = sum(each.player_name == person.name for each in tenures)
    return [(f"offices-{moves}-{'-'.join(sorted(posts))}", f"Your offices have changed. You are now {titles}.")]


def duties(state: State, person: Person) -> Duties:
    """One who has several offices opens on the busiest."""
    held = state.grouped(Office, "player_id", person.id)
    dealt = state.grouped(Office, "confidant", person.key)
    told = []
    for office in held:
        duty = f"{office.kind.duty}."
        told += [f"{office.title}. {duty}" if len(held) > 1 else duty, *(row.text for row in _briefings(state, office))]
    return Duties(
        title=listed([office.title for office in held]) if held else "Without portfolio" if person.team else "",
        page=next((page for post, page in DESKS.items() if any(office.kind is post for office in held)), ""),
        briefing="\n\n".join(filter(None, [*told, person.briefing])),
        character=next((office.character for office in held if office.character), ""),
        secret="\n\n".join(row.secret for office in dealt for row in _briefings(state, office) if row.secret),
    )


def _briefings(state: State, office: Office) -> list[Briefing]:
    return [row for row in state.grouped(Briefing, "post", office.post) if row.team in (None, office.team)]
