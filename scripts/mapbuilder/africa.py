"""Cuts the Africa sheet out of the finished world map: python -m scripts.mapbuilder.africa"""

import csv
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import shapely  # type: ignore[import-untyped]

from .globe import Shape, polygons
from .plate import Json, steps, write_plate
from .topology import write_table

WORLD, AFRICA = "world-1876", "africa-1880"
FRAME = (6900, 2200, 16900, 11800)
BESIDES_AFRICA = {
    *("great_britain", "ireland", "north_france", "south_france", "prussia", "south_germany"),
    *("north_italy", "south_italy", "portugal", "belgium", "gibraltar", "malta", "aden"),
    *("north_sea", "approaches", "adriatic", "west_med", "east_med", "red_sea", "arabian_sea"),
    *("canary_sea", "guinea_gulf", "south_atlantic", "cape_waters", "zanzibar_sea", "west_indian"),
}


def cut(root: Path) -> None:
    tables = root / "mapboard" / "maps"
    places = [row for row in _rows(tables, "places") if row["region"] == "Africa" or row["key"] in BESIDES_AFRICA]
    keys = {row["key"] for row in places}
    passages = [
        row for row in _rows(tables, "passages") if keys >= {*row["joins"].split(), *row["commanded_by"].split()}
    ]
    ways = {"", *(row["key"] for row in passages)}
    borders = [row for row in _rows(tables, "borders") if keys >= {row["a"], row["b"]} and row["via"] in ways]
    for name, rows in (("places", places), ("passages", passages), ("borders", borders)):
        write_table(tables / AFRICA / f"{name}.csv", ",".join(rows[0]), [list(row.values()) for row in rows])
    plates = root / "static" / "mapboard" / "maps"
    world = json.loads((plates / f"{WORLD}.json").read_text("utf-8"))
    write_plate(plates / f"{AFRICA}.json", _plate(world, keys, ways))


def _rows(tables: Path, name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((tables / WORLD / f"{name}.csv").read_text("utf-8").splitlines()))


def _plate(world: Json, keys: set[str], ways: set[str]) -> Json:
    left, top, right, bottom = FRAME
    out_of_play = [area for area in world["areas"] if area["key"] not in keys and area["kind"] == "land"]
    meridians, parallels = world["graticule"]["meridians"], world["graticule"]["parallels"]
    return {
        "format": 1,
        "name": "Africa in 1880",
        "size": [right - left, bottom - top],
        "areas": [_area(area) for area in world["areas"] if area["key"] in keys],
        "passages": [each | {"at": _moved(each["at"])} for each in world["passages"] if each["key"] in ways],
        "scenery": [ring for area in out_of_play for ring in _rings(area["rings"])],
        "limits": _lines(world["limits"]),
        "lakes": _rings(world["lakes"]),
        "rivers": _lines(world["rivers"]),
        "graticule": {
            "meridians": [[x - left, label] for x, label in meridians if left < x < right],
            "parallels": [[y - top, label] for y, label in parallels if top < y < bottom],
        },
    }


def _area(area: Json) -> Json:
    box = np.clip(area["box"], FRAME[:2] * 2, FRAME[2:] * 2).tolist()
    moved = {name: _moved(area[name]) for name in ("anchor", "aside") if name in area}
    return area | moved | {"box": _moved(box), "rings": _rings(area["rings"])}


def _moved(coordinates: list[int]) -> list[int]:
    return [value - FRAME[index % 2] for index, value in enumerate(coordinates)]


def _rings(rings: Iterable[list[int]]) -> list[list[int]]:
    """Each ring is cut alone, since a ring inside another stays a hole."""
    shapes = (_framed(shapely.make_valid(shapely.Polygon(_points(ring)))) for ring in rings)
    found = (steps(ring.coords[:-1]) for shape in shapes for ring in shapely.get_rings(polygons(shape)))
    return [ring for ring in found if len(ring) >= 6]


def _lines(lines: Iterable[list[int]]) -> list[list[int]]:
    shapes = (_framed(shapely.LineString(_points(line))) for line in lines if len(line) >= 4)
    return [steps(part.coords) for shape in shapes for part in shapely.get_parts(shape) if part.length]


def _points(line: list[int]) -> Shape:
    return np.cumsum(np.reshape(line, (-1, 2)), axis=0)


def _framed(shape: Shape) -> Shape:
    return shapely.transform(shape.intersection(shapely.box(*FRAME)), lambda points: points - FRAME[:2])


if __name__ == "__main__":
    cut(Path(__file__).parents[2])
