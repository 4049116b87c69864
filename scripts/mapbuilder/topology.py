"""Works out which places touch, and writes the tables that the server reads."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path

import shapely  # type: ignore[import-untyped]

from .globe import Shape, in_frame, polygons, square_km
from .tables import Area, Border, Tables

# The least that counts as touching, in degrees.
LAND_BORDER, COAST, SEA_EDGE, HARBOUR_REACH = 0.1, 0.3, 0.05, 0.7
MAIN_PIECE_KM2 = 20_000
HINTERLAND_KM2 = 100_000
SLACK = 1e-6


def find_borders(tables: Tables, land: dict[str, Shape], water: dict[str, Shape]) -> list[Border]:
    shores = {key: shape.buffer(SLACK, quad_segs=1) for key, shape in water.items()}
    plain = {*_touching(land, LAND_BORDER), *_touching(water, SEA_EDGE)}
    plain |= {Border.between(area.key, sea) for area in tables.areas for sea in _seas_of(area, land[area.key], shores)}
    listed = {*tables.crossings, *(Border.between(p.joins[0], p.joins[1], p.key) for p in tables.passages)}
    # A strait is also open water on the map; left as a plain border too, it could never be closed.
    return sorted(plain - {Border(border.a, border.b) for border in listed} | listed)


def write_topology(folder: Path, tables: Tables, borders: list[Border]) -> None:
    places = [(area.key, area.name, "land", area.region) for area in tables.areas]
    places += [(sea.key, sea.name, "sea", "") for sea in tables.seas]
    passages = [
        (p.key, p.name, p.kind, " ".join(p.joins), " ".join(p.commanded_by), "yes" if p.open else "no")
        for p in tables.passages
    ]
    write_table(folder / "places.csv", "key,name,kind,region", places)
    write_table(folder / "borders.csv", "a,b,via", [(border.a, border.b, border.via) for border in borders])
    write_table(folder / "passages.csv", "key,name,kind,joins,commanded_by,open", passages)


def _touching(shapes: dict[str, Shape], least: float) -> Iterator[Border]:
    grown = {key: shape.buffer(SLACK, quad_segs=1) for key, shape in shapes.items()}
    for one, other in combinations(shapes, 2):
        if _shared_length(shapes[one], grown[other]) >= least:
            yield Border.between(one, other)


def _shared_length(shape: Shape, grown: Shape) -> float:
    return float(shape.boundary.intersection(grown).length) if shape.intersects(grown) else 0.0


def _seas_of(area: Area, shape: Shape, shores: dict[str, Shape]) -> list[str]:
    """A station reaches the seas round its marker. Outlying islands, such as the Azores, give no access."""
    if area.marker and square_km(shape) < HINTERLAND_KM2:
        harbour = shapely.Point(in_frame(area.marker))
        return [sea for sea, shore in shores.items() if shore.distance(harbour) <= HARBOUR_REACH]
    pieces = polygons(shape)
    least = min(MAIN_PIECE_KM2, max(map(square_km, pieces)) / 10)
    mainland = shapely.MultiPolygon([piece for piece in pieces if square_km(piece) >= least])
    return [sea for sea, shore in shores.items() if _shared_length(mainland, shore) >= COAST]


def write_table(path: Path, header: str, rows: Iterable[Sequence[str]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows])
