"""Each map's tables hang together, and its drawing shows the same borders."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from games.diplomacy.rules.board import Terrain
from games.diplomacy.rules.maps import MapName, named_board
from games.diplomacy.rules.position import opening
from games.diplomacy.rules.year import Victory, centres_to_win, ending
from scripts.mapbuilder.diplomacy.survey import differences, misplaced
from tests.games.diplomacy.positions import owning

DRAWINGS = Path(__file__).parents[3] / "static/mapboard/maps"
WORLD = named_board(MapName.WORLD)


def plate_of(name):
    return json.loads((DRAWINGS / f"diplomacy-{name.drawing}.json").read_text(encoding="utf-8"))


def key_of(name):
    [key] = [key for key, place in WORLD.places.items() if place.name == name]
    return key


@pytest.mark.parametrize("name", MapName)
def test_the_tables_hang_together(name):
    board = named_board(name)
    terrain = {key: place.terrain for key, place in board.places.items()}
    for borders in (board.by_land, board.by_sea, board.by_air):
        assert [(a, b) for a in borders for b in borders[a] if a == b or a not in borders[b]] == []
    assert {terrain[key] for key in board.by_land} == {Terrain.LAND}
    assert set(board.by_air) == {key for key in terrain if terrain[key] is Terrain.AIR}
    assert board.centres <= board.by_land.keys()
    assert len({place.name for place in board.places.values()}) == len(board.places)

    # A coast is split or it is not; it touches a sea; and a fleet follows it only across a land border by a shared sea.
    for province, coasts in board.coasts.items():
        assert coasts == ("",) or (len(coasts) > 1 and "" not in coasts), province
    for start, ends in board.by_sea.items():
        assert start in board.seas or ends & board.seas, start
        for end in ends if start not in board.seas else ():
            if end not in board.seas:
                assert board.spots[end][0] in board.by_land[board.spots[start][0]], (start, end)
                assert ends & board.by_sea[end] & board.seas, (start, end)

    passable = {key for key in terrain if terrain[key] in (Terrain.LAND, Terrain.SEA)}
    assert board.distances(frozenset([min(passable)])).keys() == passable
    assert sorted(key for below in board.below.values() for key in below) == (
        sorted(passable) if board.is_modern else []
    )
    for air, below in board.below.items():
        assert all(len(below) == 1 or board.neighbours[key] & set(below) for key in below), air
        assert {board.places[other].airspace for key in below for other in board.neighbours[key]} - {
            air
        } <= board.by_air[air]

    start = opening(board)
    assert sum(len(power.territory) for power in board.powers.values()) == len(start.owners)
    for key, power in board.powers.items():
        assert sorted(unit.at for unit in power.units) == start.centres_of(key)
        assert all(str(unit) in board.pieces[key] for unit in power.units)


@pytest.mark.parametrize("name", [MapName.STANDARD_AIR, MapName.WORLD])
def test_the_drawing_agrees_with_the_tables(name):
    board, plate = named_board(name), plate_of(name)
    assert misplaced(board, plate) == []
    assert {area["key"]: area["name"] for area in plate["areas"] if area["name"]} == {
        key: place.name for key, place in board.places.items() if place.terrain is not Terrain.AIR
    }
    # One border is added and one taken away, to show that the survey would notice.
    a, b = ("ala", "arg") if name is MapName.WORLD else ("lon", "par")
    c = min(board.by_land[a])
    altered = {**board.by_land, a: board.by_land[a] - {c} | {b}, c: board.by_land[c] - {a}}
    assert set(differences(replace(board, by_land=altered), plate)) == {
        f"{a} and {b} meet by land in the rules only",
        f"{a} and {c} meet by land in the drawing only",
    }


def test_the_standard_board_has_its_usual_counts():
    board = named_board(MapName.STANDARD)
    assert (len(board.by_land), len(board.seas), len(board.centres), len(opening(board).units)) == (56, 19, 34, 22)
    assert sorted(key for key, coasts in board.coasts.items() if len(coasts) > 1) == ["bul", "spa", "stp"]
    assert centres_to_win(opening(board)) == 18


def test_the_world_agrees_with_what_the_variant_says_of_its_own_map():
    assert (len(WORLD.centres), centres_to_win(opening(WORLD))) == (40, 21)
    assert {key: coasts for key, coasts in WORLD.coasts.items() if len(coasts) > 1} == {
        key_of("Middle East"): ("nc", "sc")
    }
    for name in ("Arabia", "Quebec", "Toronto", "Philippines", "Indonesia", "Scandinavia", "Great Britain"):
        assert key_of(name) in WORLD.by_land.keys() & WORLD.by_sea.keys()
    assert key_of("Chile") not in WORLD.centres
    assert "india" in WORLD.powers
    assert any(place.terrain is Terrain.IMPASSABLE for place in WORLD.places.values())

    plate = plate_of(MapName.WORLD)
    west = {area["key"] for area in plate["areas"] if area["box"][2] < plate["size"][0] / 2}
    east = {area["key"] for area in plate["areas"] if area["box"][0] > plate["size"][0] * 0.8}
    across = {
        (WORLD.name(a), WORLD.name(b)) for a in east & WORLD.neighbours.keys() for b in WORLD.neighbours[a] & west
    }
    assert across == {
        ("North West Pacific", "North East Pacific"),
        ("North West Pacific", "Mid Pacific"),
        ("South West Pacific", "Mid Pacific"),
        ("South West Pacific", "South East Pacific"),
    }


def test_nineteen_of_thirty_seven_wins_only_by_the_majority_setting():
    position = owning(WORLD, 19, destroyed=3)
    assert ending(position, []) is None
    assert ending(position, [], Victory.MAJORITY).is_solo
