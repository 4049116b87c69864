import re

import pytest
from django.test import Client

from engine.core.registry import game_type_of
from engine.seats.downloads import take_home_path
from engine.web.panels import render_panel
from games.workbook.debrief import time_lapse
from games.workbook.debrief.charts import figures
from tests.games.gunboat.paper.test_paper import words
from tests.games.workbook.paper.test_paper import DEEDS, EFFECTS, TRACKS, asks_nothing_of_a_server
from tests.games.workbook.workbooks import RULES, USUAL
from tests.secrecy import assert_secret

VOTES = "key|name|voters|secret\ntruce|Truce|nation|yes"


@pytest.fixture
def game(written):
    return written(actions=DEEDS, rules=EFFECTS, tracks=TRACKS, votes=VOTES)


def charts(player):
    return {each.key: {line.name: list(line.values) for line in each.lines} for each in figures(player.viewer)}


def taken_home(game):
    game.control.do("debrief.freeze")
    game.control.do("debrief.hand_out", address="http://hall.test")
    return Client().get(f"{take_home_path(game.game)}?read").text


def test_every_track_is_charted_by_turn_and_a_rewind_takes_its_history_back(game):
    game["red"].do("do.raid", target="isle", size=3)
    game["red-spy"].do("do.leak")
    game.next_phase()
    entry = game.state.game.head
    for _ in range(3):
        game.next_phase()

    drawn = charts(game.control)
    assert list(drawn) == ["gold", "fame", "doom", "purse", "trust", "worth"]
    assert drawn["gold"] == {"Red": [5, 4, 6, 8], "Blue": [5, 7, 9, 11]}
    assert drawn["doom"] == {"Doom": [1, 2, 2, 2]}
    assert drawn["worth"]["Red"] == [6, 5, 8, 10]
    assert list(charts(game.hall)) == ["fame"]
    assert list(charts(game["blue"])["gold"]) == ["Blue"]
    downloads = {each.name: each.make(game.state) for each in game_type_of(game.game).downloads}
    assert b"Worth,red,6,5,8,10" in downloads["tracks.csv"]
    assert b"Raid" in downloads["orders.csv"]
    assert b"1,gold,red,-3,4" in downloads["changes.csv"]

    game.control.do("journal.rewind", entry=entry)
    assert charts(game.control)["worth"]["Red"] == [6, 5]


def test_a_track_that_a_rule_showed_keeps_its_past(written):
    game = written(rules=RULES + "start of night|||reveal|doom||blue")
    game.next_phase()
    assert charts(game["blue"])["doom"] == {"Doom": [None, 1]}


def test_freezing_and_handing_out_betray_nothing(game):
    def leak():
        game["red-spy"].do("do.leak")

    assert_secret(game, leak, outsiders=("blue", "red-chief", "hall"), then=lambda: taken_home(game))


def test_control_tells_the_secrets_one_at_a_time_and_they_go_home_with_the_votes_and_the_press(game):
    game["red-spy"].do("do.leak")
    motion = game.control.do("votes.put", vote="truce", text="That we stop")["motion"]
    game["blue"].do("votes.cast", motion=motion, option="For")
    game.control.do("votes.close", motion=motion)
    game["red"].do("news.post", headline="Red denies it", body="All of it.")
    home = taken_home(game)
    for fact in ("Truce That we stop Passed", "Red denies it", "Blue held Isle"):
        assert fact in words(home)
    assert asks_nothing_of_a_server(home)

    for key, told in {
        "group:moles": "Moles: the Spy of Red.",
        "item:ace": "Ace was held by Spy of Red.",
        "action:leak": "Leak the plans: Spy of Red.",
        "track:doom": "Doom stood at: 2.",
        f"motion:{motion}": "For: Blue.",
    }.items():
        assert told not in words(home)
        game.control.do("debrief.reveal", secret=key)
        assert told in words(render_panel(game.hall.viewer, "debrief-wall").html)
        assert told in words(home := taken_home(game))
    assert list(charts(game.hall)) == ["fame", "doom"]

    game.control.do("debrief.reveal", secret="tracks")
    assert charts(game.hall) == charts(game.control)
    game.control.do("debrief.show", view="team:red")
    assert re.findall("<h3>(.*?)</h3>", render_panel(game.hall.viewer, "debrief-wall").html) == [
        "Gold",
        "Fame",
        "Worth",
    ]


