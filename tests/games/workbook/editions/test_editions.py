"""Adding to a workbook during play, and replacing it."""

import html
import io
import re

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from engine.archive.loader import load_archive
from engine.archive.writer import export
from engine.core import gateway
from engine.core.registry import game_type_of
from engine.models import Entry, Game
from engine.refusals import Invalid, Refusal
from engine.store.transactions import reading
from engine.web.panels import render_panel
from games.workbook.starter.files import starter
from games.workbook.store.seats import book_of
from tests.games.gunboat.paper.test_paper import words
from tests.games.workbook import playing
from tests.games.workbook.workbooks import ACTIONS, RULES, USUAL, files
from tests.secrecy import assert_secret
from umpire.lobby import HOST_COOKIE, host_token

BUILD = ACTIONS + "build|Build|nation||height: number 1 to 3||gold: height|||sealed"
LUCK = USUAL["tracks"] + "\nluck|Luck|teams|4"


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def preview(game, upload=None, form=None, **sheets):
    chosen = [SimpleUploadedFile(name, data) for name, data in (upload or files(**sheets)).items()]
    answer = game.control.browser.post(game.control.seat.path + "preview/workbook", {"files": chosen, **(form or {})})
    assert answer.status_code == 200
    return html.unescape(answer.content.decode())


def apply(game, page):
    token = re.search(r'name="upload" value="(\w+)"', page)
    assert token, page
    game.control.do("workbook.replace", upload=token[1])
    return last(game, "workbook.replace")


def last(game, action):
    return Entry.objects.filter(game=game.game, action=action).latest("number").number


def download(game, name):
    return b"".join(game.control.browser.get(f"{game.control.seat.path}download/{name}").streaming_content)


def test_a_team_added_in_play_has_its_kinds_roles_tracks_and_seats_until_it_is_reversed(written):
    game = written(actions=BUILD)
    key = game.control.do("workbook.add_team", name="Grün Land", kind="nation")["key"]
    entry = last(game, "workbook.add_team")
    assert (key, game.track("gold", key), game.track("purse", f"{key}-chief")) == ("grun_land", 5, 2)
    assert "Build" in game[f"{key}-chief"].page()
    game[key].do("do.build", height=1)
    with pytest.raises(Refusal, match="The team Grün Land cannot be removed"):
        game.control.do("journal.reverse", entry=entry)
    assert key in book_of(game.state).everybody
    game.control.do("journal.reverse", entry=last(game, "do.build"))
    game.control.do("journal.reverse", entry=entry)
    assert not game.game.seats.filter(team=key).exists()
    assert key not in game.control.page("tracks")


def test_a_track_an_item_and_a_role_are_added_and_checked_like_rows(written):
    game = written()
    game.control.do("workbook.add_track", name="Morale", of="teams", start=3, min=0)
    game.control.do("workbook.add_item", name="Crown", holder="red", copies="2")
    game.control.do("workbook.add_role", title="Spy", team="blue", secret_briefing="Trust nobody")
    assert (game.red.sees["tracks"]["teams"]["red"]["morale"], game.hand("red").count("crown")) == (3, 2)
    assert "Trust nobody" in game["blue-spy"].page("me")
    with pytest.raises(Invalid, match="below the min"):
        game.control.do("workbook.add_track", name="Odd", of="world", min=3, max=1)
    with pytest.raises(Invalid, match="already"):
        game.control.do("workbook.add_role", title="spy", team="blue")


def test_a_preview_changes_nothing_and_names_every_mistake_by_cell(written):
    game = written()
    head = game.state.game.head
    page = preview(game, tracks=USUAL["tracks"] + "\nluck|Luck|natoin\nwit|Wit|world|x")
    assert re.findall(r'<td>(\w+)</td><td class="num">(\d+)</td><td>(\w+)', page) == [
        ("tracks", "7", "of"),
        ("tracks", "8", "start"),
    ]
    assert "There is a new track, Luck." in preview(game, tracks=LUCK)
    assert (game.state.game.head, "luck" in book_of(game.state).track) == (head, False)


