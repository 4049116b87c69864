"""The committed 1876 map: the server's tables and the browser's geometry describe one world."""

import csv
import gzip
import json
from collections import Counter
from itertools import accumulate
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GEOMETRY = ROOT / "static/mapboard/maps/world-1876.json"


def read(path):
    with (ROOT / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


PLACES = {row["key"]: row for row in read("mapboard/maps/world-1876/places.csv")}
PASSAGES = {row["key"]: row for row in read("mapboard/maps/world-1876/passages.csv")}
BORDERS = read("mapboard/maps/world-1876/borders.csv")


@pytest.fixture(scope="module")
def plate():
    return json.loads(GEOMETRY.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def outlines(plate):
    return {
        area["key"]: [list(zip(accumulate(ring[::2]), accumulate(ring[1::2]), strict=True)) for ring in area["rings"]]
        for area in plate["areas"]
    }


def holds(rings, x, y):
    edges = (edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1], strict=True))
    crossings = (x < ax + (y - ay) / (by - ay) * (bx - ax) for (ax, ay), (bx, by) in edges if (ay > y) != (by > y))
    return sum(crossings) % 2 == 1


def kinds(border):
    return "-".join(sorted(PLACES[border[end]]["kind"] for end in "ab"))


def reach(start, borders):
    reached, size = {start}, 0
    while size < len(reached):
        size = len(reached)
        reached |= {row[far] for row in borders for near, far in ("ab", "ba") if row[near] in reached}
    return reached


def test_the_world_has_its_areas_borders_and_passages():
    assert Counter(place["kind"] for place in PLACES.values()) == {"land": 140, "sea": 34}
    assert Counter(map(kinds, BORDERS)) == {"land-land": 215, "land-sea": 191, "sea-sea": 61}
    assert Counter(passage["kind"] for passage in PASSAGES.values()) == {"strait": 6, "canal": 5}


def test_no_border_is_listed_twice():
    assert len({(frozenset((row["a"], row["b"])), row["via"]) for row in BORDERS}) == len(BORDERS)


def test_everywhere_can_be_reached_before_any_canal_is_dug():
    usable = [row for row in BORDERS if not row["via"] or PASSAGES[row["via"]]["open"] == "yes"]
    assert reach("great_britain", usable) == set(PLACES)


def test_closing_every_passage_shuts_in_the_narrow_seas():
    open_water = [row for row in BORDERS if kinds(row) == "sea-sea" and not row["via"]]
    seas = {key for key, place in PLACES.items() if place["kind"] == "sea"}
    shut_in = {"baltic", "black_sea", "west_med", "east_med", "adriatic", "red_sea", "persian_gulf"}
    assert seas - reach("north_sea", open_water) == shut_in


@pytest.mark.parametrize("key", PASSAGES)
def test_a_passage_joins_its_seas_and_is_commanded_from_land(key):
    assert set(PASSAGES[key]["joins"].split()) in [{row["a"], row["b"]} for row in BORDERS if row["via"] == key]
    assert {PLACES[area]["kind"] for area in PASSAGES[key]["commanded_by"].split()} == {"land"}


def test_thrace_reaches_anatolia_only_across_the_dardanelles():
    assert [row["via"] for row in BORDERS if {row["a"], row["b"]} == {"thrace", "anatolia"}] == ["dardanelles"]


def test_the_geometry_names_the_same_places_and_passages(plate):
    drawn = {area["key"]: (area["name"], area["kind"]) for area in plate["areas"]}
    assert drawn == {key: (place["name"], place["kind"]) for key, place in PLACES.items()}
    drawn = {passage["key"]: (" ".join(passage["joins"]), passage["open"]) for passage in plate["passages"]}
    assert drawn == {key: (passage["joins"], passage["open"] == "yes") for key, passage in PASSAGES.items()}


def test_the_builders_tables_list_the_places_that_were_built():
    sources = read("scripts/mapbuilder/tables/areas.csv") + read("scripts/mapbuilder/tables/seas.csv")
    assert {row["key"]: row["name"] for row in sources} == {key: place["name"] for key, place in PLACES.items()}


def test_land_borders_are_drawn_where_the_table_has_them(outlines):
    corners = {key: {point for ring in outlines[key] for point in ring} for key in PLACES}
    listed = {(row["a"], row["b"]) for row in BORDERS if kinds(row) == "land-land"}
    apart = {(a, b) for a, b in listed if len(corners[a] & corners[b]) < 2}
    assert apart == {("malaya", "singapore")}

    lands = [key for key, place in PLACES.items() if place["kind"] == "land"]
    long_shared = {(a, b) for a in lands for b in lands if a < b and len(corners[a] & corners[b]) > 3}
    assert long_shared <= listed


def test_every_anchor_lies_in_its_own_area(plate, outlines):
    unmarked = [area for area in plate["areas"] if not area.get("marker")]
    assert [area["key"] for area in unmarked if not holds(outlines[area["key"]], *area["anchor"])] == []


def test_the_geometry_is_light_enough_for_a_cheap_router():
    assert len(gzip.compress(GEOMETRY.read_bytes())) < 170_000
