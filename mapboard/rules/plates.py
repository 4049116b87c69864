"""The geometry file of an organiser's own map. The bundled maps have the same format.

Coordinates are plate units, already projected, with x to the right and y down. Whole numbers on a plate about 20,000
wide are fine enough for the deepest zoom. A line is a flat list: the first point, then each step from the last. A ring
is a line that closes itself, and a ring inside another is a hole. This is a complete file:

    {
      "format": 1,
      "size": [20000, 12000],
      "areas": [
        {"key": "isle", "name": "The Isle", "kind": "land", "anchor": [10000, 6000],
         "rings": [[7000, 4000, 6000, 0, 0, 4000, -6000, 0]]},
        {"key": "main", "name": "The Main", "kind": "sea", "anchor": [3500, 6000],
         "rings": [[0, 0, 20000, 0, 0, 12000, -20000, 0]]}
      ]
    }

Seas are drawn first, so their rings may run on under the land. These fields are optional:
- `name`, `focus`: The map's name for screen readers; the point that a narrow box opens on.
- `wraps`: The left and right edges meet.
- `passages`: `{key, name, at, joins, open}` for each strait or canal.
- `limits`, `rivers`, `lakes`: Dashed lines between seas; lines; rings.
- `scenery`: Rings of land that is out of play, drawn plain.
- `picture`: The URL, relative to this file, of an image that is stretched over the plate, under the areas.
- `graticule`: `{"meridians": [[x, "20°"]], "parallels": [[y, "40°"]]}`.
- area `short`: An abbreviation, for when its name does not fit.
- area `room`: The radius of its open ground, which decides when its detail appears.
- area `box`: `[left, top, right, bottom]` for `show()`, leaving out remote islands.
- area `disc`: Its ring is only a disc round a point, so a page's own layer may put its name outside.
- area `marker`: It is too small to click, so a disc is drawn at its anchor.
- area `aside`, `slant`: A point towards which its name goes when it does not fit; degrees clockwise to turn the name.
"""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from mapboard.rules.topology import WorldMap

Point = tuple[float, float]
Ring = Sequence[Point]

PLATE, PICTURE = "plate.json", "picture"
LONG_SIDE = 20_000
LARGEST_DISC = LONG_SIDE / 28
DISC_CORNERS = 28


@dataclass(frozen=True)
class PlateArea:
    """One area in plate units. `room` is the radius of the open ground round its anchor."""

    anchor: Point
    room: float
    rings: Sequence[Ring]
    is_disc: bool = False


def plate_file(world: WorldMap, size: Point, figures: Mapping[str, PlateArea], **more: Any) -> bytes:
    plate = {
        "format": 1,
        "size": _whole(size),
        "areas": [
            {
                "key": key,
                "name": place.name,
                "kind": place.kind,
                "anchor": _whole(figures[key].anchor),
                "room": max(1, round(figures[key].room)),
                "rings": [steps(ring) for ring in figures[key].rings],
            }
            | ({"disc": True} if figures[key].is_disc else {})
            for key, place in world.places.items()
        ],
        "passages": [
            {"key": each.key, "name": each.name, "kind": each.kind, "joins": each.joins, "open": each.open}
            | {"at": _whole(_beside(figures[each.commanded_by[0]], figures[each.joins[0]]))}
            for each in world.passages.values()
        ],
    }
    return json.dumps(plate | more, separators=(",", ":")).encode()


def discs(points: Mapping[str, Point], largest: float = LARGEST_DISC) -> dict[str, PlateArea]:
    """A disc on each point, as large as leaves a gap between it and the nearest."""
    order = sorted(points, key=points.__getitem__)
    figures = {}
    for index, key in enumerate(order):
        (x, y), nearest = points[key], largest / 0.42
        for others in (range(index + 1, len(order)), range(index - 1, -1, -1)):
            for other in (points[order[at]] for at in others):
                if abs(other[0] - x) >= nearest:
                    break
                nearest = min(nearest, math.dist(other, (x, y)))
        radius, turns = max(4, 0.42 * nearest), (math.tau * corner / DISC_CORNERS for corner in range(DISC_CORNERS))
        ring = [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]
        figures[key] = PlateArea((x, y), radius, [ring], is_disc=True)
    return figures


def steps(line: Iterable[Point]) -> list[int]:
    """The first point, then each step from the last."""
    points = [_whole(point) for point in line]
    moves = ((x - last_x, y - last_y) for (last_x, last_y), (x, y) in pairwise(points))
    return [*points[0], *(value for move in moves if any(move) for value in move)]


def points_of(line: Sequence[int]) -> Iterator[tuple[int, int]]:
    return zip(accumulate(line[0::2]), accumulate(line[1::2]), strict=True)


def _beside(land: PlateArea, sea: PlateArea) -> Point:
    """The corner of a shore that is nearest to a sea's anchor."""
    return min((point for ring in land.rings for point in ring), key=lambda point: math.dist(point, sea.anchor))


def _whole(point: Point) -> list[int]:
    return [round(point[0]), round(point[1])]
