"""An organiser's own map: GeoJSON shapes, or a picture with a point for each place."""

import hashlib
import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import asdict, dataclass, field, replace

from engine.tables.book import Book
from engine.tables.drafts import Draft
from engine.tables.encodings import USUAL, Undecodable
from engine.tables.names import Vocabulary
from engine.tables.opening import recoded
from engine.tables.problems import Unreadable, shortened
from engine.tables.rows import Row
from engine.tables.sources import Enclosures, in_hand, suffix_of
from mapboard.rules import atlases, geojson, maps, pictures, shapes
from mapboard.rules.geojson import GeoFeature
from mapboard.rules.plates import LONG_SIDE, PICTURE, PLATE, PlateArea, Point, discs, plate_file, steps
from mapboard.rules.topology import Border, Place, PlaceKind, WorldMap

# What a game calls such a map, whatever its file was called.
OWN = "own"
# Marks the rows that were filled in from a map's shapes, so that they are not taken for those of a later drawing.
FOUND_FROM = "found_from"
MARK = re.compile(r"map-[0-9a-f]{8}")
PLACES = replace(maps.PLACES, optional_columns=("region", "x", "y", FOUND_FROM), required=False)
BORDERS = replace(maps.BORDERS, optional_columns=("via", FOUND_FROM), required=False)
TABLES = (PLACES, BORDERS, maps.PASSAGES)
SUFFIXES = (*geojson.SUFFIXES, *pictures.SUFFIXES)
# A scenario that was stored or exported by 0.1.0 has its map file as it came, in UTF-8 or in this.
STORED_ENCODING = "windows-1252"
# What a change of encoding, of line endings or of indentation may alter in a map that has not been redrawn.
INCIDENTAL = bytes([*range(33), *range(127, 256)])


@dataclass(frozen=True)
class OwnMap:
    """`files` are what the browser draws it from: the geometry, and any picture."""

    world: WorldMap
    files: Mapping[str, bytes] = field(default_factory=dict)


def map_files(enclosures: Enclosures) -> list[str]:
    return [name for name in enclosures if suffix_of(name) in SUFFIXES]


def map_named(text: str, enclosures: Enclosures) -> str:
    """A bundled map, or a file that came with the tables."""
    if suffix_of(text) in (".svg", ".pdf", ".bmp", ".tif", ".tiff", ".heic", ".html"):
        raise Unreadable(f"{shortened(text)} cannot be the map. Save it as a PNG or a JPEG.")
    files = map_files(enclosures)
    try:
        return Vocabulary("a map", {name: name for name in (*maps.bundled_maps(), *files)}).find(text)
    except Unreadable:
        if suffix_of(text) in SUFFIXES and not files:
            advice = "Choose it together with the workbook as you upload, or keep both in one folder or zip."
            raise Unreadable(f"There is no file {shortened(text)}. {advice}") from None
        raise


def read_own_map(book: Book, name: str) -> OwnMap | None:
    """None, after complaints, if its places are in doubt. `Unreadable` is about the file itself."""
    data, rows = book.source.enclosures[name](), book.rows(PLACES)
    if rows is None:
        return None
    is_drawn = suffix_of(name) in geojson.SUFFIXES
    if is_drawn and _is_redrawn(book, name, data, rows):
        return None
    found = from_shapes(book, name, data, rows) if is_drawn else _from_picture(book, data, rows)
    if found and not found.world.borders and len(found.world.places) > 1:
        book.complain(BORDERS, "No two places are joined. List each pair of neighbours here, land or sea.")
        return None
    return found


def fill_in(draft: Draft, world: WorldMap) -> None:
    """Lists the places and the borders that the draft leaves to its map's shapes."""
    mark = next((_mark_of(data) for name, data in draft.files.items() if suffix_of(name) in geojson.SUFFIXES), "")
    for table, things in ((PLACES, world.places.values()), (BORDERS, world.borders)):
        if not draft[table].lines:
            draft.fill(table, (asdict(each) | {FOUND_FROM: mark} for each in things))


def _mark_of(data: bytes) -> str:
    """It begins with a word, lest a spreadsheet take it for a number."""
    return f"map-{hashlib.sha256(data.translate(None, INCIDENTAL)).hexdigest()[:8]}"


def _is_redrawn(book: Book, name: str, data: bytes, places: list[Row]) -> bool:
    """Complains once, of the first table that was filled in from another drawing."""
    current = _mark_of(data)
    stale = [
        table
        for table, rows in ((PLACES, places), (BORDERS, book.peek(BORDERS)))
        if any(MARK.fullmatch(row[FOUND_FROM]) and row[FOUND_FROM] != current for row in rows)
    ]
    if stale:
        book.complain(
            stale[0],
            f"{shortened(name)} has changed since the rows of {' and '.join(table.name for table in stale)} were found "
            f"from it. Delete those rows to have them found afresh, or delete their column {FOUND_FROM} to keep them.",
        )
    return bool(stale)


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


def from_shapes(book: Book, name: str, data: bytes, rows: list[Row]) -> OwnMap | None:
    size, features = _features(name, data, rows)
    places, drawn = atlases.listed_among(features, _places(rows)) if rows else atlases.places_among(features)
    for row in rows:
        if row.sound() and row["key"] not in drawn:
            row.complain("key", f"No shape of the map has the key {row['key']} or the name {row['name']}.")
    if not all(row.sound() for row in rows):
        return None
    outlines = {key: [ring for each in drawn[key] if not each.is_a_point for ring in each.rings] for key in places}
    figures: dict[str, PlateArea] = {key: shapes.figure_of(rings) for key, rings in outlines.items() if rings}
    if points := {key: drawn[key][0].rings[0][0] for key in places if key not in figures}:
        every = discs({key: figure.anchor for key, figure in figures.items()} | points)
        figures |= {key: every[key] for key in points}
    world = _joined(book, places, lambda: shapes.touching(figures, [key for key in places if places[key].is_sea]))
    scenery = [steps(ring) for each in drawn.get(None, []) if not each.is_a_point for ring in each.rings]
    limits = [steps([*ring, ring[0]]) for sea in world.seas for ring in figures[sea.key].rings]
    return OwnMap(world, {PLATE: plate_file(world, size, figures, scenery=scenery, limits=limits)})


def _features(name: str, data: bytes, rows: list[Row]) -> tuple[Point, list[GeoFeature]]:
    """A stored scenario lists its places. Players see the table's names, so a misread map could only lose a shape."""
    try:
        return geojson.read_features(name, data, maps.MAX_AREAS)
    except Undecodable:
        if not rows:
            raise
        stored = recoded({name: in_hand(data)}, STORED_ENCODING)[name]()
        size, features = geojson.read_features(name, stored, maps.MAX_AREAS)
        listed = {row["key"]: Place(row["key"], row["name"], PlaceKind.LAND, "") for row in rows}
        drawn = atlases.listed_among(features, listed)[1]
        if not listed.keys() <= drawn.keys() or _may_be_misread(drawn.get(None, []), listed):
            raise
        return size, features


def _may_be_misread(scenery: list[GeoFeature], places: dict[str, Place]) -> bool:
    """Whether some other encoding would make one of these shapes part of a place."""
    names = Vocabulary("a place", {key: place.name for key, place in places.items()})
    spellings = {each.properties.get(name, "") for each in scenery for name in atlases.NAMED_BY}
    saved = [spelling.encode(STORED_ENCODING, "ignore") for spelling in spellings if not spelling.isascii()]
    return any(names.knows(each.decode(encoding, "ignore")) for each in saved for encoding in USUAL)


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
