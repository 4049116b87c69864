"""What a game tells the cast list about its teams. One that has no offices, or only fixed roles, need say nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from engine.core.acts import Act
from engine.core.registry import game_type_of
from engine.models import Person, Team
from engine.people.selectors import people
from engine.people.services import add_person
from engine.seats.selectors import all_seats
from engine.seats.services import issue_card
from engine.store.state import State
from engine.tables.names import fold
from features.cast.columns import Listing
from features.cast.reading import Cast, CastPart, Company, unknown_teams


def people_at(state: State, table: str) -> list[Person]:
    return [person for person in people(state).values() if person.sits_at == table]


def person_playing(state: State, table: str, part: CastPart) -> Person:
    """Of several roles that one player has, the first that the list gives."""
    own = [person for person in people_at(state, table) if person.name == part.name]
    return next((role for role in own if role.title and _post_of(role) in part.posts[:1]), own[0])


def secret_roles(state: State, company: Company, part: CastPart) -> list[str]:
    """The titles of those of a player's roles that bring a secret briefing or a group with them."""
    own = (role for role in people_at(state, company.code) if role.title and _post_of(role) in part.posts)
    return [role.title for role in own if role.secret_briefing or role.groups]


def with_roles(state: State, team: Team) -> Company:
    return _company(state, team.code, team.name)


def set_players(state: State, team: Team | None, parts: Sequence[CastPart], table: str = "") -> list[Person]:
    """Returns the person of each part. Whoever stays keeps their seat, and a role keeps its own whoever plays it."""
    here = people_at(state, team.code if team else table)
    holders = {post: part.name for part in parts for post in part.posts}
    for role in (person for person in here if person.title):
        _recast(state, role, holders.get(_post_of(role), ""))
    players = []
    for part in parts:
        player = next((person for person in here if person.name.casefold() == part.name.casefold()), None)
        player = player or add_person(state, team, name=part.name, table=table)
        if player.name != part.name:
            player.change(name=part.name)
        players.append(player)
    return players


@dataclass(frozen=True)
class Casting:
    """`company` describes a team as it stands, and `seat` gives it its parts, once those who go have gone."""

    company: Callable[[State, Team], Company] = with_roles
    seat: Callable[[State, Team, Sequence[CastPart]], object] = set_players


@dataclass(frozen=True)
class Troupes:
    """Shared seats that are no team's, such as a newspaper's, but have players: each one's slug and name.

    `meant_by` gives the name of the one that a cell asks for, or nothing. `found` makes it, and returns its slug.
    """

    listed: Callable[[State], Iterable[tuple[str, str]]]
    meant_by: Callable[[State, str], str]
    found: Callable[[Act, str], str]


def casting_of(state: State) -> Casting:
    return game_type_of(state.game).supplied(Casting)


def companies_of(state: State) -> list[Company]:
    troupes = (each for each in game_type_of(state.game).supplies if isinstance(each, Troupes))
    return [
        *(casting_of(state).company(state, team) for team in state.teams.values()),
        *(_company(state, slug, name, is_a_team=False) for each in troupes for slug, name in each.listed(state)),
    ]


def with_troupes_asked_for(state: State, companies: Sequence[Company], listing: Listing) -> list[Company]:
    """One that is yet to be founded has the cell that asked for it as its code, so a preview asks for it again."""
    if not game_type_of(state.game).supplies_a(Troupes):
        return list(companies)
    troupes, known = game_type_of(state.game).supplied(Troupes), list(companies)
    for cell in unknown_teams(listing, companies):
        if name := troupes.meant_by(state, cell):
            same = next((each for each in known if (fold(each.name) or each.name) == (fold(name) or name)), None)
            if same:
                known[known.index(same)] = replace(same, also_called=(*same.also_called, cell))
            else:
                known.append(Company(cell, name, is_a_team=False, is_new=True))
    return known


def found_troupes(act: Act, companies: Sequence[Company], cast: Cast) -> Cast:
    """Returns the cast by the codes that they now have."""
    new = [company for company in companies if company.is_new]
    slugs = {each.code: game_type_of(act.state.game).supplied(Troupes).found(act, each.name) for each in new}
    return {slugs.get(code, code): parts for code, parts in cast.items()}


def cast_of(state: State) -> Cast:
    return {company.code: list(company.now) for company in companies_of(state) if company.now}


def _company(state: State, code: str, name: str, *, is_a_team: bool = True) -> Company:
    here = people_at(state, code)
    roles = [person for person in here if person.title]
    names = dict.fromkeys(person.name for person in here if person.name)
    now = [CastPart(each, tuple(_post_of(role) for role in roles if role.name == each)) for each in names]
    return Company(code, name, titles={_post_of(role): role.title for role in roles}, now=now, is_a_team=is_a_team)


def _post_of(role: Person) -> str:
    return role.key.removeprefix(f"{role.sits_at}-")


def _recast(state: State, role: Person, name: str) -> None:
    """A role that passes to somebody else gets a new card, or its last player would go on reading its secrets."""
    if role.name and role.name.casefold() != name.casefold() and (seat := all_seats(state).get(role.key)):
        issue_card(seat)
    if role.name != name:
        role.change(name=name)
