"""Who is in a team, who holds which office, and the form of government (rulebook sections 2, 3 and 13)."""

from collections.abc import Mapping

from engine.core.acts import Act
from engine.core.audience import EVERYONE
from engine.models import Entry, Person, Team
from engine.news import services as news
from engine.people import services as people
from engine.people.selectors import people as present
from engine.refusals import Invalid, Refusal
from engine.store.state import State
from engine.wording import sentence
from teams.models import Death, Office, Tenure
from teams.rules import Government, TeamPost, recast
from teams.selectors import (
    government_name,
    holders_of,
    office_at,
    offices_of,
    player_named,
    power_of,
    shuffle_due,
)


def require_office(state: State, team: Team, post: TeamPost, field: str = "post") -> Office:
    if (office := office_at(state, team, post)) is None:
        raise Invalid.field(field, f"{team.at_start} has no {post.label}.")
    return office


def require_player(state: State, team: Team, name: str) -> Person:
    if (player := player_named(state, team, name)) is None:
        raise Invalid.field("player", f"{team.at_start} has no player of that name.")
    return player


def was_anothers_name(state: State, player: Person, name: str) -> bool:
    """Control tells players apart by name, so one who took a team-mate's would be sent their secrets."""
    renamings = state.query(Entry).filter(action="players.rename", team=player.sits_at, undone_by=None)
    return any(
        change["id"] != str(player.id) and change["before"]["name"].casefold() == name.casefold()
        for changes in renamings.values_list("changes", flat=True)
        for change in changes
        if change["table"] == Person._meta.label_lower
    )


def enrol(state: State, team: Team, name: str) -> Person:
    people.require_room(state, team, name)
    return people.add_person(state, team, name=name)


def install(
    state: State, office: Office, player: Person | None, character: str, ended_by: str, *, ends: bool = False
) -> None:
    """Filling in a blank ends nobody's spell in office, and nor does mending a slip within the step. `ends` insists."""
    if (player, character) == (office.player, office.character) and not ends:
        return
    if ends or office.player not in (None, player) or office.character not in ("", character):
        if ends or (office.since_turn, office.since_step) != (state.turn, state.period.step):
            Tenure.objects.create(
                team=office.team,
                post=office.post,
                title=office.title,
                character=office.character,
                player_name=office.player_name,
                since_turn=office.since_turn,
                until_turn=state.turn,
                ended_by=ended_by,
            )
        office.since_turn, office.since_step = state.turn, state.period.step
    office.change(player=player, character=character)


def hand_over(state: State, team: Team, after: Mapping[TeamPost, str], ended_by: str, *, fixed: set[TeamPost]) -> None:
    """Move people, with their characters, to new offices. A crown's character stays with the crown."""
    offices = offices_of(state, team)
    crown = {TeamPost.HEAD_OF_STATE} if power_of(state, team).kind.is_crowned else set()
    cast = recast({o.kind: o.character for o in offices}, holders_of(state, team), after, fixed | crown)
    for office in offices:
        install(state, office, player_named(state, team, after[office.kind]), cast[office.kind], ended_by)


def appoint(act: Act, players: Mapping[TeamPost, str], characters: Mapping[TeamPost, str]) -> None:
    """A name that is new to the team joins it. Whoever is left without an office stays in the team."""
    state, team, told = act.state, act.team, []
    for post in (post for post in TeamPost if post in players or post in characters):
        office = require_office(state, team, post, post)
        name, character = players.get(post, office.player_name), characters.get(post, office.character)
        player = (player_named(state, team, name) or enrol(state, team, name)) if name else None
        if office.player not in (None, player):
            _require_may_dismiss(act, office)
        if (player, character) != (office.player, office.character):
            install(state, office, player, character, "Replaced")
            told.append(f"{office.title}, {in_words(office) or 'vacant'}")
        if act.by_control:
            deal_secret(state, office)
    if told:
        act.record(sentence(f"Appointments in {team.in_words}: {'; '.join(told)}"), EVERYONE)


def in_words(office: Office) -> str:
    """As in "Lord Derby (Ann)"."""
    both = office.character and office.player
    return f"{office.character} ({office.player_name})" if both else office.character or office.player_name


def vacate(state: State, player: Person, why: str) -> None:
    for office in state.rows(Office):
        if office.player == player:
            install(state, office, None, office.character, why)


def deal_secret(state: State, office: Office) -> None:
    """Only Control deals an office's secret briefing. Once play begins it stays with its player, wherever they go."""
    is_settled = state.timer.started and office.confidant in present(state)
    if office.player and not is_settled and office.confidant != office.player.key:
        office.change(confidant=office.player.key)


def transfer(act: Act, player: Person, to: Team | None) -> None:
    state, team = act.state, act.team
    vacate(state, player, f"Went to {to.in_words}" if to else "Left the game")
    if to:
        people.require_room(state, to, player.name)
        people.move_person(player, to)
    else:
        people.let_go(player)
    where = f"for {to.in_words}" if to else "and the game"
    act.record(f"{player.name} leaves {team.in_words} {where}.", EVERYONE, about=[t.code for t in (team, to) if t])


def change_government(act: Act, team: Team, government: Government, title: str = "", reason: str = "") -> None:
    state, power = act.state, power_of(act.state, team)
    if power.kind is government:
        raise Invalid.field("government", f"{team.at_start} has that form of government already.")
    old, new = (government_name(state, kind).lower() for kind in (power.kind, government))
    head = office_at(state, team, TeamPost.HEAD_OF_STATE)
    if power.kind.is_crowned != government.is_crowned:
        title = title or government.ruler
        for death in state.grouped(Death, "team_id", team.id):
            # The heirs on the death list belonged to the old order.
            if death.post == TeamPost.HEAD_OF_STATE and not death.announced:
                death.change(successor="", title="")
    power.change(government=government)
    if head and title:
        head.change(title=title)
    body = f"{sentence(reason) if reason else ''} The {old} gives way, and {team.in_words} is governed as {_a(new)}."
    headline = f"{team.at_start} becomes {_a(new)}"
    news.bulletin(act, headline, body.strip(), weight=news.MOMENTOUS, about=[team.code])


def _a(noun: str) -> str:
    return f"{'an' if noun.startswith(tuple('aeiou')) else 'a'} {noun}"


def _require_may_dismiss(act: Act, office: Office) -> None:
    state = act.state
    if act.by_control or (state.turn, state.calendar.period) == (1, 0):
        return
    if shuffle_due(state, act.team):
        raise Refusal("A shuffle is due. Amend that instead.")
    if power_of(state, act.team).kind is not Government.AUTOCRACY:
        raise Refusal(
            f"Only an autocrat may dismiss a minister. The {office.title} must resign, or wait for a shuffle."
        )
    if office.kind is TeamPost.HEAD_OF_STATE:
        raise Refusal("An autocrat may rearrange the ministers, but gives up the throne only in a shuffle.")
