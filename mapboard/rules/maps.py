"""Reading a map's three tables."""

from collections.abc import Hashable, Iterator
from functools import cache
from pathlib import Path

from engine.tables.book import Book
from engine.tables.headers import Table
from engine.tables.names import Vocabulary
from engine.tables.opening import open_folder
from engine.tables.problems import Problem, ScenarioError
from engine.tables.rows import Row
from engine.tables.sources import Source
from mapboard.rules.topology import Border, Passage, PassageKind, Place, PlaceKind, WorldMap

MAPS = Path(__file__).parent.parent / "maps"
MAX_AREAS = 5_000

PLACES = Table("places", ("key", "name", "kind"), ("region",), max_rows=MAX_AREAS)
PASSAGES = Table("passages", ("key", "name", "kind", "joins", "commanded_by", "open"), required=False)
BORDERS = Table("borders", ("a", "b"), ("via",))

PLACE_KINDS = Vocabulary("a kind of place", {kind: kind.value for kind in PlaceKind})
PASSAGE_KINDS = Vocabulary("a kind of passage", {kind: kind.value for kind in PassageKind})


def bundled_maps() -> list[str]:
    return sorted(path.parent.name for path in MAPS.glob("*/places.csv"))


@cache
def read_map(name: str) -> WorldMap:
    if name not in bundled_maps():
        raise ScenarioError([Problem(f"There is no map called {name}. Choose from {', '.join(bundled_maps())}.")])
    return read_map_tables(name, open_folder(MAPS / name))


def read_map_tables(name: str, source: Source) -> WorldMap:
    book = Book(source, (PLACES, PASSAGES, BORDERS))
    places = {place.key: place for place in places_in(book.rows(PLACES) or [])}
    book.raise_problems()
    passages = {passage.key: passage for passage in passages_in(book.rows(PASSAGES) or [], places)}
    borders = tuple(borders_in(book.rows(BORDERS) or [], places, passages))
    book.raise_problems()
    return WorldMap(name, places, borders, passages)


def places_in(rows: list[Row]) -> Iterator[Place]:
    seen: dict[Hashable, int] = {}
    for row in rows:
        key, name, kind = row.key("key"), row.text("name"), row.one_of("kind", PLACE_KINDS)
        if key and row.is_first("key", key, seen) and kind:
            yield Place(key, name, kind, row.text("region", default=""))


def passages_in(rows: list[Row], places: dict[str, Place]) -> Iterator[Passage]:
    seas = Vocabulary("a sea", {key: place.name for key, place in places.items() if place.is_sea})
    lands = Vocabulary("a land area", {key: place.name for key, place in places.items() if not place.is_sea})
    seen: dict[Hashable, int] = {}
    for row in rows:
        key, name, kind = row.key("key"), row.text("name"), row.one_of("kind", PASSAGE_KINDS)
        joins, commanded_by = row.several_of("joins", seas), row.several_of("commanded_by", lands)
        if joins and len(set(joins)) != 2:
            row.complain("joins", "A passage joins two seas.")
        if key and row.is_first("key", key, seen) and kind:
            yield Passage(key, name, kind, joins, commanded_by, row.flag("open"))


def borders_in(rows: list[Row], places: dict[str, Place], passages: dict[str, Passage]) -> Iterator[Border]:
    known_places = Vocabulary("a place on this map", {key: place.name for key, place in places.items()})
    known_passages = Vocabulary("a strait or canal", {key: passage.name for key, passage in passages.items()})
    seen: dict[Hashable, int] = {}
    for row in rows:
        a, b = row.one_of("a", known_places), row.one_of("b", known_places)
        via = row.one_of("via", known_passages) if row["via"] else ""
        if a and a == b:
            row.complain("b", "A place cannot border itself.")
        elif a and b and via is not None and row.is_first("b", (frozenset((a, b)), via), seen):
            yield Border(a, b, via)
