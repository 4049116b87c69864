"""Every `when` and `do`, played on the database."""

from engine.models import Entry
from tests.games.workbook import playing
from tests.games.workbook.workbooks import ACTIONS, RULES, USUAL


def test_the_first_phase_starts_with_the_clock_and_only_once(flood):
    flood.control.do("tracks.adjust", track="river", amount=2, reason="A wet spring")
    before = flood.state.game.head
    for action in ("clock.start", "clock.pause", "clock.start"):
        flood.control.do(action)
    assert flood.track("grain", "upton") == 7
    harvest = Entry.objects.get(game=flood.game, action="rules.start").number
    flood.control.do("journal.reverse", entry=harvest)
    flood.control.do("clock.pause")
    flood.control.do("clock.start")
    assert flood.track("grain", "upton") == 6
    flood.control.do("journal.rewind", entry=before)
    flood.control.do("clock.start")
    assert flood.track("grain", "upton") == 7


def test_rules_run_part_way_through_a_phase_and_a_turn_may_have_its_own_phases(written):
    phases = "key|name|length|turns\nday|Long day|2:00|1\nday|Day|1:00\nlunch|Lunch|5:00|2\nnight|Night|1:00"
    game = written(phases=phases, rules=RULES + "0:30 into day|||alarm|||red|Raiders on turn {turn}!")
    game.wait(29)
    assert game.red.sees["notices"] == []
    game.wait(2)
    assert [each["text"] for each in game["red-spy"].sees["notices"]] == ["Raiders on turn 1!"]
    assert game.blue.sees["notices"] == []
    seen = []
    for _ in range(7):
        seen.append(game.state.period.name)
        game.next_phase()
    assert seen == ["Long day", "Night", "Day", "Lunch", "Night", "Day", "Night"]
    assert len(game.red.sees["notices"]) == 3


def test_a_block_that_fails_is_undone_for_that_member_and_the_clock_runs_on(written):
    rules = """end of day|nation||add|team.gold|1
        |||give|laser||team
        |||news|{team} is paid
        |||add|team.fame|6 / (team.size - 2)"""
    game = written(rules=RULES + rules)
    game.next_phase()
    assert game.position == (1, "night")
    assert [game.track("gold", team) for team in ("red", "blue")] == [6, 5]
    assert ("laser" in game.hand("red"), "laser" in game.hand("blue"), game.news) == (True, False, ["Red is paid\n"])
    (loose_end,) = game.matters
    assert "rules, row 5, column value" in loose_end.text
    assert "Blue" in loose_end.text


def test_items_are_drawn_moved_revealed_and_taken(written):
    rules = """go|||draw|pack|2|team
        |||give|laser||team
        |||move|army|vale
        |||reveal|plan||team
        |||reveal|blue.gold||team
        |||ask||||Is {team} cheating?
        stop|||take|laser||team
        |||take|plan||blue"""
    game = written(actions=ACTIONS + "go|Go|red\nstop|Stop|red", rules=RULES + rules)
    game.red.do("do.go")
    seen = [(item["key"], item["holder"], item["at"]) for item in game.red.sees["items"]]
    assert seen == [
        ("laser", "red", None),
        ("army", "red", "vale"),
        ("army", "blue", "isle"),
        *[("ace", "red", None)] * 2,
        ("plan", "blue", None),
    ]
    assert game.red.sees["tracks"]["teams"]["blue"] == {"gold": 5, "fame": 0}
    assert [(each.kind, each.text, each.team) for each in game.matters] == [("ruling", "Red: Is Red cheating?", None)]
    game.red.do("do.stop")
    assert [item["key"] for item in game.red.sees["items"]] == ["army", "army", "ace", "ace"]


def test_was_and_a_crossing_that_comes_of_the_turn_alone(written):
    tracks = USUAL["tracks"] + "\nage|Age|world||||all|turn\ngain|Gain|nation|||||team.gold - WAS(team.gold)"
    game = written(tracks=tracks, rules=RULES + "start of day|nation||add|team.gold|turn\nage reaches 3|||end||||Dusk.")
    assert game.track("gain", "red") == 1
    for _ in range(2):
        game.next_phase()
    assert (game.track("gain", "red"), game.state.calendar.finished) == (2, False)
    for _ in range(2):
        game.next_phase()
    assert game.state.calendar.verdict == "Dusk."


def test_a_press_team_has_a_masthead(verified):
    assert "The Valley Echo" in playing.shipped()["echo-editor"].page("newsroom")
