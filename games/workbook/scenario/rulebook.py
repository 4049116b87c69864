"""A whole workbook, as a game stores it, with the indexes that play needs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from engine.tables.injects import PlannedInject
from engine.tables.problems import Problem
from engine.tables.sources import Source
from engine.wording import with_article
from games.workbook.formulas.glossary import PAIRS, WORLD, Audience, Band, Glossary, Track
from games.workbook.formulas.world import Owner, Sort, Thing
from games.workbook.scenario.records import (
    ALL,
    CONTROL,
    HALL,
    OWNER,
    Block,
    Figures,
    Item,
    Phase,
    Place,
    PlayerRole,
    Settings,
    Team,
    Trigger,
    Vote,
    When,
    WorkbookAction,
)

# Seats by their slugs. The hall is among them only where everybody is.
Seats = frozenset[str]


@dataclass(frozen=True)
class Rulebook:
    """`preface` is the organiser's own Markdown. `remembered` are the tracks that some formula asks WAS of.

    In a game, `addresses` say where each picture is served, by its file's name, and `own_map` where the map is.
    """

    settings: Settings = field(default_factory=Settings)
    preface: str = ""
    phases: tuple[Phase, ...] = ()
    teams: tuple[Team, ...] = ()
    roles: tuple[PlayerRole, ...] = ()
    tracks: tuple[Track, ...] = ()
    places: tuple[Place, ...] = ()
    items: tuple[Item, ...] = ()
    actions: tuple[WorkbookAction, ...] = ()
    blocks: tuple[Block, ...] = ()
    bands: tuple[Band, ...] = ()
    votes: tuple[Vote, ...] = ()
    remembered: tuple[str, ...] = ()
    addresses: Mapping[str, str] = field(default_factory=dict)
    own_map: str = ""

    @cached_property
    def action(self) -> Mapping[str, WorkbookAction]:
        return {action.key: action for action in self.actions}

    @cached_property
    def item(self) -> Mapping[str, Item]:
        return {item.key: item for item in self.items}

    @cached_property
    def track(self) -> Mapping[str, Track]:
        return {track.key: track for track in self.tracks}

    @cached_property
    def vote(self) -> Mapping[str, Vote]:
        return {vote.key: vote for vote in self.votes}

    @cached_property
    def decks(self) -> Mapping[str, list[Item]]:
        decks: dict[str, list[Item]] = {}
        for item in self.items:
            if item.deck:
                decks.setdefault(item.deck, []).append(item)
        return decks

    @cached_property
    def endless_workings(self) -> Mapping[str, int]:
        """How many worked-out tracks each endless item has, if any."""
        owners = (each for track in self.tracks if track.formula for each in self.glossary.sets.get(track.of, ()))
        return Counter(each.key for each in owners if each.key in self.glossary.endless)

    @cached_property
    def blocks_at(self) -> Mapping[When, list[Block]]:
        found: dict[When, list[Block]] = {}
        for block in self.blocks:
            found.setdefault(block.when, []).append(block)
        return found

    def phases_in(self, turn: int) -> list[Phase]:
        own = {phase.key for phase in self.phases if turn in phase.turns}
        return [phase for phase in self.phases if (turn in phase.turns if phase.turns else phase.key not in own)]

    def moments_in(self, phase: str) -> list[int]:
        """The seconds into a phase at which rules run."""
        return sorted(when.figure for when in self.blocks_at if (when.event, when.key) == (Trigger.INTO, phase))

    def turn_name(self, turn: int) -> str:
        names = self.settings.turn_names
        return names[turn - 1] if 0 < turn <= len(names) else f"Turn {turn}"

    def owners(self, track: Track) -> list[Owner]:
        if track.of == PAIRS:
            teams = self.glossary.sets["teams"]
            return [(a, b) for a in teams for b in teams if a != b]
        return [()] if track.of == WORLD else [(thing,) for thing in self.glossary.sets.get(track.of, ())]

    @cached_property
    def everybody(self) -> Seats:
        return frozenset([CONTROL, HALL]).union(*self._seats.values())

    def seats_of(self, holder: str) -> Seats:
        """A team takes in its table and its players."""
        return self._seats.get(holder, frozenset())

    def holders_in(self, audience: Audience) -> list[Thing]:
        """The teams and players that an audience names outright."""
        sets = self.glossary.sets
        found = (thing for part in audience for thing in sets.get("teams" if part == ALL else part, ()))
        return list(dict.fromkeys(found))

    def seats_in(self, audience: Audience) -> Seats:
        """With Control, who is in every audience, and without any owner."""
        if audience not in self._audiences:
            named = (self.seats_of(thing.key) for thing in self.holders_in(audience))
            self._audiences[audience] = self.everybody if ALL in audience else frozenset([CONTROL]).union(*named)
        return self._audiences[audience]

    def seats_with(self, audience: Audience, holder: str) -> Seats:
        """With `holder` as the owner, if the audience has one."""
        if (key := (audience, holder)) not in self._owned_audiences:
            named = self.seats_in(audience)
            is_owned = OWNER in audience and named is not self.everybody
            self._owned_audiences[key] = named | self.seats_of(holder) if is_owned else named
        return self._owned_audiences[key]

    @cached_property
    def _owned_audiences(self) -> dict[tuple[Audience, str], Seats]:
        return {}

    @cached_property
    def _audiences(self) -> dict[Audience, Seats]:
        return {}

    @cached_property
    def _seats(self) -> Mapping[str, Seats]:
        seats = {team.key: {team.key} for team in self.teams}
        for role in self.roles:
            seats[role.team].add(role.seat)
            seats[role.seat] = {role.seat}
        return {holder: frozenset(each) for holder, each in seats.items()}

    @cached_property
    def glossary(self) -> Glossary:
        sets: dict[str, list[Thing]] = {f"{sort}s": [] for sort in (Sort.TEAM, Sort.ROLE, Sort.PLACE, Sort.ITEM)}
        names, kinds, figures = {}, {}, {}
        for thing, name, kind, groups, own in self._things():
            names[thing], kinds[thing], figures[thing] = name, kind, own
            for key in dict.fromkeys(filter(None, (f"{thing.sort}s", thing.key, kind, *groups))):
                sets.setdefault(key, []).append(thing)
        things = {thing.key: thing for thing in names}
        things |= {role.key: sets[role.key][0] for role in self.roles if len(sets[role.key]) == 1}
        return Glossary(
            things=things,
            names=names,
            kinds=kinds,
            sets={key: tuple(members) for key, members in sets.items()},
            groups=frozenset(group for role in self.roles for group in role.groups),
            endless=frozenset(item.key for item in self.items if item.endless),
            tracks=self.track,
            figures=figures,
            tables=_tables(self.bands),
            neighbours=frozenset((place.key, other) for place in self.places for other in place.next_to),
            actions={action.key: action.name for action in self.actions},
        )

    def _things(self) -> Iterator[tuple[Thing, str, str, tuple[str, ...], Figures]]:
        teams = {team.key: team.name for team in self.teams}
        for team in self.teams:
            yield Thing(Sort.TEAM, team.key), team.name, team.kind, (), team.figures
        for role in self.roles:
            yield (
                Thing(Sort.ROLE, role.seat),
                f"{role.title} of {with_article(teams[role.team])}",
                role.key,
                role.groups,
                role.figures,
            )
        for place in self.places:
            yield Thing(Sort.PLACE, place.key), place.name, place.kind, (), place.figures
        for item in self.items:
            yield Thing(Sort.ITEM, item.key), item.name, item.kind, (), item.figures


def _tables(bands: Iterable[Band]) -> dict[str, dict[str, list[Band]]]:
    tables: dict[str, dict[str, list[Band]]] = {}
    for band in sorted(bands, key=lambda band: band.least):
        tables.setdefault(band.table, {}).setdefault(band.row, []).append(band)
    return tables


@dataclass(frozen=True)
class Scenario:
    """`files` are those that its cells name. `map_files` are what a browser draws the organiser's own map from."""

    rulebook: Rulebook
    files: Mapping[str, bytes] = field(default_factory=dict, compare=False)
    map_files: Mapping[str, bytes] = field(default_factory=dict, compare=False)
    warnings: tuple[Problem, ...] = field(default=(), compare=False)
    injects: tuple[PlannedInject, ...] = ()
    source: Source | None = field(default=None, compare=False, repr=False)
