"""What can be told from outlines alone: where a name fits, and which areas touch."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import median

from engine.tables.problems import Unreadable
from mapboard.rules.plates import Figure, Point, Ring

Cell = tuple[int, int]

SCAN_LINES = 9
# Outlines are traced on a grid this many times finer than the usual area.
FINENESS = 30
# Two areas that share fewer cells than this, end to end, meet only at a corner.
SHORTEST_BORDER = 4
MOST_CELLS = 3_000_000
SHORE_SAMPLES = 60


def figure_of(rings: Sequence[Ring]) -> Figure:
    """The anchor is the middle of a wide stretch of the largest piece, well away from its top and bottom."""
    _, top, _, bottom = _box([max(rings, key=_area)])
    best = Figure(rings[0][0], 0, rings)
    for line in range(1, SCAN_LINES + 1):
        y = top + (bottom - top) * line / (SCAN_LINES + 1)
        crossings = sorted(_crossings(rings, y))
        for left, right in zip(crossings[0::2], crossings[1::2], strict=False):
            # The second term keeps the anchor to the middle of a tall, even shape.
            room = min((right - left) / 2, y - top, bottom - y) - abs(line - (SCAN_LINES + 1) / 2) / 100
            if room > best.room:
                best = Figure(((left + right) / 2, y), room, rings)
    return best


def touching(figures: Mapping[str, Figure], seas: Collection[str]) -> list[tuple[str, str]]:
    """Pairs whose outlines run together, or nearly. A sea that runs on under the land touches any shore within it."""
    boxes = {key: _box(figure.rings) for key, figure in figures.items()}
    side = max(4, median(min(right - left, bottom - top) for left, top, right, bottom in boxes.values()) / FINENESS)
    length = sum(math.dist(*edge) for figure in figures.values() for edge in _edges(figure.rings))
    if length / side > MOST_CELLS:
        raise Unreadable("The shapes are too intricate to work out their borders. List them in a borders table.")
    traces = {key: _trace(figure.rings, side) for key, figure in figures.items()}
    owners: defaultdict[Cell, list[str]] = defaultdict(list)
    for key, cells in traces.items():
        for cell in cells:
            owners[cell].append(key)
    shared: defaultdict[tuple[str, str], list[Cell]] = defaultdict(list)
    for cell, keys in owners.items():
        for pair in combinations(keys[:8], 2):
            shared[pair].append(cell)
    pairs = {frozenset(pair) for pair, cells in shared.items() if _reach(cells) >= SHORTEST_BORDER}
    for land in (key for key in figures if key not in seas):
        shore = _open_shore(land, traces[land], owners, side)
        for sea in (sea for sea in seas if _overlap(boxes[sea], boxes[land])):
            if sum(_holds(figures[sea].rings, point) for point in shore) > 1:
                pairs.add(frozenset((land, sea)))
    return sorted((min(pair), max(pair)) for pair in pairs)


def _trace(rings: Sequence[Ring], side: float) -> set[Cell]:
    """The four grid points round each part of an outline, so that two which pass close by always share some."""
    cells = set()
    for (x, y), (to_x, to_y) in _edges(rings):
        count = int(math.dist((x, y), (to_x, to_y)) / side) + 1
        dx, dy, x, y = (to_x - x) / count / side, (to_y - y) / count / side, x / side, y / side
        cells |= {(int(x + dx * step), int(y + dy * step)) for step in range(count)}
    return {(x + right, y + down) for x, y in cells for right in (0, 1) for down in (0, 1)}


def _open_shore(land: str, cells: set[Cell], owners: Mapping[Cell, list[str]], side: float) -> list[Point]:
    """Some points of an outline that has no other beside it."""

    def is_alone(x: int, y: int) -> bool:
        return all(owners.get((x + dx, y + dy), [land]) == [land] for dx in (-1, 0, 1) for dy in (-1, 0, 1))

    alone = sorted(cell for cell in cells if len(owners[cell]) == 1 and is_alone(*cell))
    return [(x * side, y * side) for x, y in alone[:: len(alone) // SHORE_SAMPLES + 1]]


def _reach(cells: Sequence[Cell]) -> int:
    return max(max(along) - min(along) for along in zip(*cells, strict=True))


def _edges(rings: Sequence[Ring]) -> Iterator[tuple[Point, Point]]:
    return ((ring[index - 1], point) for ring in rings for index, point in enumerate(ring))


def _crossings(rings: Sequence[Ring], y: float) -> Iterator[float]:
    return (x1 + (x2 - x1) * (y - y1) / (y2 - y1) for (x1, y1), (x2, y2) in _edges(rings) if (y1 > y) != (y2 > y))


def _holds(rings: Sequence[Ring], point: Point) -> bool:
    return sum(x > point[0] for x in _crossings(rings, point[1])) % 2 == 1


def _area(ring: Ring) -> float:
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in _edges([ring])))


def _box(rings: Sequence[Ring]) -> tuple[float, float, float, float]:
    xs, ys = zip(*(point for ring in rings for point in ring), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _overlap(one: Sequence[float], other: Sequence[float]) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
