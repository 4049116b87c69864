"""How a seat's tracks are set out."""

from games.workbook.tracks import views

TRACKS = "war|At war|world|0|0|1|all\nlit|Beacon lit|world|1|0|1|all\nboat|Boats|world|1|0|1|all|boat"


def test_a_track_from_0_to_1_reads_as_no_or_yes_unless_it_has_a_unit(written):
    game = written(tracks="key|name|of|start|min|max|seen_by|unit\n" + TRACKS, actions="key|name|who", rules="when|do")
    assert [each.shown for each, _ in views.world_tracks(game.red.viewer)["tiles"]] == ["No", "Yes", 1]
    assert "<b>Yes</b>" in game.red.page("standings")


def test_one_teams_side_of_a_track_of_pairs_runs_down_the_page(written):
    game = written()
    game.control.do("tracks.adjust", track="trust", of="red blue", amount=2, reason="So")
    (table,) = views.team_standings(game.red.viewer)["tables"]
    assert (table["corner"], table["columns"]) == ("Red towards", ["Trust"])
    assert {name: cell.value for _, _, name, (cell,) in table["rows"]}["Blue"] == 2
