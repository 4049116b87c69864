import re
from dataclasses import replace
from fractions import Fraction

import pytest
from django.utils.html import strip_tags

from engine.core.calendar import date_of
from engine.core.verify import problems_of
from engine.rules.dice import Modifier
from engine.simulation.self_play import play_game
from games.coalitions.gametype import COALITIONS, opening_of
from games.coalitions.rules.alliances import alliance_test
from games.coalitions.rules.powers import Nation, Player
from games.coalitions.scenario import Settings, read_scenario
from games.coalitions.selectors import Prospect
from tests.games.refusals import refused
from tests.secrecy import all_shown
from tests.table import Table
from umpire.simulation.report import render_report
from umpire.simulation.runs import SimulationRun


@pytest.fixture
def war(db):
    made = []

    def begin(**settings):
        scenario = replace(read_scenario("coalitions-1805"), settings=Settings(**settings))
        made.append(table := Table.of(COALITIONS, opening_of(scenario)))
        both_ready(table)
        return table

    yield begin
    assert [problems_of(table.game.id) for table in made] == [[]] * len(made)


def both_ready(table):
    table.french.do("orders.ready", ready=True)
    table.british.do("orders.ready", ready=True)


def play_until(table, month):
    while date_of(table.state) != month:
        table.control.do("clock.next")


def power(table, key):
    return table.hall.sees["powers"][key]


def test_the_worked_game(war):
    table = war()
    assert table.position == (1, "campaign")
    assert table.british.sees["alliance_odds"]["british"] == {"prussia": "0/1", "ottomans": "0/1"}

    play_until(table, "September 1805")
    for key in ("austria", "russia"):
        table.british.do("powers.move", power=key, status="british_belligerent", reason="The Third Coalition")
    play_until(table, "November 1805")
    table.french.do("facts.enter", vienna=True, austria_cities=1)
    both_ready(table)
    refused(table.french, "The British play Austria", "conquest.roll", power="austria")
    told = table.british.do("conquest.roll", power="austria", dice=[4, 5])
    assert told["message"] == "Austria would fall on 10 or more. It rolls 9, and fights on."

    both_ready(table)
    table.british.do("conquest.roll", power="austria", dice=[5, 5])
    assert (date_of(table.state), table.french.sees["options"]) == ("January 1806", ["April 1806"])
    assert power(table, "austria") == {
        "status": "unaligned",
        "player": "british",
        "barred_until": "January 1807",
        "conquest_odds": None,
        "duties": [
            "From February 1806 it must stop fighting and bring its forces home.",
            "Through January 1813 it owes France passage, and 1 expedition.",
        ],
    }
    table.french.do("alliance.pass")

    both_ready(table)
    assert (table.position[1], table.british.sees["alliance_odds"]["british"]["prussia"]) == ("french", "0/1")
    refused(table.british, "not your roll", "alliance.roll", power="prussia")
    refused(table.french, "until January 1807", "alliance.roll", power="austria")
    refused(table.french, "Only a neutral", "alliance.roll", power="russia")
    told = table.french.do("alliance.roll", power="ottomans", dice=[6])
    assert told["message"] == "The French can win the Ottoman Empire over on any roll. They roll 6: success."
    table.french.chooses("Ottoman Empire is won over", "accept")
    assert (power(table, "ottomans")["status"], table.french.sees["options"]) == ("french_neutral", [])

    table.french.do("duties.expedition", power="austria")
    refused(table.french, "owes no expedition", "duties.expedition", power="austria")
    assert "France calls in an expedition from Austria." in all_shown(table.french, ["austria"])["page timeline"]


def test_with_no_umpire_nobody_is_sent_to_control(war):
    table = war()
    assert "Ask Control" not in table.british.page()
    assert "Ask Control" in war(umpire=True).british.page()


def test_the_total_of_two_real_dice_is_not_taken_for_one_of_them(war):
    table = war()
    table.french.do("facts.enter", london=True)
    both_ready(table)
    total, both = (
        table.british.api("post", "actions/conquest.roll", {"power": "britain", "dice": faces}) for faces in ("6", "66")
    )
    assert "not their total" in total.json()["error"]["message"]
    assert (both.status_code, power(table, "britain")["status"]) == (200, "unaligned")


def test_britain_courts_a_rung_at_a_time_and_may_decline(war):
    table = war(first_year=1815)
    table.british.do("alliance.roll", power="prussia", dice=[5])
    refused(table.british, "had its roll", "alliance.roll", power="russia")
    table.british.chooses("Prussia", "decline")
    for status in ("british_neutral", "british_belligerent"):
        both_ready(table)
        table.british.do("alliance.roll", power="prussia", dice=[5])
        table.british.chooses("Prussia", "accept")
        assert power(table, "prussia")["status"] == status
    table.french.do("facts.enter", berlin=True)
    assert power(table, "prussia")["conquest_odds"] == "0/1"
    both_ready(table)
    assert table.position[1] == "british"
    refused(table.french, "without Madrid", "facts.enter", spain_overrun=True)
    refused(table.french, "on its own side", "powers.move", power="britain", status="french_neutral", reason="Gold")
    play_until(table, "December 1815")
    table.british.do("alliance.pass")
    both_ready(table)
    assert table.state.calendar.verdict.startswith("A draw")
    assert "Alliance rolls as things stand" not in table.british.page()


