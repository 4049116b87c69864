"""The map: how it is drawn, what Control does on it, and what each seat is sent of it."""

import json
import math
from itertools import combinations

import pytest
from shapely import Point, Polygon

from engine.refusals import Clash, Invalid, NotYours, Refusal
from games.workbook.map import views
from games.workbook.map.drawing import drawing_of
from games.workbook.map.selectors import version_of
from games.workbook.scenario.rulebook import Scenario
from mapboard.rules.plates import PLATE, points_of
from tests.games.workbook.workbooks import RULES, USUAL, rulebook
from tests.secrecy import assert_secret

SHEETS = {
    "tracks": USUAL["tracks"] + "\nunrest|Unrest|places|1|0|5|all\nspies|Spies|places|0|0",
    "items": USUAL["items"] + "\nmole|Mole|unit|1|blue|vale",
    "rules": RULES + "unrest reaches 5|||set|place.holder|blue",
}


@pytest.fixture
def game(written):
    return written(**SHEETS)


def plate(places, **settings):
    rows = "".join(f"\n{name}|{value}" for name, value in settings.items())
    book = rulebook(settings=f"setting|value{rows}", places=places, items=None)
    return json.loads(drawing_of(Scenario(book))[PLATE])


def on_the_map(player):
    return {each["key"]: each for each in views.position(player.viewer)["data"]["places"].values()}


def tokens(player):
    return {key: [token["name"] for token in each["tokens"]] for key, each in on_the_map(player).items()}


def test_a_point_on_the_world_falls_where_it_should_and_only_places_are_named():
    drawn = plate("key|name|x|y\nportugal|Lusitania\nevora|Évora|-7.9|38.6\npole|Pole|0|90", map="world")
    portugal, evora, pole = drawn["areas"]
    assert [area["name"] for area in drawn["areas"]] == ["Lusitania", "Évora", "Pole"]
    assert any(Polygon(points_of(ring)).contains(Point(evora["anchor"])) for ring in portugal["rings"])
    assert 0 < pole["anchor"][1] < portugal["anchor"][1]
    assert plate("key|name\nportugal|Portugal", map="world")["size"][0] < 3_000


@pytest.mark.parametrize(
    "rows",
    [
        ["a|A"],
        ["a|A||1|5", "b|B||3|5", "c|C||3|-2"],
        ["a|A||1|1", "b|B||1|1"],
        ["a|A|b, c", "b|B|d", "c|C|d", "d|D", "e|E|f", "f|F", "g|G||4|4"],
        [f"p{n}|P{n}|p{(n + 1) % 30}" for n in range(30)],
        [f"p{n}|P{n}" for n in range(40)],
    ],
)
def test_places_with_no_map_make_a_diagram_in_which_none_covers_another(rows):
    drawn = plate("\n".join(["key|name|next_to|x|y", *rows]))
    areas = drawn["areas"]
    assert len(areas) == len(rows)
    assert all(0 < at < side for area in areas for at, side in zip(area["anchor"], drawn["size"], strict=True))
    assert all(math.dist(a["anchor"], b["anchor"]) > a["room"] + b["room"] > 400 for a, b in combinations(areas, 2))


def test_the_games_plate_is_served_with_an_area_for_each_place(game):
    data = views.position(game.red.viewer)["data"]
    served = json.loads(game.red.browser.get(data["plate"]).content)
    assert [area["key"] for area in served["areas"]] == list(data["places"])
    assert len(served["limits"]) == 1


def test_each_seat_has_only_its_own_tokens_and_lenses(game):
    assert [tokens(game[seat])["vale"] for seat in ("control", "blue", "red", "hall")] == [["Mole"], ["Mole"], [], []]
    figures = [on_the_map(game[seat])["hill"]["figures"] for seat in ("red", "blue")]
    assert figures == [{"unrest": 1, "spies": 0}, {"unrest": 1}]


def test_a_hidden_token_or_track_changes_nothing_on_an_outsiders_map(game):
    def in_secret():
        game.control.do("places.move", item="mole-1", place="hill")
        game.control.do("places.put", item="laser", holder="blue", place="hill")
        game.control.do("places.edit", place="isle", tracks=["spies=3"], reason="Hush")

    assert_secret(game, in_secret, about=["hill", "isle"], outsiders=["red-spy", "hall"])


def test_an_edit_keeps_what_it_leaves_out_and_sets_off_crossings(game):
    game.control.do("places.edit", place="hill", tracks=["spies=2"])
    assert game.control.sees["places"]["hill"]["holder"] == "red"
    game.control.do("places.edit", place="hill", holder="", tracks=["unrest=4"])
    assert game.control.sees["places"]["hill"]["holder"] is None
    game.control.do("places.edit", place="hill", tracks=["unrest=5"])
    assert (game.control.sees["places"]["hill"]["holder"], game.track("spies", "hill")) == ("blue", 2)


def test_bad_edits_are_refused_and_so_is_the_second_of_two_umpires(game):
    for wrong in ({"tracks": ["unrest=6"]}, {"tracks": ["gold=1"]}, {"holder": "nobody_known"}, {"place": "moon"}):
        with pytest.raises(Invalid):
            game.control.do("places.edit", **{"place": "hill"} | wrong)
    with pytest.raises(NotYours):
        game.red.do("places.move", item="army-1", place="vale")
    version = version_of(game.state, "hill")
    game.control.do("places.edit", place="hill", holder="blue", version=version)
    with pytest.raises(Clash):
        game.control.do("places.edit", place="hill", tracks=["unrest=3"], version=version)


def test_a_token_comes_from_its_holders_hand_or_the_spares(game):
    game.control.do("places.move", item="army-1", place="")
    game.control.do("places.put", item="army", holder="red", place="vale")
    game.control.do("places.put", item="ace", holder="red", place="vale")
    assert (tokens(game.red)["hill"], tokens(game.red)["vale"]) == ([], ["Army", "Ace"])
    with pytest.raises(Refusal, match="Move one instead"):
        game.control.do("places.put", item="army", holder="red", place="hill")