def test_what_is_in_use_is_refused_by_name_and_what_is_not_goes(written):
    game = written(actions=BUILD, tracks=LUCK)
    game.red.do("do.build", height=1)
    game.control.do("tracks.edit", cells="luck red: +1", reason="Clover")
    page = preview(game, items=USUAL["items"].replace("plan|Plan|card|1|blue", ""), phases="key|name|length\nx|X|1:00")
    assert all(f"The {each} cannot be removed" in page for each in ("action Build", "track Luck", "item Plan"))
    assert "The phase Day cannot be removed" in preview(
        game, actions=BUILD, tracks=LUCK, phases="key|name|length\nx|X|1:00"
    )
    lean = {"tracks": LUCK.replace("purse|Purse|roles|2", ""), "teams": USUAL["teams"].replace("echo|Echo|press", "")}
    entry = apply(game, preview(game, actions=BUILD, **lean))
    assert (game.control.sees["tracks"]["roles"], list(game.state.teams)) == ({}, ["red", "blue"])
    game.control.do("journal.reverse", entry=entry)
    assert (game.track("purse", "red-spy"), game.game.seats.filter(slug="echo").count()) == (2, 1)


def test_additions_outlast_an_upload_that_lacks_them_unless_control_says(written):
    game = written()
    game.control.do("workbook.add_track", name="Morale", of="world", start=3)
    page = preview(game, tracks=LUCK)
    assert "kept although this workbook lacks it: Morale" in page
    apply(game, page)
    assert (game.track("morale"), game.track("luck", "red")) == (3, 4)
    assert "The track Morale is removed" in preview(game, form={"forget_added": "on"}, tracks=LUCK)


def test_an_upload_that_another_change_has_overtaken_is_refused(written):
    game = written()
    page = preview(game, tracks=LUCK)
    game.control.do("workbook.add_item", name="Crown")
    with pytest.raises(Refusal, match="has changed since"):
        apply(game, page)


@pytest.mark.parametrize("name", ["workbook-flood", "workbook-salt-road"])
def test_the_download_is_the_game_as_it_stands(verified, name):
    game = playing.shipped(name)
    game.control.do("workbook.add_track", name="Zeal", of="teams", start=-2)
    for file in ("workbook.xlsx", "workbook.zip"):
        assert "is the same as the game's" in preview(game, {file: download(game, file)}, {"forget_added": "on"})


def test_starts_follow_until_play_begins_and_limits_always(written):
    game = written()
    page = preview(game, tracks=USUAL["tracks"].replace("nation|5|0", "nation|2|0|4").replace("world|1", "world|6"))
    assert "Gold (Red) goes from 5 to 4, its new limit." in page
    apply(game, page)
    assert (game.track("gold", "red"), game.track("doom")) == (4, 1)
    game.control.do("journal.rewind", entry=1)
    apply(game, preview(game, tracks=USUAL["tracks"].replace("world|1", "world|6")))
    assert (game.track("gold", "red"), game.track("doom")) == (5, 6)


def test_a_sealed_order_is_repriced_or_handed_back(written):
    game = written(actions=BUILD)
    game.red.do("do.build", height=1)
    game.blue.do("do.build", height=3)
    apply(game, preview(game, actions=BUILD.replace("1 to 3", "1 to 2").replace("gold: height", "gold: height * 2")))
    assert any("now costs Gold × 2, not Gold × 1" in line for line in game.red.journal)
    assert [order["status"] for order in game.blue.sees["orders"]] == ["withdrawn"]
    game.next_phase()
    assert (game.track("gold", "red"), game.track("gold", "blue")) == (3, 5)


def test_an_open_motion_loses_the_ballots_of_those_who_no_longer_vote(written):
    votes = "key|name|voters|secret\nmoot|Moot|{}|{}"
    game = written(votes=votes.format("teams", "yes"))
    game.control.do("votes.put", vote="moot", text="Peace")
    for seat in ("red", "echo"):
        game[seat].do("votes.cast", motion="moot.1", option="For")
    assert "Moot must stay secret" in preview(game, votes=votes.format("teams", "no"))
    apply(game, preview(game, votes=votes.format("nation", "yes")))
    assert game.control.sees["motions"][0]["cast"] == 1