def test_terms_options_and_duties_run_their_time(war):
    table = war(first_year=1812)
    table.french.do("facts.enter", tilsit=True, vienna=True)
    table.french.do("facts.enter", vienna=False)
    for key in ("austria", "prussia"):
        table.british.do("powers.move", power=key, status="british_belligerent", reason="An event")
        table.french.do("terms.offer", power=key, text="Half its land", effect="conquest")
    refused(table.french, "your own terms", "terms.accept", power="austria")
    refused(table.french, "both players have offered", "terms.roll", power="austria")
    table.british.do("terms.offer", power="austria", text="A ceasefire", effect="armistice")
    table.british.do("terms.roll", power="austria", dice=[3])
    assert (power(table, "austria")["status"], power(table, "austria")["barred_until"]) == ("unaligned", None)
    table.british.do("terms.accept", power="prussia")

    table.british.do("powers.move", power="austria", status="british_belligerent", reason="An event")
    table.french.do("facts.enter", vienna=True)
    assert power(table, "austria")["conquest_odds"] == "1/36"
    table.french.do("facts.enter", vienna=False)

    def lasts_through(month, then, holds):
        play_until(table, month)
        assert holds()
        play_until(table, then)
        assert not holds()

    lasts_through("April 1812", "May 1812", lambda: table.french.sees["options"])
    lasts_through("May 1812", "June 1812", lambda: power(table, "russia")["duties"])
    lasts_through("December 1812", "January 1813", lambda: power(table, "prussia")["barred_until"])
    lasts_through("January 1813", "February 1813", lambda: power(table, "prussia")["duties"])


def test_france_rejoins_once_and_spain_changes_hands(war):
    table = war(first_year=1806)
    table.british.do("facts.enter", paris=True, france_cities=10, spain_colonies=10)
    play_until(table, "February 1806")
    table.control.do("clock.next")
    assert [power(table, key)["player"] for key in ("france", "spain")] == ["french", "british"]
    assert table.french.sees["options"] == []
    play_until(table, "February 1807")
    assert (power(table, "france")["status"], power(table, "france")["conquest_odds"]) == ("french_belligerent", None)
    table.british.do("facts.enter", enemy_elements=50)
    while not table.state.calendar.finished:
        table.control.do("clock.next")
    assert (date_of(table.state), table.state.calendar.verdict[:26]) == ("March 1807", "A decisive British victory")


@pytest.mark.parametrize("key", ["britain", "france"])
@pytest.mark.parametrize("by_terms", [True, False])
def test_a_principal_that_leaves_unconquered_is_back_in_twelve_months(war, key, by_terms):
    table = war()
    play_until(table, "March 1805")
    if by_terms:
        table.french.do("terms.offer", power=key, text="Amiens again", effect="peace")
        table.british.do("terms.accept", power=key)
    else:
        table.british.do("powers.move", power=key, status="unaligned", reason="A change of ministry")
    assert "Rejoins in March 1806" in table.french.page()
    play_until(table, "February 1806")
    assert power(table, key)["status"] == "unaligned"
    play_until(table, "March 1806")
    assert power(table, key)["status"].endswith("_belligerent")


def test_caretakers_make_up_a_campaign(db):
    played = play_game(COALITIONS, COALITIONS.read_scenario("coalitions-1805"), seed=1, turns=30)
    assert (played.faults, played.turns) == ([], 30)
    assert {"facts.enter", "conquest.roll", "powers.move"} <= set(played.actions)
    assert played.verdict in render_report(SimulationRun(COALITIONS, "coalitions-1805", 1, 1), [played])


@pytest.mark.parametrize(
    ("player", "number", "literal", "needs"),
    [
        (Player.BRITISH, 3, False, "5 or more"),
        (Player.BRITISH, 5, False, ""),
        (Player.BRITISH, 5, True, "3 or more"),
        (Player.FRENCH, 3, False, "4 or less"),
        (Player.FRENCH, 5, False, "any roll"),
    ],
)
def test_an_alliance_roll_says_what_the_die_must_show(player, number, literal, needs):
    test = alliance_test(player, number, (Modifier("Bad news", -2),), literal=literal)
    assert Prospect(Nation.PRUSSIA, test=test).needs == needs


def test_the_first_screen_says_how_the_game_is_played(db):
    table = Table.of(COALITIONS)
    assert "in your own wargame" in table.french.page()
    assert "France rolls only after it has conquered" in table.french.page()
    both_ready(table)
    assert "in your own wargame" not in table.french.page()
    journal = table.french.page("journal")
    assert "The French said “Ready”." in journal
    assert any(" begins: " in line for line in table.french.journal)
    assert " begins: " not in journal + table.control.page()
    assert "<span>the British</span>" in table.french.page()


def test_a_hopeless_power_falls_on_the_least_that_two_dice_can_show(war):
    table = war()
    table.french.do("facts.enter", london=True, britain_cities=15)
    assert "Falls on 2 or more: 100%" in table.british.page()
    assert "The French ticked “London is held by its enemy” for Britain." in table.british.journal


def test_the_engines_sentences_agree_with_a_plural_team(db):
    table = Table.of(COALITIONS)
    table.french.do("news.post", headline="To the Rhine")
    assert table.french.journal[-1] == "The French post news: To the Rhine"
    table.control.do("clock.pace", timed=False, umpired=True)
    table.french.do("control.ask", question="May we?")
    assert table.french.journal[-1] == "The French ask Control: May we?"


def test_the_other_player_and_the_hall_are_told_who_has_still_to_answer(war):
    table = war()
    while table.position[1] != "british":
        table.control.do("clock.next")
    best = max(table.hall.sees["alliance_odds"]["british"].items(), key=lambda each: Fraction(each[1]))[0]
    table.british.do("alliance.roll", power=best, dice=[6])
    assert table.british.choices
    assert "Your move." in table.british.page("panel?at=waiting")
    for shown in (table.french.page("panel?at=waiting"), table.hall.page("panel?at=hall-clock")):
        assert re.search(r"Waiting for\s*the British", strip_tags(shown), re.IGNORECASE)
