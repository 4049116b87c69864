"""Reading GeoJSON, and laying its shapes on the plate."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.tables.cells import tidy
from engine.tables.encodings import UTF8, Undecodable
from engine.tables.names import fold
from engine.tables.opening import JSON_SUFFIXES
from engine.tables.problems import Unreadable
from engine.tables.sources import Stored
from mapboard.rules.plates import LONG_SIDE, Point, Ring

SUFFIXES = JSON_SUFFIXES
MAX_POINTS = 1_000_000
TOO_DETAILED = f"The map has more than the limit of {MAX_POINTS:,} points. Simplify its shapes."
MARGIN = 0.03
# About how many bytes of memory each mark of a JSON text leads to. A point has two commas and a bracket.
_ROOM, _MOST_ROOM = {b",": 32, b"[": 80, b"{": 200, b'"': 16}, 180_000_000
_FURTHEST = 1e12


@dataclass(frozen=True)
class GeoFeature:
    """`number` counts from 1 in the file. A feature that is a point has one ring, of one point."""

    number: int
    properties: Mapping[str, str]
    rings: Sequence[Ring]

    @property
    def is_a_point(self) -> bool:
        return len(self.rings[0]) == 1


def read_features(name: str, data: bytes, most: int) -> tuple[Point, list[GeoFeature]]:
    """The plate's size, and the polygons and points on it. Lines, such as rivers, are passed over."""
    if not isinstance(data, Stored) and sum(data.count(mark) * room for mark, room in _ROOM.items()) > _MOST_ROOM:
        raise Unreadable(TOO_DETAILED)
    try:
        whole = json.loads(data, object_hook=_packed)
    except UnicodeDecodeError as error:
        raise Undecodable(name, data, UTF8, error.object.count(b"\n", 0, error.start) + 1) from None
    except json.JSONDecodeError as error:
        raise Unreadable(f"The map is not valid JSON at line {error.lineno}, character {error.colno}.") from None
    except (RecursionError, ValueError):
        raise Unreadable("The map is not a GeoJSON file.") from None
    listed = whole.get("features") if isinstance(whole, dict) else None
    if not isinstance(listed, list):
        raise Unreadable("The map must be a GeoJSON FeatureCollection.")
    if len(listed) > 10 * most:
        raise Unreadable(f"The map has more shapes than the limit of {most:,} areas.")
    features = [feature for number, each in enumerate(listed, start=1) if (feature := _feature(number, each)).rings]
    points = [point for feature in features for ring in feature.rings for point in ring]
    if len(points) > MAX_POINTS:
        raise Unreadable(TOO_DETAILED)
    if all(point == points[0] for point in points):
        raise Unreadable("The map has no polygons.")
    size, place = _projection(points)
    del points
    for ring in (ring for feature in features for ring in feature.rings):
        _replace_each(ring, place)
    return size, features


def _packed(found: dict[str, Any]) -> dict[str, Any]:
    """A point takes a third less room as a tuple, so each shape's are packed as soon as it has been parsed."""
    lists = [found.get("coordinates")]
    while lists:
        if isinstance(each := lists.pop(), list) and each and isinstance(each[0], list):
            if each[0] and isinstance(each[0][0], list):
                lists += each
            else:
                each[:] = [tuple(point) if isinstance(point, list) else point for point in each]
    return found


def _replace_each(points: Any, replacement: Callable[[Any], Point]) -> Any:
    """Where they are, so that a map is never in memory twice."""
    if not isinstance(points, list) and points != ():
        raise TypeError
    for index, point in enumerate(points):
        points[index] = replacement(point)
    return points


def _has_three_corners(ring: Ring) -> bool:
    corners: set[Point] = set()
    for point in ring:
        corners.add(point)
        if len(corners) > 2:
            return True
    return False


def _feature(number: int, feature: Any) -> GeoFeature:
    try:
        given = {"id": feature.get("id"), **(feature.get("properties") or {})}
        properties = {fold(name): tidy(str(value)) for name, value in given.items() if isinstance(value, str | int)}
        "".join(properties.values()).encode()
        return GeoFeature(number, properties, list(_rings(feature.get("geometry") or {})))
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise Unreadable(f"Feature {number} of the map is not a proper GeoJSON shape.") from None


def _rings(geometry: Any) -> Iterator[Ring]:
    kind = fold(geometry.get("type", ""))
    if kind == "geometrycollection":
        yield from (ring for part in geometry["geometries"] for ring in _rings(part) if len(ring) > 1)
    elif kind == "point":
        yield [_point(*geometry["coordinates"])]
    elif kind in ("polygon", "multipolygon"):
        polygons = [geometry["coordinates"]] if kind == "polygon" else geometry["coordinates"]
        rings = (_replace_each(ring, lambda point: _point(*point)) for polygon in polygons for ring in polygon)
        yield from (ring for ring in rings if _has_three_corners(ring))
    elif geometry and kind not in ("linestring", "multilinestring", "multipoint"):
        raise ValueError


def _point(x: float | str, y: float | str, *height: object) -> Point:
    point = round(float(x), 9), round(float(y), 9)
    if not (abs(point[0]) < _FURTHEST and abs(point[1]) < _FURTHEST):
        raise ValueError
    return point


def _projection(points: Sequence[Point]) -> tuple[Point, Callable[[Point], Point]]:
    """Degrees are narrowed to suit the middle latitude. Any other units are taken as they are. North is up."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    west, east, south, north = min(xs), max(xs), min(ys), max(ys)
    in_degrees = max(abs(west), abs(east)) <= 360 and max(abs(south), abs(north)) <= 90
    narrowing = max(0.2, math.cos(math.radians((south + north) / 2))) if in_degrees else 1
    width, height = (east - west) * narrowing, north - south
    scale, margin = LONG_SIDE * (1 - 2 * MARGIN) / max(width, height), LONG_SIDE * MARGIN

    def place(point: Point) -> Point:
        return margin + (point[0] - west) * narrowing * scale, margin + (north - point[1]) * scale

    return (width * scale + 2 * margin, height * scale + 2 * margin), place