def test_a_new_timetable_keeps_the_phase_and_runs_no_rule_twice(written):
    rules = RULES + "start of night|||add|doom|1\n0:20 into night|||add|doom|10"
    game = written(rules=rules)
    game.next_phase()
    game.wait(30)
    phases = "key|name|length\ndawn|Dawn|1:00\nday|Day|10:00\nnight|Night|5:00\nlate|Late|2:00"
    entry = apply(game, preview(game, phases=phases, rules=rules + "\n0:10 into night|||add|doom|100"))
    game.wait(10)
    assert (game.position, game.track("doom")) == ((1, "night"), 112)
    game.next_phase()
    assert game.position == (1, "late")
    with pytest.raises(Refusal, match="Later changes"):
        game.control.do("journal.reverse", entry=entry)
    game.control.do("journal.rewind", entry=entry - 1)
    assert (game.position, len(game.state.timetable.periods), game.track("doom")) == ((1, "night"), 2, 12)
    game.control.do("journal.rewind", entry=last(game, "journal.rewind") - 1)
    assert game.position == (1, "late")


def test_kept_states_follow_and_a_trial_leaves_no_trace(written, django_capture_on_commit_callbacks):
    game = written()

    def has_morale():
        with django_capture_on_commit_callbacks(execute=True), reading(game.game.id) as state:
            return "morale" in book_of(state).track

    assert not has_morale()
    game.control.do("workbook.add_track", name="Morale", of="world")
    with gateway.trial(game.game.id) as locked:
        gateway.perform_within(
            locked, game.control.seat, "journal.reverse", {"entry": last(game, "workbook.add_track")}
        )
    assert has_morale()
    game.control.do("journal.reverse", entry=last(game, "workbook.add_track"))
    assert not has_morale()


def test_an_imported_game_can_go_back_to_its_earlier_workbook(written):
    game = written()
    entry = apply(game, preview(game, tracks=LUCK, settings="setting|value\ntitle|Second thoughts"))
    export(game.game.id, archive := io.BytesIO())
    archive.seek(0)
    copy = playing.Hall.at(load_archive(archive, "copy.umpire").game)
    assert copy.track("luck", "red") == 4
    copy.control.do("journal.reverse", entry=entry)
    assert "luck" not in book_of(copy.state).track
    assert Game.objects.get(id=game.game.id).title == "Second thoughts"


def test_a_rewind_takes_an_added_team_with_the_notes_on_it_and_its_undoing_brings_both_back(written):
    game = written()
    key = game.control.do("workbook.add_team", name="Latecomers")["key"]
    game.control.do("notes.write", team=key, text="Keen")
    game.control.do("notes.write", team="red", text="Sly")
    game.control.do("journal.rewind", entry=last(game, "workbook.add_team") - 1)
    assert [word for word in ("Keen", "Sly") if word in render_panel(game.control.viewer, "notes").html] == ["Sly"]
    game.control.do("journal.rewind", entry=last(game, "journal.rewind") - 1)
    assert "Keen" in render_panel(game.control.viewer, "notes").html
    assert "Latecomers" in game[key].page()


def test_every_page_still_draws_once_a_newspaper_that_was_added_is_rewound_away(written):
    game = written(settings="setting|value\nmessages|teams")
    key = game.control.do("workbook.add_team", name="Bugle", kind="press")["key"]
    game.control.do("journal.rewind", entry=last(game, "workbook.add_team") - 1)
    for seat in (game.control, game.red, game.hall):
        for page in game_type_of(game.state.game).pages:
            if page.tab and seat.viewer.role in page.roles:
                seat.page(page.slug)
    assert game.control.do("workbook.add_team", name="Bugle", kind="press")["key"] == key


def test_a_count_stands_when_its_voters_are_changed(written):
    game = written(votes="key|name|voters\nmoot|The Moot|nation")
    key = game.control.do("votes.put", vote="moot", text="Peace")["motion"]
    game.blue.do("votes.cast", motion=key, option="For")
    game.next_phase()
    apply(game, preview(game, votes="key|name|voters\nmoot|The Moot|red"))
    assert game.hall.sees["motions"][0]["totals"] == {"For": "1", "Against": "0"}


