"""What can be told from outlines alone: where a name fits, and which areas touch."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import median

from engine.tables.problems import Unreadable
from mapboard.rules.plates import PlateArea, Point, Ring

SCAN_LINES = 9
# Outlines are traced on a grid this many times finer than the usual area.
FINENESS = 30
# Two areas that share fewer cells than this, end to end, meet only at a corner.
SHORTEST_BORDER = 4
MOST_CELLS = 3_000_000
MOST_BORDERS = 50_000
TOO_INTRICATE = "The shapes are too intricate to work out their borders. List them in a borders table."
SHORE_SAMPLES = 60
# A point of the grid is one number: its column times this, plus its row.
COLUMN = 100_000


def figure_of(rings: Sequence[Ring]) -> PlateArea:
    """The anchor is the middle of a wide stretch of the largest piece, well away from its top and bottom."""
    _, top, _, bottom = _box([max(rings, key=_area)])
    best = PlateArea(rings[0][0], 0, rings)
    for line in range(1, SCAN_LINES + 1):
        y = top + (bottom - top) * line / (SCAN_LINES + 1)
        crossings = sorted(_crossings(rings, y))
        for left, right in zip(crossings[0::2], crossings[1::2], strict=False):
            # The second term keeps the anchor to the middle of a tall, even shape.
            room = min((right - left) / 2, y - top, bottom - y) - abs(line - (SCAN_LINES + 1) / 2) / 100
            if room > best.room:
                best = PlateArea(((left + right) / 2, y), room, rings)
    return best


def touching(figures: Mapping[str, PlateArea], seas: Collection[str]) -> list[tuple[str, str]]:
    """Pairs whose outlines run together, or nearly. A sea that runs on under the land touches any shore within it."""
    boxes = {key: _box(figure.rings) for key, figure in figures.items()}
    side = max(4, median(min(right - left, bottom - top) for left, top, right, bottom in boxes.values()) / FINENESS)
    length = sum(math.dist(*edge) for figure in figures.values() for edge in _edges(figure.rings))
    if length / side > MOST_CELLS:
        raise Unreadable(TOO_INTRICATE)
    pairs: set[tuple[str, str]] = set()
    # Going down the plate, a trace is kept only until nothing further can touch it.
    open_traces: dict[str, tuple[set[int], set[int]]] = {}
    for key in [*sorted(figures, key=lambda key: boxes[key][1]), None]:
        for passed in [each for each in open_traces if key is None or boxes[each][3] + 2 * side < boxes[key][1]]:
            cells, shared = open_traces.pop(passed)
            if passed not in seas and (shore := _open_shore(cells, shared, side)):
                under = (sea for sea in seas if _overlap(boxes[sea], boxes[passed], 0))
                pairs |= {(passed, sea) for sea in under if sum(_holds(figures[sea].rings, at) for at in shore) > 1}
        if key is not None:
            cells, shared = _trace(figures[key].rings, side), set[int]()
            for other, (theirs, their_shared) in open_traces.items():
                if _overlap(boxes[key], boxes[other], 2 * side) and (common := cells & theirs):
                    shared |= common
                    their_shared |= common
                    pairs |= {(key, other)} if _reach(common) >= SHORTEST_BORDER else set()
            open_traces[key] = cells, shared
        if len(pairs) > MOST_BORDERS:
            raise Unreadable(TOO_INTRICATE)
    return sorted({(min(pair), max(pair)) for pair in pairs})


def _trace(rings: Sequence[Ring], side: float) -> set[int]:
    """The four grid points round each part of an outline, so that two which pass close by always share some."""
    cells: set[int] = set()
    for (x, y), (to_x, to_y) in _edges(rings):
        count = int(math.hypot(to_x - x, to_y - y) / side) + 1
        dx, dy, x, y = (to_x - x) / count / side, (to_y - y) / count / side, x / side, y / side
        cells.update([int(x + dx * step) * COLUMN + int(y + dy * step) for step in range(count)])
    return {cell + corner for cell in cells for corner in (0, 1, COLUMN, COLUMN + 1)}


def _open_shore(cells: set[int], shared: set[int], side: float) -> list[Point]:
    """Some points of an outline that has no other beside it."""
    near = [right * COLUMN + down for right in (-2, 0, 2) for down in (-2, 0, 2)] + [-1, 1, -COLUMN, COLUMN]
    alone = sorted(cell for cell in cells - shared if not any(cell + step in shared for step in near))
    return [(cell // COLUMN * side, cell % COLUMN * side) for cell in alone[:: len(alone) // SHORE_SAMPLES + 1]]


def _reach(cells: set[int]) -> int:
    rows = [cell % COLUMN for cell in cells]
    return max(max(cells) // COLUMN - min(cells) // COLUMN, max(rows) - min(rows))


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


def _overlap(one: Sequence[float], other: Sequence[float], slack: float) -> bool:
    return max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3]) < slack
