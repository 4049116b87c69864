"""Divides the water among the sea areas."""

from dataclasses import dataclass

import shapely  # type: ignore[import-untyped]
from shapely import affinity

from .globe import FRAME, Shape, polygons, square_km
from .tables import BuildError, Sea

OCEAN_KM2 = 500_000


@dataclass(frozen=True)
class Waters:
    water: Shape
    """Exactly the sea's water, bounded by the coasts."""
    sheet: Shape
    """The same water with a plain outline that runs on under the land, which is far smaller to store."""


def divide(seas: list[Sea], land: dict[str, Shape]) -> dict[str, Waters]:
    """Where rough outlines overlap the earlier sea wins. A bay cut off from its sea belongs to none."""
    dry = shapely.union_all(list(land.values()))
    spoken_for = shapely.Polygon()
    divided = {}
    for sea in seas:
        outline = _wrapped(shapely.Polygon(sea.outline))
        share = outline.difference(spoken_for)
        spoken_for = spoken_for.union(outline)
        seed, pieces = shapely.Point(sea.seed), polygons(share.difference(dry))
        if not any(piece.contains(seed) for piece in pieces):
            raise BuildError(f"{sea.key}: the seed is not in its water.")
        water = shapely.MultiPolygon([p for p in pieces if p.contains(seed) or square_km(p) > OCEAN_KM2])
        strays = shapely.union_all([piece for piece in pieces if not water.contains(piece.representative_point())])
        sheet = share.difference(strays.buffer(0.06, quad_segs=1).simplify(0.04))
        divided[sea.key] = Waters(water, shapely.MultiPolygon([p for p in polygons(sheet) if p.intersects(water)]))
    return divided


def limits(seas: dict[str, Waters], land: dict[str, Shape]) -> Shape:
    """The lines across open water at which a sea ends."""
    edges = shapely.union_all([sea.water.boundary for sea in seas.values()], grid_size=0.001)
    shore = shapely.union_all([*land.values(), FRAME.boundary]).buffer(0.01, quad_segs=1)
    lines = shapely.get_parts(shapely.line_merge(edges.difference(shore)))
    return shapely.MultiLineString([line.simplify(0.01) for line in lines if line.length > 0.15])


def _wrapped(outline: Shape) -> Shape:
    """A sea that crosses the seam shows on both edges of the frame."""
    copies = [affinity.translate(outline, shift) for shift in (0, -360)]
    return shapely.union_all([part for copy in copies for part in polygons(copy.intersection(FRAME))])
