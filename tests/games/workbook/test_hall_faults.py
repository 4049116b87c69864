"""The ways in which software fails in a hall, where they need no browser."""

import re

import pytest

from engine.archive.loader import erase_game
from engine.refusals import Invalid, Refusal
from tests.engine.journal.test_rewind import words
from tests.engine.likeness import archive_of, likeness, load
from tests.games.workbook import playing
from tests.games.workbook.workbooks import ACTIONS
from tests.servers import ROOT
from tests.waivers import breaks


@pytest.fixture
def game(flood):
    flood.control.do("clock.start")
    return flood


def head(game):
    return game.state.game.head


def test_an_order_that_is_sent_twice_is_paid_for_once(game):
    for _ in range(2):
        game["upton"].do("trades.give", key="gift", to="midford", tracks=["grain=2"])
        game["midford-engineer"].do("do.skim", key="skim")
    assert (game.track("grain", "upton"), game.track("purse", "midford-engineer")) == (7, 3)


def test_an_order_withdrawn_before_the_phase_ends_changes_nothing(game):
    game.next_phase()
    order = game["upton-engineer"].do("do.build", height=2)["order"]
    game["upton-engineer"].do("orders.take_back", order=order)
    game.next_phase()
    untouched = playing.shipped()
    for action in ("clock.start", "clock.next", "clock.next"):
        untouched.control.do(action)
    assert game.control.sees["tracks"] == untouched.control.sees["tracks"]


def test_of_two_umpires_who_rule_on_one_case_the_second_is_told_what_happened(game):
    order = game["upton-mayor"].do("do.appeal", plea="Sandbags")["order"]
    game.control.do("orders.decline", order=order)
    with pytest.raises(Refusal, match="now: declined"):
        game.control.do("orders.allow", order=order)


def test_the_wrong_teams_figure_is_shown_as_it_was_and_put_back_later(game):
    game.control.do("tracks.adjust", track="grain", of="midford", amount=10, reason="Meant for Upton")
    slip = head(game)
    game["midford-engineer"].do("do.skim")
    game.wait(60)

    assert re.search(r"Midford.* 17 .*7", words(game.control.page(f"preview/reverse?entry={slip}")))
    game.control.do("journal.reverse", entry=slip, reason="Wrong table")
    assert (game.track("grain", "midford"), game.track("purse", "midford-engineer")) == (7, 3)


def test_a_turn_that_is_resolved_twice_pays_once_and_posts_each_bulletin_once(game):
    game.control.do("do.storm")
    game.next_phase()
    game["upton-engineer"].do("do.build", height=2)
    entry = head(game)
    game.next_phase()
    first = game.control.sees["tracks"], game.news

    game.control.do("journal.rewind", entry=entry)
    assert (game.position, game.track("grain", "upton")) == ((1, "works"), 9)
    game.next_phase()

    assert (game.control.sees["tracks"], game.news) == first
    assert [story for story in game.news if "Riots" in story] == ["Riots in Midford\nThe water is in the streets."]


def test_control_may_do_what_the_rules_refuse_and_the_journal_says_why(game):
    order = {"person": "upton-engineer", "height": 1}
    with breaks("action.closed"):
        game.control.do("do.build", **order)
    game.control.do("do.build", **order, waiver="Their form came late")
    game.next_phase()
    assert game.track("dyke", "upton") == 1
    assert "Their form came late" in " ".join(game.control.journal)


def test_whatever_cannot_be_done_again_with_a_tap_asks_first():
    """An order or an offer that is withdrawn has done nothing yet, and can be given again."""
    pages = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "templates" / "workbook").rglob("*.html"))
    for action in ("votes.withdraw", "trades.forgive", "paper.catch_up"):
        tags = re.findall(rf'<[^<]*"do/{action}"[^>]*>', pages)
        assert tags
        assert all("hx-confirm" in tag for tag in tags)


def test_half_a_game_with_foreign_names_opens_whole_from_its_archive(written):
    teams = "key|name|kind\nred|Türkiye|nation\nblue|日本|nation"
    game = written(teams=teams, actions=ACTIONS + "raid|Raid|nation||target: nation||gold: 1|||sealed")
    game["red"].do("do.raid", target="blue")
    archive, was = archive_of(game), likeness(game)
    erase_game(game.game.id)

    again = playing.Hall.at(load(archive).game)

    assert likeness(again) == was
    assert "Türkiye: Raid (target: 日本)." in again.control.page("print-state-pack")
    again.next_phase()
    assert again.track("gold", "red") == 4


@pytest.mark.parametrize("between", ",\t;")
def test_a_cast_list_names_the_roles_however_it_is_pasted(flood, between):
    rows = [("Name", "Team", "Role"), (" Ann ", " UPTON", "mayor "), ("Bo", "midford", "Engineer"), ("Cy", "Upton", "")]
    flood.control.do("cast.load", cast="\n".join(map(between.join, [*rows, ("Di", "Midford", "")])))
    named = {key: person["name"] for key, person in flood.control.sees["people"].items() if person["name"]}
    assert named == {"upton-mayor": "Ann", "midford-engineer": "Bo", "upton-engineer": "Cy", "midford-mayor": "Di"}


@pytest.mark.parametrize(
    ("cast", "problem"), [("Ann,Upton\nBo,Uptown", "Uptown"), ("Ann,Upton,Mayor\nAnn,Midford,Mayor", "Ann")]
)
def test_a_cast_list_with_a_fault_names_it_and_saves_nothing(flood, cast, problem):
    with pytest.raises(Refusal, match=problem):
        flood.control.do("cast.load", cast=cast)
    assert not any(person["name"] for person in flood.control.sees["people"].values())


def test_an_order_is_read_back_in_words_and_a_faulty_answer_is_pointed_at(written):
    places = "key|name\nhill|St Mary's Hill\nvale|Vale\nisle|Isle"
    game = written(places=places, tables=None, actions=ACTIONS + "raid|Raid|nation||target: places|||||sealed")
    with pytest.raises(Invalid) as refused:
        game["red"].do("do.raid", target="hil")
    assert list(refused.value.fields) == ["target"]
    game["red"].do("do.raid", target=" HILL ")
    assert "Raid (target: St Mary's Hill)" in words(game["red"].page())
