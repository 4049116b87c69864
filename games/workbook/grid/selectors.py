"""The grid's sheets: the world, each sort of owner, and each track of pairs. Only Control may be shown them."""

from dataclasses import dataclass

from engine.store.state import State, derived
from games.workbook.formulas.glossary import PAIRS, WORLD, Track
from games.workbook.formulas.world import Owner, Sort, Thing
from games.workbook.rules.position import owners_of
from games.workbook.store.seats import book_of, name_of
from games.workbook.store.standing import Standing

HEADINGS = {Sort.TEAM: "Teams", Sort.ROLE: "Players", Sort.PLACE: "Places", Sort.ITEM: "Items"}
# A sheet is drawn and morphed whole, so a larger one is cut into several.
MOST_CELLS = 6_000
MOST_ROWS = 200


@dataclass(frozen=True)
class Heading:
    """Of a row or a column. It has a `track` if all its cells are that track's."""

    key: str
    name: str
    track: Track | None = None
    thing: Thing | None = None


@dataclass(frozen=True)
class GridTab:
    """`pattern` makes a cell's name from its row's key and its column's. A sheet of pairs is all one `track`."""

    key: str
    name: str
    pattern: str
    columns: tuple[Heading, ...]
    rows: tuple[Heading, ...]
    track: Track | None = None

    def cell(self, row: Heading, column: Heading) -> tuple[Track, Owner]:
        track = next(each for each in (self.track, row.track, column.track) if each)
        return track, tuple(each.thing for each in (row, column) if each.thing)


@derived
def sheets(state: State) -> dict[str, GridTab]:
    world = Standing(state)
    book, glossary, found = world.book, world.book.glossary, list[GridTab]()
    if rows := tuple(Heading(track.key, track.name, track) for track in book.tracks if track.of == WORLD):
        found += _cut(GridTab(WORLD, "World", "{row}", (Heading("now", "Stands at"),), rows))
    for sort, name in HEADINGS.items():
        tracks = [t for t in book.tracks if (members := glossary.sets.get(t.of)) and members[0].sort is sort]
        one_of_each = {track.of: track for track in tracks}.values()
        things = {owner[0]: None for track in one_of_each for owner in owners_of(book, world, track)}
        rows = tuple(Heading(each.copy or each.key, _name(world, each), thing=each) for each in _sorted(state, things))
        if rows:
            columns = tuple(Heading(track.key, track.name, track) for track in tracks)
            found += _cut(GridTab(f"{sort}s", name, "{column} {row}", columns, rows))
    teams = tuple(Heading(each.key, glossary.name(each), thing=each) for each in glossary.sets["teams"])
    for track in (track for track in book.tracks if track.of == PAIRS):
        found += _cut(GridTab(track.key, track.name, f"{track.key} {{row}} {{column}}", teams, teams, track))
    return {sheet.key: sheet for sheet in found}


def _sorted(state: State, things: dict[Thing, None]) -> list[Thing]:
    """In the workbook's order, with each team's players together."""
    order = {key: place for place, key in enumerate(book_of(state).glossary.things)}
    return sorted(things, key=lambda each: (order[each.key.partition("-")[0]], order[each.key]))


def _name(world: Standing, thing: Thing) -> str:
    name, copy = world.book.glossary.name(thing), world.copy(thing.copy) if thing.copy else None
    if copy is None:
        return name
    place = f", at {world.book.glossary.name(world.book.glossary.things[copy.at])}" if copy.at else ""
    return f"{name} ({name_of(world.book, copy.holder)}{place})"


def _cut(sheet: GridTab) -> list[GridTab]:
    most = max(1, min(MOST_ROWS, MOST_CELLS // len(sheet.columns)))
    parts = [sheet.rows[first : first + most] for first in range(0, len(sheet.rows), most)]
    return [
        GridTab(f"{sheet.key}-{n}", f"{sheet.name} {n}", sheet.pattern, sheet.columns, rows, sheet.track)
        if n > 1
        else GridTab(sheet.key, sheet.name, sheet.pattern, sheet.columns, rows, sheet.track)
        for n, rows in enumerate(parts, start=1)
    ]
