"""What the projector shows, and when."""

import re

from games.workbook.hall import views
from tests.games.workbook.workbooks import ACTIONS, RULES, USUAL, examine

PHASES = "key|name|length|turns|board\nday|Day|10:00|1|map\nday|Day|10:00|2|charts\nnight|Night|5:00||votes"


def pinned(game):
    return re.search(r'name="board" value="(\w*)" checked', game["hall"].page(""))[1]


def test_a_phase_pins_its_slide_if_the_game_has_it_and_control_may_overrule_it(written):
    game, seen = written(phases=PHASES), []
    for _ in range(2):
        seen.append(pinned(game))
        game.next_phase()
    assert [*seen, pinned(game)] == ["map", "", "charts"]
    game.control.do("hall.display", board="news")
    assert pinned(game) == "news"


def test_a_board_that_is_no_slide_is_pointed_out():
    findings = examine(phases=PHASES.replace("charts", "scores"))
    assert ["no such slide" in str(each) and "row 3" in str(each) for each in findings.scenario.warnings] == [True]


def test_public_tracks_are_gauges_tables_and_charts_and_a_revealed_one_keeps_its_past(written):
    game = written(
        tracks=USUAL["tracks"] + "\nheat|Heat|world|2|0|8|all",
        actions=ACTIONS + "own_up|Own up|control",
        rules=RULES + "own_up|||reveal|doom||all",
    )
    for track, of in (("heat", ""), ("doom", ""), ("fame", "blue"), ("gold", "red")):
        game.control.do("tracks.adjust", track=track, of=of, amount=4, reason="So")
    game.control.do("do.own_up")
    shown = views.tracks(game["hall"].viewer)
    gauges = [(each.track.name, each.value, each.share, bool(spark)) for each, spark in shown["gauges"]]
    assert gauges == [("Doom", 5, None, False), ("Heat", 6, 75, True)]
    (league,) = shown["leagues"]
    assert (league.columns, [(name, cells[0][1]) for _, name, cells in league.rows]) == (
        ["Fame"],
        [("Red", 0), ("Blue", 44)],
    )
    lines = {
        key: [each.values for each, _ in chart.lines] for key, chart, _ in views.charts(game["hall"].viewer)["charts"]
    }
    assert lines == {"fame": [[0, 4], [0, 0]], "heat": [[2, 6]]}


def test_a_worked_out_track_is_charted_by_turn(written):
    game = written(tracks=USUAL["tracks"] + "\nglory|Glory|world||||all|2 * red.fame + 1")
    for _ in range(2):
        game.control.do("tracks.adjust", track="fame", of="red", amount=2, reason="So")
        game.next_phase()
    game.control.do("tracks.adjust", track="fame", of="red", amount=1, reason="So")
    charts = {key: chart for key, chart, _ in views.charts(game["hall"].viewer)["charts"]}
    assert [each.values for each, _ in charts["glory"].lines] == [[1, 9, 11]]
    assert [bool(spark) for _, spark in views.tracks(game["hall"].viewer)["gauges"]] == [True]
