import pytest

from engine.tables.problems import ScenarioError
from engine.tables.sources import CsvFiles
from mapboard.rules.maps import read_map, read_map_tables


def test_the_world_of_1876():
    world = read_map("world-1876")
    assert (len(world.lands), len(world.seas)) == (140, 34)
    assert world.seas_beside("egypt") == {"east_med", "red_sea"}
    assert not world.is_coastal("switzerland")


def test_only_an_open_canal_joins_its_seas():
    world = read_map("world-1876")
    assert "red_sea" in world.neighbours("east_med")
    assert "east_pacific" not in world.neighbours("caribbean")


def test_an_unknown_map_lists_the_bundled_ones():
    with pytest.raises(ScenarioError, match="world-1876"):
        read_map("mars")


def test_a_maps_borders_and_passages_are_checked_against_its_places():
    files = {
        "places.csv": b"key,name,kind\nisle,Isle,land\nbay,Bay,sea",
        "passages.csv": b"key,name,kind,joins,commanded_by,open\ngut,Gut,strait,bay,isle,yes",
        "borders.csv": b"a,b\nisle,bay\nbay,isle\nisle,isle\naisle,bay",
    }
    with pytest.raises(ScenarioError) as refusal:
        read_map_tables("tiny", CsvFiles(files))
    assert [problem.message for problem in refusal.value.problems] == [
        "A passage joins two seas.",
        "This repeats row 2. Keep one of the two.",
        "A place cannot border itself.",
        "aisle: did you mean Isle?",
    ]
