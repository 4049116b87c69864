"""The whole truth, for the rules. Screens and caretakers read `sights` instead."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from engine.core.audience import Audience, only
from engine.core.caretaker import caretaken
from engine.models import Team
from engine.rules.dice import Modifier, Side
from engine.store.state import State, derived
from engine.tracks.selectors import as_turn_began, moved_in
from engine.wording import listed
from games.coldwar.models import Argument, Battle, Brink, Element, Event
from games.coldwar.rules.arguments import ArgumentOdds, Counter, Move, Strength, Tactic, Track, case_for
from games.coldwar.rules.events import ON_ARGUMENTS, Kind
from games.coldwar.rules.factions import Faction, factions_of, speaking_order
from games.coldwar.rules.war import MOST_TENSION, CombatTable, Plan
from games.coldwar.scenario import Settings

T = TypeVar("T")

SPILL = "spill"
PHASES = {"diplomacy": Track.TENSION, "arms": Track.FORCE}
EVENT_NAMES = {
    Kind.NOTHING: "A quiet turn",
    Kind.NEW_IDEA: "A new idea",
    Kind.DISCREDITED: "Discredited",
    Kind.MOVEMENT: "Popular movement",
    Kind.ISOLATIONISM: "Isolationism",
    Kind.SHIFT: "Diplomatic shift",
    Kind.ECONOMY: "Economic change",
    Kind.SPY: "A spy reports",
    Kind.SUBVERSION: "Subversion",
    Kind.GOVERNMENT: "Change of government",
    Kind.BREAKTHROUGH: "Technological breakthrough",
    Kind.LOST_IDEA: "An idea is lost",
}


@dataclass(frozen=True)
class Tracks:
    """One country's. `spill` is tension that this turn's event pushed off the track, and that still counts."""

    force: int
    tension: int
    spill: int = 0


@dataclass(frozen=True)
class Rulebook:
    settings: Settings
    tactics: Mapping[Tactic, Move]
    combat: CombatTable


@derived
def rulebook(state: State) -> Rulebook:
    stored = state.game.rulebook
    return Rulebook(
        Settings(**stored["settings"]),
        {tactic: Move(**(move := stored["tactics"][tactic]) | {"track": Track(move["track"])}) for tactic in Tactic},
        {(Plan(first), Plan(second)): (a, b) for first, second, a, b in stored["combat"]},
    )


def country(state: State, side: Side) -> str:
    settings = rulebook(state).settings
    return settings.country_a if side is Side.A else settings.country_b


def teams_of(state: State, factions: Iterable[str]) -> list[Team]:
    return [state.teams[faction] for faction in factions]


def names(state: State, factions: Iterable[str]) -> str:
    return listed(team.name for team in teams_of(state, factions))


def within(state: State, side: Side) -> Audience:
    return only(*teams_of(state, factions_of(side)))


@derived
def tracks_in(state: State, turn: int) -> dict[Side, Tracks]:
    """As that turn ended, or as they stand in it."""
    return {
        side: Tracks(
            force=as_turn_began(state, Track.FORCE, side, turn + 1),
            tension=as_turn_began(state, Track.TENSION, side, turn + 1),
            spill=moved_in(state, SPILL, side, turn),
        )
        for side in Side
    }


def tracks(state: State) -> dict[Side, Tracks]:
    return tracks_in(state, state.turn)


def brinks(state: State) -> dict[Side, Brink]:
    """This turn's answers so far, the first country's first."""
    return dict(sorted((Side(each.side), each) for each in state.grouped(Brink, "turn", state.turn)))


@derived
def recent_events(state: State) -> list[Event]:
    """No event lasts longer than three turns."""
    return [event for event in state.rows(Event)[-3:] if event.turn > state.turn - 3]


def this_turns_event(state: State) -> Event | None:
    return next((event for event in recent_events(state) if event.turn == state.turn), None)


def in_force(state: State, *kinds: Kind) -> list[Event]:
    lasting = [event for event in recent_events(state) if event.last_turn >= state.turn and not event.cancelled]
    return [event for event in lasting if len(event.spent) < len(event.factions) and (not kinds or event.kind in kinds)]


def is_isolated(state: State) -> bool:
    return bool(in_force(state, Kind.ISOLATIONISM))


def free_edit(state: State) -> Event | None:
    """This turn's event, while it lets a faction change the matrix by itself."""
    event = this_turns_event(state)
    if event is None or event.spent or state.period.key != "event":
        return None
    return event if event.kind == Kind.NEW_IDEA or (event.kind == Kind.LOST_IDEA and state.rows(Element)) else None


def arguments_in(state: State, turn: int) -> list[Argument]:
    return state.grouped(Argument, "turn", turn)


def debate(state: State) -> list[Argument]:
    """The arguments of the phase that is open, in the order they were made."""
    return [each for each in arguments_in(state, state.turn) if each.track == PHASES.get(state.period.key)]


def standing(state: State, track: Track, side: Side) -> list[Argument]:
    """A country's arguments of this turn that have succeeded, and not been cancelled."""
    made = arguments_in(state, state.turn)
    return [a for a in made if a.track == track and a.faction in factions_of(side) and a.success and not a.cancelled]


