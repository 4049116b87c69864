"""What a game's map is drawn from. The reader has made the files of a picture or GeoJSON; the rest are made here."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from engine.web.assets import asset
from games.workbook.map import diagram
from games.workbook.scenario.calendar import THE_WORLD
from games.workbook.scenario.records import Place
from games.workbook.scenario.rulebook import Scenario
from mapboard.rules.plates import PLATE, PlateArea, Point, discs, points_of, steps
from mapboard.rules.projection import on_the_world

Json = dict[str, Any]
Box = tuple[int, int, int, int]
# The part of the world that is shown has about the shape of a screen, and some surroundings.
SHAPE, SURROUNDINGS, NARROWEST = 1.9, 1.35, 1500
PINS_ACROSS = 70


def drawing_of(scenario: Scenario) -> Mapping[str, bytes]:
    book = scenario.rulebook
    if scenario.map_files or not book.places:
        return scenario.map_files
    plate = _cut_from_the_world(book.places) if book.settings.map else _diagram(book.places)
    return {PLATE: json.dumps({"format": 1, **plate}, separators=(",", ":")).encode()}


def _diagram(places: Sequence[Place]) -> Json:
    points = diagram.points_for(places)
    return {"size": list(map(round, diagram.SIZE)), **_pins(places, points, discs(points))}


def _pins(places: Sequence[Place], points: Mapping[str, Point], pins: Mapping[str, PlateArea]) -> Json:
    """A line joins two neighbours, unless both have shapes."""
    areas = [
        {"key": place.area, "name": place.name, "kind": "land", "disc": True, "room": max(1, round(pin.room))}
        | {"anchor": steps([pin.anchor]), "rings": list(map(steps, pin.rings))}
        for place in places
        if (pin := pins.get(place.key))
    ]
    pairs = ((place.key, other) for place in places for other in place.next_to if place.key < other)
    return {"areas": areas, "limits": [steps([points[a], points[b]]) for a, b in pairs if a in pins or b in pins]}


@cache
def _world() -> Json:
    """Every bundled map is a part of this one."""
    return dict(json.loads(asset(f"static/mapboard/maps/{THE_WORLD}.json").read_bytes()))


def _cut_from_the_world(places: Sequence[Place]) -> Json:
    """Land that is not in play has no name and no border, so the map is of no particular year."""
    world = _world()
    shapes = {area["key"]: area for area in world["areas"]}
    played = {place.shape: place for place in places if place.shape}
    spots = {each.key: on_the_world(float(each.x or 0), float(each.y or 0)) for each in places if not each.shape}
    corners = [tuple(shapes[key]["box"][start : start + 2]) for key in played for start in (0, 2)]
    left, top, right, bottom = box = _around([*spots.values(), *corners], world["size"])
    radius = (right - left) / PINS_ACROSS

    def moved(point: Sequence[float], inset: float = 0) -> Point:
        x, y = min(max(point[0], left + inset), right - inset), min(max(point[1], top + inset), bottom - inset)
        return x - left, y - top

    def cut(lines: Iterable[list[int]]) -> list[list[int]]:
        return [[line[0] - left, line[1] - top, *line[2:]] for line in lines if _reaches(line, box)]

    areas = [
        {name: area[name] for name in ("key", "kind", "room", "marker") if name in area}
        | {"name": played[key].name, "anchor": steps([moved(area["anchor"])]), "rings": cut(area["rings"])}
        for key, area in shapes.items()
        if key in played
    ]
    points = {key: moved(spot, radius) for key, spot in spots.items()}
    anchors = {place.key: moved(shapes[key]["anchor"]) for key, place in played.items()}
    pins = _pins(places, points | anchors, discs(points, radius))
    unplayed = (area for key, area in shapes.items() if key not in played and area["kind"] == "land")
    has_seas = any(area["kind"] == "sea" for area in areas)
    return {
        "size": [right - left, bottom - top],
        "areas": areas + pins["areas"],
        "limits": pins["limits"] + (cut(world["limits"]) if has_seas else []),
        "scenery": cut(ring for area in unplayed for ring in area["rings"]),
        "lakes": cut(world["lakes"]),
    }


def _around(points: Sequence[Sequence[float]], size: Sequence[int]) -> Box:
    xs, ys = zip(*points, strict=True)
    wide = max(NARROWEST, (max(xs) - min(xs)) * SURROUNDINGS, (max(ys) - min(ys)) * SURROUNDINGS * SHAPE)
    wide, high = min(wide, size[0]), min(wide / SHAPE, size[1])
    left = min(max(0, (max(xs) + min(xs) - wide) / 2), size[0] - wide)
    top = min(max(0, (max(ys) + min(ys) - high) / 2), size[1] - high)
    return round(left), round(top), round(left + wide), round(top + high)


def _reaches(line: Sequence[int], box: Box) -> bool:
    xs, ys = zip(*points_of(line), strict=True)
    return bool(min(xs) <= box[2] and max(xs) >= box[0] and min(ys) <= box[3] and max(ys) >= box[1])
