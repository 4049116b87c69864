"""Reads the borders off a finished geometry file, to be compared with those that the rules use."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np
import shapely  # type: ignore[import-untyped]
from shapely import affinity

from games.diplomacy.rules.board import Board, Terrain
from games.diplomacy.rules.pieces import spot
from scripts.mapbuilder.globe import Shape, polygons

Json = dict[str, Any]
Border = tuple[str, str, str]
"""How it is crossed (`by_land`, `by_sea` or `by_air`), and its two ends in alphabetical order."""

# In plate units: how close counts as touching, and the shortest border.
SLACK, LEAST = 3, 30


def differences(board: Board, plate: Json) -> list[str]:
    tables = {"by_land": board.by_land, "by_sea": board.by_sea, "by_air": board.by_air}
    ruled = {_border(way, a, b) for way, table in tables.items() for a, ends in table.items() for b in ends}
    drawn = drawn_borders(board, plate)
    return [
        f"{a} and {b} meet {way.replace('_', ' ')} in the {'rules' if (way, a, b) in ruled else 'drawing'} only"
        for way, a, b in sorted(ruled ^ drawn)
    ]


def drawn_borders(board: Board, plate: Json) -> set[Border]:
    shapes = shapes_of(plate)
    girth = plate["size"][0] if plate.get("wraps") else 0
    land = {key: shape for key, shape in shapes.items() if key in board.by_land}
    seas = {key: shapes[key] for key in board.seas}
    halos = {key: shape.buffer(SLACK, quad_segs=1) for key, shape in seas.items()}
    anchors = {area["key"]: area.get("coasts", {}) for area in plate["areas"]}
    coasts = {key: _coasts(key, shape, halos, anchors[key]) for key, shape in land.items()}
    found = {_border("by_sea", a, b) for a, b, _ in _meetings(seas, girth)}
    found |= {_border("by_air", a, b) for a, b, _ in _meetings(airspaces_of(plate), girth)}
    for at, shore in (item for shores in coasts.values() for item in shores.items()):
        near = (sea for sea, halo in halos.items() if halo.intersects(shore))
        found |= {_border("by_sea", at, sea) for sea in near if shore.intersection(halos[sea]).length > LEAST}
    for a, b, _ in _meetings(land, 0):
        found.add(_border("by_land", a, b))
        # A fleet follows the shore from one to the other.
        pairs = ((one, other) for one in coasts[a] for other in coasts[b])
        found |= {_border("by_sea", x, y) for x, y in pairs if coasts[a][x].dwithin(coasts[b][y], SLACK)}
    return found


def misplaced(board: Board, plate: Json) -> list[str]:
    """Places that are missing, anchored outside themselves, or drawn under another airspace than their own."""
    shapes, airspaces = shapes_of(plate), airspaces_of(plate)
    anchors = {each["key"]: shapely.Point(each["anchor"]) for each in (*plate["areas"], *plate["airspaces"])}
    problems = []
    for key, place in board.places.items():
        shape = (airspaces if place.terrain is Terrain.AIR else shapes).get(key)
        if shape is None or not shape.contains(anchors[key]):
            problems.append(f"{key} is not drawn round its anchor")
        elif place.airspace and shape.difference(airspaces[place.airspace]).area > shape.area / 100:
            problems.append(f"{key} is not drawn under {place.airspace}")
    return problems


def shapes_of(plate: Json) -> dict[str, Shape]:
    """Each area as it shows: a sea is what the land leaves of it."""
    shapes = {area["key"]: _decoded(area["rings"]) for area in plate["areas"]}
    seas = {area["key"] for area in plate["areas"] if area["kind"] == "sea"}
    dry = shapely.union_all([shape for key, shape in shapes.items() if key not in seas])
    return shapes | {sea: max(polygons(shapes[sea].difference(dry)), key=shapely.area) for sea in seas}


def airspaces_of(plate: Json) -> dict[str, Shape]:
    return {airspace["key"]: _decoded(airspace["rings"]) for airspace in plate["airspaces"]}


def _coasts(key: str, shape: Shape, halos: Mapping[str, Shape], anchors: Mapping[str, list[int]]) -> dict[str, Shape]:
    """Each stretch of shore belongs to the coast whose anchor is nearest."""
    wet = shapely.union_all([halo for halo in halos.values() if halo.intersects(shape)])
    if wet.is_empty:
        return {}
    stretches: dict[str, list[Shape]] = {}
    for line in shapely.get_parts(shapely.line_merge(shape.boundary.intersection(wet))):
        coast = min(anchors, key=lambda name: line.distance(shapely.Point(anchors[name])), default="")
        stretches.setdefault(spot(key, coast), []).append(line)
    return {at: shapely.MultiLineString(lines) for at, lines in stretches.items()}


def _meetings(shapes: Mapping[str, Shape], girth: int) -> Iterator[tuple[str, str, float]]:
    halos = {key: shape.buffer(SLACK, quad_segs=1) for key, shape in shapes.items()}
    if girth:
        shifts = (-girth, 0, girth)
        halos = {key: shapely.union_all([affinity.translate(halo, x) for x in shifts]) for key, halo in halos.items()}
    shapely.prepare(list(halos.values()))
    for a, b in combinations(shapes, 2):
        if halos[b].intersects(shapes[a]) and (length := shapes[a].boundary.intersection(halos[b]).length) > LEAST:
            yield a, b, length


def _decoded(rings: list[list[int]]) -> Shape:
    parts = (shapely.make_valid(shapely.Polygon(np.reshape(ring, (-1, 2)).cumsum(axis=0))) for ring in rings)
    return reduce(shapely.symmetric_difference, (shapely.MultiPolygon(polygons(part)) for part in parts))


def _border(way: str, one: str, other: str) -> Border:
    return way, min(one, other), max(one, other)