def next_speaker(state: State) -> Faction | None:
    spoken = {argument.faction for argument in debate(state)}
    return next((faction for faction in speaking_order(state.turn) if faction not in spoken), None)


def case_of(state: State, argument: Argument) -> ArgumentOdds:
    """Only reasons that are still in the matrix score."""
    book = rulebook(state)
    if argument.settled:
        return ArgumentOdds(tuple(Modifier(*each) for each in argument.modifiers), book.settings.target)
    events = [event for event in in_force(state, *ON_ARGUMENTS) if argument.faction in event.factions]
    return case_for(
        tactic := Tactic(argument.tactic),
        book.tactics[tactic],
        reasons=sum(reason in state.index(Element, "name") for reason in argument.reasons),
        strength=Strength(argument.strength),
        counter=Counter(argument.counter),
        events=[Modifier(EVENT_NAMES[Kind(event.kind)], event.amount) for event in events],
        target=book.settings.target,
    )


def consensus(state: State, voters: Iterable[Faction], votes: Mapping[str, T]) -> T | None:
    """Caretakers have no opinion, and one player alone is no consensus."""
    cast = [votes.get(voter) for voter in with_players(state, voters)]
    return cast[0] if len(cast) > 1 and len(set(cast)) == 1 else None


def with_players(state: State, factions: Iterable[Faction]) -> list[Faction]:
    return [faction for faction in factions if state.teams[faction] not in caretaken(state)]


def battles_in(state: State, turn: int) -> list[Battle]:
    return state.grouped(Battle, "turn", turn)


def battle(state: State) -> Battle | None:
    return next(reversed(battles_in(state, state.turn)), None)


def partners_nominee(fought: Battle, faction: Faction) -> str | None:
    """Whom the country's other faction would have command."""
    (partner,) = (each for each in factions_of(faction.side) if each is not faction)
    nominee: str | None = fought.nominations.get(partner)
    return nominee


def was_at_war(state: State) -> bool:
    return bool(battles_in(state, state.turn - 1))


def awaited(state: State) -> list[Team]:
    """Whom the open step waits for. It is shown to all, so it depends on no secret."""
    return teams_of(state, _awaited(state))


def waited_for(state: State) -> list[Team | None]:
    """As `awaited`, but a caretaker that waits for a rating gives its place to Control, or to those who rate it."""
    found: list[Team | None] = []
    for team in awaited(state):
        if not holds_its_roll(state, team):
            found.append(team)
        else:
            found += [None] if state.calendar.umpired else teams_of(state, yet_to_rate(state, team.code))
    return found


def holds_its_roll(state: State, team: Team) -> bool:
    """A caretaker would roll at once, before the umpire or the players could call its argument Strong or Weak."""
    players, unrolled = with_players(state, Faction), {a.faction: a for a in debate(state) if not a.settled}
    if not players or team.code in players or team.code not in unrolled or next_speaker(state):
        return False
    if state.calendar.umpired:
        return not unrolled[team.code].ruled
    return len(players) > 1 and (any(faction in unrolled for faction in players) or bool(yet_to_rate(state, team.code)))


def yet_to_rate(state: State, speaker: str) -> list[Faction]:
    """Players who all passed have no roll to hold the phase open, so it waits while they could still agree."""
    players, said = with_players(state, Faction), {argument.faction: argument for argument in debate(state)}
    if state.calendar.umpired or is_isolated(state) or next_speaker(state) or len(players) < 2:
        return []
    argument = said[speaker]
    calls = set(argument.votes.values())
    decided = argument.settled or argument.ruled or len(calls) > 1 or Strength.NORMAL in calls
    if decided or any(said[faction].tactic for faction in players):
        return []
    return [faction for faction in players if faction not in argument.votes]


def _awaited(state: State) -> Iterable[str]:
    step = state.period.key
    if step == "event":
        edit = free_edit(state)
        return speaking_order(state.turn)[:1] if this_turns_event(state) is None else edit.factions if edit else []
    if step in PHASES:
        speaker = next_speaker(state)
        return [speaker] if speaker else [argument.faction for argument in debate(state) if not argument.settled]
    if step == "provoke" and not was_at_war(state):
        return [factions_of(side)[0] for side in Side if side not in brinks(state)]
    fought = battle(state) if step == "war" else None
    return _awaited_in_battle(fought) if fought else []


def _awaited_in_battle(fought: Battle) -> Iterator[str]:
    if fought.losses:
        yield from (each for each in Faction if each not in fought.consents and all(fought.consents.values()))
        return
    for side in Side:
        if side not in fought.commanders:
            yield from (faction for faction in factions_of(side) if faction not in fought.nominations)
        elif side not in fought.plans:
            yield fought.commanders[side]


def faults(state: State) -> Iterator[str]:
    for side, row in tracks(state).items():
        if not 0 <= row.tension <= MOST_TENSION:
            yield f"The tension of {country(state, side)} is off its track."
    made = {(each.track, each.faction) for each in arguments_in(state, state.turn) if each.tactic}
    for argument in arguments_in(state, state.turn):
        if argument.answers and (argument.track, argument.answers) not in made:
            yield f"{names(state, [argument.faction])} have answered that argument."
