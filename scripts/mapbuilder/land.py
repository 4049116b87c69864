"""Gathers modern provinces into the areas of 1876, as one coverage without gaps or overlaps."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import shapely  # type: ignore[import-untyped]

from .globe import FRAME, Points, Shape, polygons, square_km
from .sources import Province
from .tables import Area, BuildError

UNINHABITED = {"ATA", "ATC", "ATF", "BJN", "CLP", "CSI", "HMD", "IOA", "IOT", "PGA", "SCR", "SER", "SGS", "UMI"}
TWIN_PROVINCES = {("ESP", "CE")}  # Ceuta and Melilla have one code.
KEEPS_EVERY_PIECE = {"morocco"}  # Or the two enclaves would leave notches in its coast.
GRID = 0.001
INLAND_SEA_KM2 = 20_000

# Players zoom furthest into Europe, so it is simplified as if it were larger: (degrees, magnified degrees).
MAGNIFIED_LON = ((-200, -12, 42, 200), (-200, -12, 96, 254))
MAGNIFIED_LAT = ((-90, 34, 61, 90), (-90, 34, 101.5, 121.8))


@dataclass(frozen=True)
class Claim:
    """One term of an area's `made_of`."""

    area: str
    term: str

    @property
    def country(self) -> str:
        return self.term[:3]

    @property
    def form(self) -> str:
        return self.term[3:4]

    @property
    def box(self) -> Shape:
        return shapely.box(*map(float, self.term[4:].split("/")))


def assemble(areas: list[Area], provinces: list[Province]) -> dict[str, Shape]:
    pieces = _share_out(areas, provinces)
    merged = {
        area.key: _without_islets(area.key, shapely.union_all(pieces[area.key], grid_size=GRID)) for area in areas
    }
    return _as_coverage(merged)


def simplified(land: dict[str, Shape], tolerance: float) -> dict[str, Shape]:
    """All areas are simplified together, so that neighbours keep the same border."""
    return dict(zip(land, shapely.coverage_simplify(list(land.values()), tolerance), strict=True))


def simplified_for_drawing(land: dict[str, Shape], tolerance: float) -> dict[str, Shape]:
    def warp(shape: Shape, step: int) -> Shape:
        def move(points: Points) -> Points:
            scales = [np.array(scale)[::step] for scale in (MAGNIFIED_LON, MAGNIFIED_LAT)]
            return np.column_stack([np.interp(points[:, axis], old, new) for axis, (old, new) in enumerate(scales)])

        return shapely.transform(shape, move)

    magnified = simplified({key: warp(shape, 1) for key, shape in land.items()}, tolerance)
    return {key: shapely.make_valid(warp(shape, -1)) for key, shape in magnified.items()}


def _share_out(areas: list[Area], provinces: list[Province]) -> dict[str, list[Shape]]:
    """Straight cuts take first, then named provinces, then pieces inside a box, then the rest of a country."""
    left: dict[str, list[Province]] = defaultdict(list)
    for province in provinces:
        left[province.country].append(Province(province.country, province.code, province.name, list(province.pieces)))
    claims = [Claim(area.key, term) for area in areas for term in area.made_of]
    taken: dict[str, list[Shape]] = defaultdict(list)
    for form, take in (("#", _cut), (":", _named), ("@", _boxed), ("", _remainder)):
        for claim in (claim for claim in claims if claim.form == form):
            pieces = take(claim, left[claim.country])
            if not pieces:
                raise BuildError(f"{claim.area}: {claim.term} matches nothing.")
            taken[claim.area] += pieces
    unclaimed = {country for country, rest in left.items() if any(province.pieces for province in rest)} - UNINHABITED
    if unclaimed:
        raise BuildError(f"No area takes the rest of {', '.join(sorted(unclaimed))}.")
    return taken


def _cut(claim: Claim, country: list[Province]) -> list[Shape]:
    box, inside = claim.box, []
    for province in country:
        inside += [part for piece in province.pieces for part in polygons(piece.intersection(box))]
        province.pieces[:] = [part for piece in province.pieces for part in polygons(piece.difference(box))]
    return inside


def _named(claim: Claim, country: list[Province]) -> list[Shape]:
    pieces = []
    for name in claim.term[4:].split("+"):
        found = [province for province in country if name in (province.code, province.name)]
        if len(found) != (2 if (claim.country, name) in TWIN_PROVINCES else 1):
            raise BuildError(f"{claim.area}: {claim.country}:{name} matches {len(found)} provinces.")
        pieces += _remainder(claim, found)
    return pieces


def _boxed(claim: Claim, country: list[Province]) -> list[Shape]:
    box, inside = claim.box, []
    for province in country:
        inside += [piece for piece in province.pieces if box.contains(piece.centroid)]
        province.pieces[:] = [piece for piece in province.pieces if not box.contains(piece.centroid)]
    return inside


def _remainder(_claim: Claim, country: list[Province]) -> list[Shape]:
    pieces = [piece for province in country for piece in province.pieces]
    for province in country:
        province.pieces.clear()
    return pieces


def _without_islets(key: str, shape: Shape) -> Shape:
    pieces = polygons(shape.intersection(FRAME, grid_size=GRID))
    tenth = max(map(square_km, pieces)) / 10

    def worth_drawing(piece: Shape) -> bool:
        return key in KEEPS_EVERY_PIECE or square_km(piece) >= min(tenth, 2000 if abs(piece.centroid.y) > 55 else 700)

    return shapely.MultiPolygon([piece for piece in pieces if worth_drawing(piece)])


def _as_coverage(land: dict[str, Shape]) -> dict[str, Shape]:
    """Cuts the land along every outline and gives each face to one area; slivers go to the nearest."""
    keys, shapes = list(land), list(land.values())
    tree = shapely.STRtree(shapes)
    outlines = shapely.union_all(shapely.boundary(shapes), grid_size=GRID)
    faces: dict[str, list[Shape]] = defaultdict(list)
    for face in polygons(shapely.polygonize(shapely.get_parts(outlines))):
        inside = face.representative_point()
        owners = tree.query(inside, predicate="within")
        if len(owners):
            faces[keys[min(owners)]].append(face)
        elif square_km(face) < INLAND_SEA_KM2:
            faces[keys[tree.nearest(inside)]].append(face)
    return {key: shapely.coverage_union_all(faces[key]) for key in keys}
