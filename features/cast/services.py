"""Loading a whole cast list into a game."""

from engine.core.acts import Act
from engine.core.audience import EVERYONE
from engine.core.feature import Answer
from engine.models import Person
from engine.people import services as people
from engine.people.selectors import people as everybody
from engine.refusals import Invalid
from engine.seats.personal import seat_everyone
from engine.store.state import State
from engine.tables.problems import ScenarioError
from engine.tables.sources import CsvFiles
from engine.wording import counted
from features.cast.casting import (
    casting_of,
    companies_of,
    found_troupes,
    person_playing,
    set_players,
    with_troupes_asked_for,
)
from features.cast.reading import Cast, CastPart, Company, cast_in, listing_in


def load(act: Act, *, cast: str, share_out: bool) -> Answer:
    """The list takes the place of every team's players."""
    state, companies = act.state, companies_of(act.state)
    try:
        listing = listing_in(source := CsvFiles({"cast.csv": cast.encode()}), companies)
        companies = with_troupes_asked_for(state, companies, listing)
        dealt = cast_in(source, listing, companies, share_out=share_out)
    except ScenarioError as error:
        raise Invalid.field("cast", str(error)) from None
    dealt, companies = found_troupes(act, companies, dealt), companies_of(state)
    _move_and_let_go(state, dealt, companies)
    for company in companies:
        parts = dealt.get(company.code, [])
        if company.is_a_team:
            casting_of(state).seat(state, state.teams[company.code], parts)
        else:
            set_players(state, None, parts, company.code)
        for part in parts:
            _confide(act, person_playing(state, company.code, part), part)
    # Players from before there were personal seats get theirs, even if nothing else changes.
    seat_everyone(state)
    told = f"{counted(sum(map(len, dealt.values())), 'player')} in {counted(len(dealt), 'team')}"
    act.record(f"The cast is set: {told}.", EVERYONE)
    return {"message": f"Saved: {told}."}


def _move_and_let_go(state: State, dealt: Cast, companies: list[Company]) -> None:
    """Whoever is listed under another team takes their card and their secrets there. A role has its own."""
    roles = {person.sits_at for person in everybody(state).values() if person.title}
    places = {
        part.name.casefold(): code
        for code, parts in dealt.items()
        for part in parts
        if not (part.posts and code in roles)
    }
    tables = {company.code for company in companies}
    free = [person for person in everybody(state).values() if not person.title and person.sits_at in tables]
    for person in sorted(free, key=lambda person: places.get(person.name.casefold()) != person.sits_at):
        if (place := places.pop(person.name.casefold(), None)) == person.sits_at:
            continue
        people.give_up_offices(state, person, "Left the cast")
        if place is None:
            people.let_go(person)
        else:
            people.move_person(person, state.teams.get(place), table="" if place in state.teams else place)


def _confide(act: Act, person: Person, part: CastPart) -> None:
    """An empty cell changes nothing, and a role keeps the secret that its scenario gave it."""
    kept = person.secret_briefing if person.title else ""
    if part.secret and part.secret not in kept and part.secret != person.secret_briefing:
        person.change(secret_briefing=f"{kept}\n\n{part.secret}".strip())
    for name in part.groups:
        people.enlist(act, person, people.group_named(act.state, name) or people.add_group(act.state, name))
