"""Tracks and fixed figures, laid out in tables that fit across a page."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.store.state import State
from games.workbook.formulas.glossary import Track
from games.workbook.formulas.working import shown
from games.workbook.formulas.world import Owner, Sort
from games.workbook.rules.position import owners_of
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.seats import name_of
from games.workbook.store.standing import Standing
from games.workbook.tracks.selectors import Sighting, TrackReading, reading

MOST_COLUMNS = 8


@dataclass(frozen=True)
class TrackTable:
    """A cell is None where that owner's figure is not to be shown."""

    tracks: list[Track]
    rows: list[tuple[str, list[TrackReading | None]]]


def every_track(state: State) -> list[Sighting]:
    world = Standing(state)
    return [(track.key, owner) for track in world.book.tracks for owner in owners_of(world.book, world, track)]


def track_tables(state: State, sightings: Iterable[Sighting]) -> list[TrackTable]:
    """Tracks of the same set share a table."""
    world, wanted = Standing(state), dict.fromkeys(sightings)
    sets: dict[str, tuple[dict[str, Track], dict[Owner, None]]] = {}
    for key, owner in wanted:
        tracks, owners = sets.setdefault(world.book.track[key].of, ({}, {}))
        tracks[key], owners[owner] = world.book.track[key], None

    def row(owner: Owner, tracks: list[Track]) -> tuple[str, list[TrackReading | None]]:
        cells = [reading(state, track.key, owner) if (track.key, owner) in wanted else None for track in tracks]
        return owner_in_words(world, owner), cells

    return [
        TrackTable(some, [row(owner, some) for owner in owners])
        for tracks, owners in sets.values()
        for start in range(0, len(tracks), MOST_COLUMNS)
        if (some := list(tracks.values())[start : start + MOST_COLUMNS])
    ]


def owner_in_words(world: Standing, owner: Owner) -> str:
    """Copies of one item are told apart by whose they are, and where."""
    book, copy = world.book, world.copy(owner[0].copy) if owner and owner[0].copy else None
    name = " towards ".join(map(book.glossary.name, owner)) or "The world"
    about = [name_of(book, copy.holder), place_name(book, copy.at)] if copy else []
    return f"{name} ({', '.join(filter(None, about))})" if about else name


def place_name(book: Rulebook, key: str) -> str:
    return book.glossary.name(book.glossary.things[key]) if key else ""


def fixed_figures(book: Rulebook) -> Iterator[str]:
    glossary, kinds = book.glossary, dict[str, list[str]]()
    for thing in glossary.figures:
        if thing.sort is not Sort.ROLE and glossary.kinds[thing]:
            kinds.setdefault(glossary.kinds[thing].replace("_", " "), []).append(glossary.name(thing))
    yield from (f"{kind.capitalize()}: {', '.join(names)}." for kind, names in kinds.items())
    for thing, figures in glossary.figures.items():
        own = [
            f"{name.replace('_', ' ')} {shown(glossary, value)}"
            for name, value in figures.items()
            if name not in book.track
        ]
        if own:
            yield f"{glossary.name(thing)}: {', '.join(own)}."