def test_was_looks_back_to_the_turns_start_in_a_rule_that_is_added_at_lunch(written):
    game = written()
    game.control.do("tracks.adjust", track="doom", amount=2, reason="In turn 1")
    game.next_phase()
    game.next_phase()
    game.control.do("tracks.adjust", track="doom", amount=4, reason="In turn 2")
    apply(game, preview(game, rules=RULES + "end of day|||set|red.gold|WAS(doom)"))
    game.next_phase()
    assert game.track("gold", "red") == 3


def test_an_offer_lapses_with_what_is_no_longer_tradable(written):
    tracks = "key|name|of|start|tradable\ngold|Gold|nation|5|yes\noil|Oil|nation|5|"
    game = written(tracks=tracks + "yes")
    key = game.red.do("trades.offer", to="blue", tracks=["oil=1"], for_tracks=["gold=1"])["trade"]
    apply(game, preview(game, tracks=tracks))
    with pytest.raises(Refusal, match="no longer"):
        game.blue.do("trades.accept", trade=key)


def test_the_rules_follow_a_group_that_control_changes_by_hand(written):
    game = written(actions=ACTIONS + "plot|Plot|moles", rules=RULES + "plot|||tell|||moles|Tonight.")
    game["red-spy"].page()

    def turn_coats():
        game.control.do("groups.set", group="moles", members=["blue-chief"])

    assert_secret(game, turn_coats, outsiders=["red", "red-chief", "blue", "hall"])
    turn_coats()
    entry = last(game, "groups.set")
    assert [game[seat].sees["actions"] for seat in ("red-spy", "red-chief", "blue-chief")] == [[], [], ["plot"]]
    with pytest.raises(Refusal, match="moles"):
        game.control.do("groups.set", group="moles", members=[])
    game.control.do("journal.reverse", entry=entry)
    assert [game[seat].sees["actions"] for seat in ("red-spy", "blue-chief")] == [["plot"], []]
    turn_coats()
    game["blue-chief"].do("do.plot")
    assert [len(game[seat].sees["notices"]) for seat in ("red-spy", "blue-chief")] == [0, 1]


def test_an_added_teams_printed_cards_are_good_again_once_a_rewind_is_undone(written):
    game = written()
    before = game.state.game.head
    game.control.do("workbook.add_team", name="Green", kind="nation")
    after = game.state.game.head

    def cards():
        return {seat.slug: (seat.card_key, seat.token) for seat in game.game.seats.filter(team="green")}

    printed = cards()
    game.control.do("journal.rewind", entry=before)
    assert (len(printed), cards()) == (2, {})
    game.control.do("journal.rewind", entry=after)
    assert cards() == printed


def test_the_preview_of_an_older_workbook_names_each_move_between_groups_that_it_would_undo(written):
    game = written()
    game.control.do("groups.set", group="moles", members=["blue-chief"])
    page = preview(game)
    assert re.search(r"Spy[^<]* joins the group moles", page)
    assert re.search(r"Chief[^<]* leaves the group moles", page)


def test_taking_back_a_correction_says_so_and_a_new_name_is_no_change_of_hands(written):
    game = written()
    entry = apply(game, preview(game, teams=USUAL["teams"].replace("Red", "Crimson")))
    for page in (f"reverse?entry={entry}", f"rewind?before={entry}"):
        shown = words(game.control.page(f"preview/{page}"))
        assert "The workbook: edition 2 1" in shown
        assert "held by" not in shown


def test_a_cell_under_no_heading_is_named_as_it_is_uploaded_and_at_a_correction(written, client):
    book = openpyxl.load_workbook(io.BytesIO(starter("xlsx")))
    book["rules"]["I3"], book["rules"]["K5"] = "Taxes are due", "And this"
    book.save(saved := io.BytesIO())
    client.cookies[HOST_COOKIE] = host_token()
    uploaded = client.post("/scenarios/your-own-game", {"files": SimpleUploadedFile("game.xlsx", saved.getvalue())})
    said = "“Taxes are due” is under no heading, so it was not read. Nor was one more on this sheet."
    assert f"rules 3 {said}" in words(uploaded.text)

    votes = "key|name||voters\ntruce|Truce|Soon|nation"
    assert "“Soon” is under no heading" in preview(written(), votes=votes)