def test_the_map_is_shown_turn_by_turn_without_its_secret_tokens(written):
    game = written(items=USUAL["items"] + "\nmine|Mine|unit|1|blue|vale")
    game.control.do("places.edit", place="vale", holder="red")
    game.control.do("places.move", item="army-1", place="vale")
    for _ in range(2):
        game.next_phase()
    entry = game.state.game.head
    game.control.do("places.edit", place="vale", holder="blue")

    def changes():
        return [[f"{team.name} {deeds}" for team, deeds in frame.changes] for frame in time_lapse.frames(game.state)]

    assert changes() == [[], ["Red gains Vale; now has Army at Vale"], ["Red loses Vale", "Blue gains Vale"]]
    home = taken_home(game)
    assert (home.count(">Army</text>"), home.count('<use href="#land-at-vale"'), "Mine" in home) == (6, 2, False)
    assert asks_nothing_of_a_server(home)
    game.control.do("debrief.show", view="map:1")
    wall = render_panel(game.hall.viewer, "debrief-wall").html
    assert (wall.count(">Army</text>"), wall.count(">Vale</text>"), "After turn 1" in wall) == (2, 1, True)
    game.control.do("debrief.thaw")
    game.control.do("journal.rewind", entry=entry)
    assert changes()[1:] == [["Red gains Vale; now has Army at Vale"], []]


def test_the_page_to_take_home_wears_the_games_look(written):
    home = taken_home(written(settings="setting|value\nlook|console"))
    assert '<html lang="en-GB" data-look="console">' in home
    assert ':root[data-look="console"]' in home


def test_a_game_with_no_places_has_no_map_at_its_debrief(flood):
    assert "The map" not in taken_home(flood) + flood.control.page("debrief")


def test_long_names_and_dates_keep_clear_of_a_charts_edge_and_of_one_another(written):
    dates = ", ".join(f"Midsummer {year}" for year in range(1781, 1790))
    teams = USUAL["teams"].replace("Red", "The King of Prussia's Cove")
    game = written(teams=teams, settings=f"setting|value\nturn_names|{dates}")
    for _ in range(8):
        game.next_phase()
    assert 'class="fortunes listed"' in taken_home(game)
    game.control.do("debrief.show", view="chart:fame")
    wall = render_panel(game.hall.viewer, "debrief-wall").html
    assert (re.findall(r"Midsummer (\d+)", wall), 'viewBox="0 0 689 222"' in wall) == (["1781", "1783", "1785"], True)


def test_a_long_secret_is_lettered_smaller_so_that_the_hall_display_holds_it(written):
    game = written(roles=f"key|team|title|secret_briefing\nspy|red|Spy|{'Lie. ' * 200}\ncook|red|Cook|Stir.")
    game.control.do("debrief.freeze")
    sizes = []
    for role in ("cook", "spy"):
        game.control.do("debrief.reveal", secret=f"briefing:red-{role}")
        sizes += re.findall(r"--letters:([\d.]+)rem", render_panel(game.hall.viewer, "debrief-wall").html)
    assert sizes == ["2.40", "1.21"]


@pytest.mark.parametrize("run_start", [False, True])
@pytest.mark.parametrize("turn", [2, 4])
def test_after_paper_a_worked_out_track_and_the_map_move_in_the_same_turn_as_the_rest(written, turn, run_start):
    game = written(tracks=TRACKS.replace("team.gold + WAS(doom)", "team.gold"))
    game.control.do("tracks.edit", cells="gold red: 7", reason="So")
    game.control.do("paper.catch_up", turn=turn, run_start=run_start, tracks=["gold.red=11"], places=["vale=blue"])
    drawn = charts(game.control)
    assert drawn["worth"]["Red"] == drawn["gold"]["Red"] == [5, *[7] * (turn - 1), 11]
    assert [frame.turn for frame in time_lapse.frames(game.state) if frame.changes] == [turn]
