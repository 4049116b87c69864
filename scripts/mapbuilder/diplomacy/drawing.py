"""Makes a board's geometry file: the map component's format, with coasts, centres and airspaces added."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import shapely  # type: ignore[import-untyped]

from games.diplomacy.rules.board import Board
from scripts.mapbuilder.globe import Shape, polygons

from .carving import GRID, GROUND, Carving, Row
from .frames import Frame
from .survey import Json


def draw(frame: Frame, board: Board, carving: Carving, land_rows: Sequence[Row]) -> Json:
    dry = shapely.union_all(list(carving.land.values()))
    water = {key: max(polygons(sheet.difference(dry)), key=shapely.area) for key, sheet in carving.seas.items()}
    anchors = {row["key"]: _anchors(frame, row["anchors"]) for row in land_rows if row["anchors"]}
    areas = [
        _area(board, key, "land", shape, shape.difference(carving.inland_water), anchors.get(key, {}))
        for key, shape in carving.land.items()
    ]
    areas += [_area(board, key, "sea", sheet, water[key], {}) for key, sheet in carving.seas.items()]
    skies = _skies(frame, board, carving.land | water)
    unnamed = shapely.box(0, 0, *frame.size).difference(shapely.union_all([dry, *water.values()]))
    unnamed = shapely.MultiPolygon([part for part in polygons(unnamed) if part.area > frame.least_island * 10])
    posts = [shapely.Point(area["anchor"]) for area in areas if area["key"] != GROUND]
    return {
        "format": 1,
        "name": frame.name,
        "size": list(frame.size),
        "wraps": frame.wraps,
        "areas": areas,
        "limits": _lines(_between([*water.values(), unnamed])),
        "lakes": _rings(carving.inland_water),
        "airspaces": [_airspace(board, key, sky, posts) for key, sky in skies.items()],
        "air_limits": _lines(_between(list(skies.values()))),
    }


def _area(board: Board, key: str, kind: str, outline: Shape, ground: Shape, anchors: Json) -> Json:
    main = max(polygons(ground), key=shapely.area)
    circle = shapely.maximum_inscribed_circle(main, 2)
    area = {
        "key": key,
        "name": "" if key == GROUND else board.name(key),
        "short": key.upper() if kind == "sea" else key.capitalize() if key in board.by_land else "",
        "kind": kind,
        "anchor": anchors.get("at") or _point(circle.coords[0]),
        "room": round(circle.length),
        "box": _point(main.bounds),
    }
    coasts = {coast: point for coast, point in anchors.items() if coast != "at"}
    return area | ({"coasts": coasts} if coasts else {}) | {"rings": _rings(outline)}


def _anchors(frame: Frame, text: str) -> Json:
    """Where a unit stands: `at` for the province, if not in its middle, and a point for each split coast."""
    listed = (each.split() for each in text.split(";"))
    return {coast: _point(frame.project(shapely.Point(float(x), float(y))).coords[0]) for coast, x, y in listed}


def _skies(frame: Frame, board: Board, shapes: dict[str, Shape]) -> dict[str, Shape]:
    """An airspace covers its own places, and the unnamed islands and bays that it most surrounds."""
    skies = {
        air: shapely.union_all([shapes[key] for key, place in board.places.items() if place.airspace == air])
        for air in board.by_air
    }
    plate = shapely.box(0, 0, *frame.size)
    extras: dict[str, list[Shape]] = {air: [] for air in skies}
    for gap in polygons(plate.difference(shapely.union_all(list(skies.values())))):
        if gap.area < plate.area / 400:
            halo = gap.buffer(3, quad_segs=1)
            near = [air for air, sky in skies.items() if sky.intersects(halo)]
            extras[max(near, key=lambda air: skies[air].intersection(halo).area)].append(gap)
    return {air: shapely.union_all([sky, *extras[air]], grid_size=GRID) for air, sky in skies.items()}


def _airspace(board: Board, key: str, sky: Shape, posts: Sequence[Shape]) -> Json:
    """A wing is drawn in the most open part of its airspace, away from the units below."""
    main = max(polygons(sky), key=shapely.area)
    middle = shapely.maximum_inscribed_circle(main, 5)
    core = main.intersection(shapely.Point(middle.coords[0]).buffer(middle.length * 1.3))
    clear = core.difference(shapely.union_all([post.buffer(middle.length / 5) for post in posts]))
    anchor = shapely.maximum_inscribed_circle(clear, 5).coords[0]
    return {"key": key, "name": board.name(key), "anchor": _point(anchor), "rings": _rings(sky)}


def _between(shapes: Sequence[Shape]) -> Shape:
    """The lines along which any two of these meet."""
    halos = [shape.buffer(2, quad_segs=1) for shape in shapes]
    pairs = ((shapes[a], halos[b]) for a, b in combinations(range(len(shapes)), 2))
    shared = [shape.boundary.intersection(halo) for shape, halo in pairs if halo.intersects(shape)]
    lines = shapely.get_parts(shapely.line_merge(shapely.union_all(shared)))
    return shapely.MultiLineString([line.simplify(2) for line in lines if line.length > 20])


def _point(values: Sequence[float]) -> list[int]:
    return [round(value) for value in values]


def _rings(shape: Shape) -> list[list[int]]:
    rings = [ring for ring in shapely.get_rings(polygons(shape)) if shapely.Polygon(ring).area > 100]
    return [_steps(ring.coords[:-1]) for ring in rings]


def _lines(shape: Shape) -> list[list[int]]:
    return [_steps(line.coords) for line in shapely.get_parts(shape)]


def _steps(points: Shape) -> list[int]:
    return [int(step) for step in np.diff(np.rint(np.array(points)), axis=0, prepend=[[0, 0]]).flat]
