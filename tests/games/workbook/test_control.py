"""Control's grid of tracks, and its hands and decks."""

import pytest

from engine.models import Entry
from engine.refusals import Clash, Invalid, NotYours, Refusal
from engine.web.panels import render_panel
from tests.games.workbook.workbooks import RULES, USUAL


def test_several_cells_are_one_entry_that_is_reversed_whole(written):
    game = written()
    cells = "gold red: +3; gold blue: 2 was 5; doom: =-4; purse red-spy: −1; trust red blue: 7; fame red: +20"
    answer = game.control.do("tracks.edit", cells=cells, reason="A windfall")
    tracks = game.control.sees["tracks"]
    assert [game.track("gold", "red"), game.track("gold", "blue"), game.track("doom")] == [8, 2, -4]
    assert (game.track("purse", "red-spy"), tracks["pairs"]["red"]["blue"]["trust"]) == (1, 7)
    assert answer["message"] == "6 figures changed. Fame (Red) stops at 9."
    assert not any("Red" in line for line in game.blue.journal if "windfall" in line)
    game.control.do("journal.reverse", entry=Entry.objects.get(action="tracks.edit").number)
    assert [game.track("gold", "red"), game.track("gold", "blue"), game.track("doom")] == [5, 5, 1]


def test_of_two_umpires_on_one_cell_the_first_stands_and_the_second_is_shown_it(written):
    game = written()
    game.control.do("tracks.edit", cells="gold red: 9 was 5", reason="Loot", private=True)
    with pytest.raises(Clash, match=r"Gold \(Red\) has gone from 5 to 9 \(Control: Loot\) since you typed 7"):
        game.control.do("tracks.edit", cells="doom: +1; gold red: 7 was 5", reason="Fine")
    assert (game.track("gold", "red"), game.track("doom")) == (9, 1)
    assert not any("Loot" in line for line in game.red.journal)


def test_crossings_run_once_after_the_last_cell(written):
    game = written(rules=RULES + "doom reaches 3|||news|Gold stands at {red.gold}")
    game.control.do("tracks.edit", cells="doom: 3; gold red: 8", reason="Omens")
    assert [story for story in game.news if "Gold" in story] == ["Gold stands at 8\n"]


@pytest.mark.parametrize("cell", ["gold red: lots", "gold echo: 1", "luck: 1", "doom: 2", "worth red: 1", "gold red"])
def test_one_bad_cell_saves_nothing(written, cell):
    game = written(tracks=USUAL["tracks"] + "\nworth|Worth|nation|||||team.gold * 2")
    with pytest.raises(Invalid):
        game.control.do("tracks.edit", cells=f"doom: +1; {cell}", reason="Slip")
    assert game.track("doom") == 1


def test_the_grid_has_a_sheet_for_each_sort_of_owner_and_is_only_for_control(written):
    game = written()
    teams = render_panel(game.control.viewer, "grid:teams").html
    assert ">Red</th><td>5</td><td>0</td></tr>" in teams
    assert (
        ">Red</th><td class=none></td><td>0</td><td>0</td></tr>" in render_panel(game.control.viewer, "grid:trust").html
    )
    assert all(f"sheet={key}" in game.control.page("tracks") for key in ("world", "teams", "roles", "trust"))
    assert game.red.browser.get(game.red.seat.path + "panel?at=grid:teams").status_code == 404
    with pytest.raises(NotYours):
        game.red.do("tracks.edit", cells="gold red: +1", reason="Mine")


def test_a_cells_name_finds_the_card_that_explains_its_figure(written):
    game = written()
    for track, of in (("doom", ""), ("gold", "red"), ("trust", "red blue")):
        assert game.control.page(f"figure?cell={track} {of}".strip()) == game.control.page(
            f"track?track={track}&of={of}"
        )
    for cell in ("", "gold", "gold nobody", "silver red"):
        assert game.control.browser.get(f"{game.control.seat.path}figure?cell={cell}").status_code == 404


def test_dealing_goes_round_or_does_not_happen(written):
    game = written()
    with pytest.raises(Refusal, match="needs 4 cards, and the deck has 2 left"):
        game.control.do("hands.deal", deck="pack", to="nation", count=2)
    game.control.do("hands.deal", deck="pack", to="nation")
    assert (game.hand("red").count("ace"), game.hand("blue").count("ace")) == (1, 1)
    assert [item["holder"] for item in game.red.sees["items"] if item["key"] == "ace"] == ["red"]


def test_giving_revealing_and_taking(written):
    game = written()

    def seen(seat):
        return [item["holder"] for item in game[seat].sees["items"] if item["key"] == "plan"]

    game.control.do("hands.reveal", items=["plan-1"], to="echo")
    assert (seen("echo"), seen("red")) == (["blue"], [])
    game.control.do("hands.give", items=["plan-1", "laser"], to="red-spy", reason="Stolen")
    assert (seen("echo"), seen("blue"), seen("red"), seen("red-spy")) == ([], [], [], ["red-spy"])
    assert "Control: Stolen: Blue gives up Plan." in game.blue.journal
    assert not any("Spy" in line for line in game.blue.journal)
    held = [item["id"] for item in game.control.sees["items"] if item["holder"] == "red-spy"]
    game.control.do("hands.take", items=held)
    assert (game.hand("red-spy"), seen("control")) == ([], [None])
    with pytest.raises(Refusal, match="Ace: there are 2 to spare"):
        game.control.do("hands.give", items=["ace"], to="red", count=3)
