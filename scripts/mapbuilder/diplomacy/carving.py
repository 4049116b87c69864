"""Shares out the land and the water among a board's places. Where two rows claim the same ground, the earlier wins."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely  # type: ignore[import-untyped]

from scripts.mapbuilder.globe import Points, Shape, polygons
from scripts.mapbuilder.sources import Province
from scripts.mapbuilder.tables import BuildError

from .frames import Frame

Row = Mapping[str, str]
GROUND = "ground"
"""The key of all the land that has no name, and cannot be entered."""
ANY_LAND, WATER_TOO, ISLANDS_TOO = "*", "~", "+"
GRID = 1.0


@dataclass(frozen=True)
class Carving:
    land: dict[str, Shape]
    inland_water: Shape
    """Water that is part of a land province, as the Sound is of Denmark."""
    seas: dict[str, Shape]
    """Plain outlines, which run on under the land."""


def read_countries(frame: Frame, provinces: Sequence[Province]) -> dict[str, Shape]:
    pieces: dict[str, list[Shape]] = defaultdict(list)
    for province in provinces:
        pieces[province.country] += [piece for piece in province.pieces if piece.intersects(frame.window)]
    whole = {country: shapely.union_all(parts, grid_size=0.001) for country, parts in pieces.items() if parts}
    return {country: _on_plate(frame, shape.intersection(frame.window)) for country, shape in whole.items()}


def carve(frame: Frame, countries: Mapping[str, Shape], land_rows: Sequence[Row], sea_rows: Sequence[Row]) -> Carving:
    # Neighbouring countries do not quite meet, so the cracks between them are closed.
    dry = _solid(shapely.union_all(list(countries.values()), grid_size=GRID), frame.least_island * 4)
    claimed = _claim(frame, countries, dry, land_rows)
    keep_islands = {row["key"] for row in land_rows if ISLANDS_TOO in row["made_of"].split()}
    land = {key: _main_pieces(shape, key in keep_islands) for key, shape in claimed.items()}
    rest = _clean(shapely.union_all([dry, *claimed.values()]).difference(shapely.union_all(list(land.values()))))
    land = _coverage(_with_scraps(frame, land, rest))
    land = dict(zip(land, shapely.coverage_simplify(list(land.values()), frame.tolerance), strict=True))
    everything = shapely.union_all(list(land.values()))
    waters = [_outline(frame, row) for row in land_rows if row["made_of"] == WATER_TOO]
    wet = polygons(shapely.union_all(waters).intersection(everything).difference(dry).simplify(frame.tolerance / 3))
    inland = shapely.MultiPolygon([_solid(part, frame.least_island / 8) for part in wet if part.area > 2000])
    return Carving(land, inland, _seas(frame, sea_rows, everything))


def _claim(frame: Frame, countries: Mapping[str, Shape], dry: Shape, rows: Sequence[Row]) -> dict[str, Shape]:
    claimed: dict[str, Shape] = {}
    for row in rows:
        terms = [term for term in row["made_of"].split() if term != ISLANDS_TOO]
        if terms == [WATER_TOO]:
            shape = _outline(frame, row)
        else:
            if unknown := set(terms) - {ANY_LAND, *countries}:
                raise BuildError(f"{row['key']}: there is no country {', '.join(sorted(unknown))}.")
            shape = dry if terms == [ANY_LAND] else shapely.union_all([countries[term] for term in terms])
            if row["outline"]:
                shape = shape.intersection(_wavering(frame, _outline(frame, row, clipped=False)))
        for earlier in claimed.values():
            if earlier.intersects(shape):
                shape = _clean(shape.difference(earlier, grid_size=GRID))
        whole = shapely.union_all([claimed.get(row["key"]), _clean(shape)], grid_size=GRID)
        claimed[row["key"]] = _clean(whole)
    return claimed


def _main_pieces(shape: Shape, with_islands: bool) -> Shape:
    pieces = polygons(shape)
    most = max(piece.area for piece in pieces)
    return shapely.MultiPolygon([piece for piece in pieces if piece.area >= most / (20 if with_islands else 1)])


def _with_scraps(frame: Frame, land: dict[str, Shape], rest: Shape) -> dict[str, Shape]:
    """A scrap joins the province that it touches most. Islands and whole countries left over are unnamed ground."""
    keys, tree = list(land), shapely.STRtree(list(land.values()))
    parts: dict[str, list[Shape]] = {key: [shape] for key, shape in land.items()} | {GROUND: []}
    for scrap in polygons(rest):
        halo = scrap.buffer(2 * GRID, quad_segs=1)
        near = [keys[index] for index in tree.query(halo, predicate="intersects")]
        if near and scrap.area < frame.least_island * 12:
            parts[max(near, key=lambda key: land[key].intersection(halo).area)].append(scrap)
        elif scrap.area >= frame.least_island:
            parts[GROUND].append(scrap)
    return {key: _clean(shapely.union_all(shapes, grid_size=GRID)) for key, shapes in parts.items()}


def _coverage(land: dict[str, Shape]) -> dict[str, Shape]:
    """Gives neighbours exactly the same border, so that they can be simplified together."""
    keys, tree = list(land), shapely.STRtree(list(land.values()))
    outlines = shapely.union_all(shapely.boundary(list(land.values())), grid_size=GRID)
    faces: dict[str, list[Shape]] = defaultdict(list)
    for face in polygons(shapely.polygonize(shapely.get_parts(outlines))):
        inside = face.representative_point()
        if len(owners := tree.query(inside, predicate="within")):
            faces[keys[min(owners)]].append(face)
        elif face.area < 5000:
            faces[keys[tree.nearest(inside)]].append(face)
    merged = {key: polygons(shapely.coverage_union_all(faces[key])) for key in keys}
    return {key: shapely.MultiPolygon([part for part in parts if part.area > 500]) for key, parts in merged.items()}


def _seas(frame: Frame, rows: Sequence[Row], dry: Shape) -> dict[str, Shape]:
    """A bay that is cut off from its sea belongs to none."""
    seas, taken = {}, shapely.Polygon()
    for row in rows:
        outline = _outline(frame, row)
        share, taken = _clean(outline.difference(taken, grid_size=GRID)), taken.union(outline, grid_size=GRID)
        water, *strays = sorted(polygons(share.difference(dry)), key=lambda piece: -piece.area)
        sheet = share.difference(shapely.union_all(strays).buffer(3, quad_segs=1))
        seas[row["key"]] = next(piece for piece in polygons(sheet) if piece.contains(water.representative_point()))
    return seas


def _outline(frame: Frame, row: Row, *, clipped: bool = True) -> Shape:
    corners = shapely.Polygon([tuple(map(float, corner.split())) for corner in row["outline"].split(",")])
    shape = shapely.make_valid(corners).segmentize(1)
    return _on_plate(frame, shape) if clipped else frame.project(shape)


def _on_plate(frame: Frame, shape: Shape) -> Shape:
    return _clean(shapely.make_valid(frame.project(shape)).intersection(shapely.box(0, 0, *frame.size), grid_size=GRID))


def _wavering(frame: Frame, shape: Shape) -> Shape:
    """A ruled line is made to wander like a frontier."""

    def wander(points: Points) -> Points:
        x, y = points.T / frame.waver
        waves = ((0.21, 0.13, 1.0), (-0.37, 0.49, 0.55), (1.1, 0.8, 0.25))
        across = sum(height * np.sin(a * x + b * y) for a, b, height in waves)
        down = sum(height * np.cos(b * x - a * y) for a, b, height in waves)
        return np.asarray(points + frame.waver * np.column_stack([across, down]) * 0.8)

    return _clean(shapely.make_valid(shapely.transform(shape.segmentize(frame.waver), wander)))


def _solid(shape: Shape, least_hole: float) -> Shape:
    kept = [
        shapely.Polygon(piece.exterior, [hole for hole in piece.interiors if shapely.Polygon(hole).area > least_hole])
        for piece in polygons(shape)
    ]
    return shapely.union_all(kept)


def _clean(shape: Shape) -> Shape:
    return shapely.MultiPolygon(polygons(shape))
