"""An organiser's own map: GeoJSON shapes, or a picture with a point for each place."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from engine.tables.book import Book
from engine.tables.cells import LONGEST_KEY
from engine.tables.names import Vocabulary, fold
from engine.tables.problems import Unreadable, shortened
from engine.tables.rows import LONGEST_TEXT, Row
from engine.tables.sources import Enclosures, suffix_of
from mapboard.rules import geojson, maps, pictures, shapes
from mapboard.rules.geojson import Feature
from mapboard.rules.plates import LONG_SIDE, PICTURE, PLATE, Figure, discs, plate_file, steps
from mapboard.rules.topology import Border, Place, PlaceKind, WorldMap

# What a game calls such a map, whatever its file was called.
OWN = "own"
PLACES = replace(maps.PLACES, optional_columns=("region", "x", "y"), required=False)
BORDERS = replace(maps.BORDERS, required=False)
TABLES = (PLACES, BORDERS, maps.PASSAGES)
SUFFIXES = (*geojson.SUFFIXES, *pictures.SUFFIXES)
WATERS = ("sea", "ocean", "water")


@dataclass(frozen=True)
class OwnMap:
    """`files` are what the browser draws it from: the geometry, and any picture."""

    world: WorldMap
    files: Mapping[str, bytes] = field(default_factory=dict)


def map_named(text: str, enclosures: Enclosures) -> str:
    """A bundled map, or a file that came with the tables."""
    if suffix_of(text) in (".svg", ".pdf", ".bmp", ".tif", ".tiff", ".heic", ".html"):
        raise Unreadable(f"{shortened(text)} cannot be the map. Save it as a PNG or a JPEG.")
    files = [name for name in enclosures if suffix_of(name) in SUFFIXES]
    try:
        return Vocabulary("a map", {name: name for name in (*maps.bundled_maps(), *files)}).find(text)
    except Unreadable:
        if suffix_of(text) in SUFFIXES and not files:
            raise Unreadable(f"There is no file {shortened(text)} with the tables. Put it beside them.") from None
        raise


def read_own_map(book: Book, name: str) -> OwnMap | None:
    """None, after complaints, if its places are in doubt. `Unreadable` is about the file itself."""
    data, rows = book.source.enclosures[name](), book.rows(PLACES)
    if rows is None:
        return None
    found = (_from_shapes if suffix_of(name) in geojson.SUFFIXES else _from_picture)(book, data, rows)
    if found and not found.world.borders and len(found.world.places) > 1:
        book.complain(BORDERS, "No two places are joined. List each pair of neighbours here, land or sea.")
        return None
    return found


def _from_picture(book: Book, picture: bytes, rows: list[Row]) -> OwnMap | None:
    width, height = pictures.size_of(picture)
    scale = LONG_SIDE / max(width, height)
    if not rows:
        book.complain(PLACES, "A picture needs this table, with the x and y of each place in pixels from the top left.")
    places, points = _places(rows), {}
    seen: dict[Hashable, int] = {}
    for row in rows:
        x, y = row.number("x", most=width), row.number("y", most=height)
        if row.sound("x", "y") and row.is_first("x", (x, y), seen):
            points[row["key"]] = (x * scale, y * scale)
    if not (rows and all(row.sound() for row in rows)):
        return None
    world = _joined(book, places, list)
    roads = [steps([points[border.a], points[border.b]]) for border in world.borders]
    plate = plate_file(world, (width * scale, height * scale), discs(points), picture=PICTURE, limits=roads)
    return OwnMap(world, {PLATE: plate, PICTURE: picture})


def _from_shapes(book: Book, data: bytes, rows: list[Row]) -> OwnMap | None:
    size, features = geojson.read_features(data, maps.MAX_AREAS)
    places = _places(rows) if rows else _places_among(features)
    names = Vocabulary("a place", {key: place.name for key, place in places.items()})
    drawn: dict[str | None, list[Feature]] = {}
    for feature in features:
        drawn.setdefault(_key_of(feature, names) if rows else _place_of(feature).key, []).append(feature)
    for row in rows:
        if row.sound() and row["key"] not in drawn:
            row.complain("key", f"No shape of the map has the key {row['key']} or the name {row['name']}.")
    if not all(row.sound() for row in rows):
        return None
    outlines = {key: [ring for each in drawn[key] if not each.is_a_point for ring in each.rings] for key in places}
    figures: dict[str, Figure] = {key: shapes.figure_of(rings) for key, rings in outlines.items() if rings}
    if points := {key: drawn[key][0].rings[0][0] for key in places if key not in figures}:
        every = discs({key: figure.anchor for key, figure in figures.items()} | points)
        figures |= {key: every[key] for key in points}
    world = _joined(book, places, lambda: shapes.touching(figures, [key for key in places if places[key].is_sea]))
    scenery = [steps(ring) for each in drawn.get(None, []) if not each.is_a_point for ring in each.rings]
    limits = [steps([*ring, ring[0]]) for sea in world.seas for ring in figures[sea.key].rings]
    return OwnMap(world, {PLATE: plate_file(world, size, figures, scenery=scenery, limits=limits)})


def _places(rows: list[Row]) -> dict[str, Place]:
    return {place.key: place for place in maps.places_in(rows)}


def _joined(book: Book, places: dict[str, Place], found: Callable[[], list[tuple[str, str]]]) -> WorldMap:
    """Borders that are listed stand alone. With none listed, they are those found and those of the passages."""
    passage_rows = book.rows(maps.PASSAGES) or []
    passages = {each.key: each for each in maps.passages_in(passage_rows, places)}
    if rows := book.rows(BORDERS):
        borders = list(maps.borders_in(rows, places, passages))
    else:
        borders = [Border(*pair) for pair in found()]
    passages = {
        key: each
        for key, each in passages.items()
        if len(each.joins) == 2 and each.commanded_by and places.keys() >= {*each.joins, *each.commanded_by}
    }
    borders = [border for border in borders if not border.via or border.via in passages]
    if not rows:
        # Left as a plain border too, a strait could never be closed.
        narrow = [set(each.joins) for each in passages.values() if each.open]
        borders = [border for border in borders if {border.a, border.b} not in narrow]
    listed = {border.via for border in borders}
    borders += [Border(each.joins[0], each.joins[1], key) for key, each in passages.items() if key not in listed]
    return WorldMap(OWN, places, tuple(borders), passages)


def _places_among(features: list[Feature]) -> dict[str, Place]:
    """With no places table, each feature is a place. Those that have one key make one place."""
    places: dict[str, Place] = {}
    for feature in features:
        place = _place_of(feature)
        if places.setdefault(place.key, place) != place:
            raise Unreadable(f"Feature {feature.number} of the map, {place.name}, has the key of another: {place.key}.")
    if len(places) > maps.MAX_AREAS:
        raise Unreadable(f"The map has more shapes than the limit of {maps.MAX_AREAS:,} areas.")
    return places


def _place_of(feature: Feature) -> Place:
    given = feature.properties
    name = given.get("name") or given.get("key", "")
    letters = unicodedata.normalize("NFKD", given.get("key") or name).encode("ascii", "ignore").decode().lower()
    key = re.sub(r"[^a-z0-9_-]+", "_", letters).strip("_-")[:LONGEST_KEY]
    if not name or len(name) > LONGEST_TEXT:
        raise Unreadable(f"Feature {feature.number} of the map needs a name property of up to {LONGEST_TEXT} letters.")
    if not key[:1].isalpha():
        raise Unreadable(f"Feature {feature.number} of the map, {name}, needs a key property that starts with a to z.")
    kind = fold(given.get("kind", ""))
    if kind not in ("", "land", *WATERS):
        raise Unreadable(f"The kind of feature {feature.number} of the map, {name}, must be land or sea.")
    return Place(key, name, PlaceKind.SEA if kind in WATERS else PlaceKind.LAND, given.get("region", "")[:LONGEST_TEXT])


def _key_of(feature: Feature, names: Vocabulary[str]) -> str | None:
    """A feature that is no place in the table is scenery."""
    for spelling in (feature.properties.get(each, "") for each in ("key", "name", "id")):
        with suppress(Unreadable):
            if names.knows(spelling):
                return names.find(spelling)
    return None
