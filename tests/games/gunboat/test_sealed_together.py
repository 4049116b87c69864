"""What follows when orders that were sealed apart meet at lock C."""

import pytest

from tests.games.gunboat.small_world import small_world
from tests.games.gunboat.war_table import WarTable, units
from tests.treaties.chancery import conclude
from treaties.models import Cause

FRENCH_ARMIES = units("france", army=[1, 2])


def titles(player):
    return [choice.title for choice in player.choices]


def test_backing_down_takes_back_the_alarm_the_call_the_likely_breach_and_the_victims_cause(small):
    conclude(small, "defensive", "france", "japan")
    conclude(small, "defensive", "france", "britain", target="portugal")
    small.play_to("military")
    small.declares("britain", "france", "north_france")
    small.play_to("reaction")
    asked = (small.france, small.japan, small.control)
    assert [*map(titles, asked)] == [
        ["War is declared by Britain"],
        ["France calls you to arms"],
        ["Likely breach by Britain"],
    ]

    small.britain.do("war.back_down", war=small.war["key"])

    assert [*map(titles, asked)] == [[], [], []]
    small.play_to("teams")
    assert [cause for cause in small.state.rows(Cause) if cause.stage == "live"] == []
    assert (small.britain.support, small.france.support, titles(small.control)) == (4, 5, [])


def test_an_offensive_alliance_whose_year_passes_is_flagged_if_it_had_a_cause(small):
    conclude(small, "offensive", "france", "japan", target="britain", war_turn=1, secret=True)
    conclude(small, "offensive", "britain", "portugal", target="japan", war_turn=1)
    small.control.do("causes.grant", holder="france", against="britain", why="Fashoda")
    small.play_to("claims")
    assert titles(small.control) == ["Likely breach by France", "Likely breach by Japan"]


def test_the_hall_does_not_call_an_open_ally_whom_only_a_secret_treaty_binds(small):
    conclude(small, "defensive", "france", "japan")
    conclude(small, "offensive", "france", "japan", target="britain", war_turn=1, secret=True)
    small.play_to("military")
    small.declares("france", "britain", "england")
    small.play_to("reaction")
    assert titles(small.japan) == ["France calls you to arms"]
    assert "calls you to arms" not in small.hall.page()


def test_an_ally_that_answers_the_call_is_led_on_to_choose_its_forces(small):
    conclude(small, "defensive", "france", "britain")
    small.play_to("military")
    small.declares("portugal", "france", "north_france")
    small.play_to("reaction")
    small.britain.chooses("to arms", "march")
    assert 'hx-get="react"' in small.britain.page()
    assert "An ally&#x27;s armies fight only if it sends them" in small.britain.page("react")


def test_an_offer_is_priced_from_its_cheapest_unit(eve):
    eve.declares("portugal", "britain", "cape")
    eve.play_to("reaction")
    page = eve.britain.page("react")
    assert "from £1M" in page
    assert "Confirm for £12M" in page


def test_armies_on_the_move_at_home_still_defend_it(eve):
    eve.control.do("map.move", force=FRENCH_ARMIES[0], area="south_france")
    eve.france.do("forces.move", area="north_france", forces=FRENCH_ARMIES[:1])
    eve.france.do("forces.move", area="south_france", forces=FRENCH_ARMIES[1:])
    eve.declares("portugal", "france", "north_france")
    eve.play_to("wars")
    assert eve.fight("war")["sides"][1]["strength"] == "2 Continental Armies"
    assert {order.status for order in eve.france.orders} == {"done"}


def test_a_fleet_that_was_coming_home_joins_the_ships_that_meet_an_invasion(eve):
    eve.control.do("map.move", force="france-warship-1", area="north_france")
    eve.france.do("forces.move", area="approaches", forces=units("france", warship=[1]))
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.play_to("wars")
    assert eve.fight("sea")["sides"][1]["strength"] == "1 Cruiser Squadron and 1 Warship Fleet: 6 points"


def test_troops_sent_to_a_colony_as_it_is_invaded_defend_it(eve):
    eve.control.do("map.move", force="portugal-cruiser-1", area="portugal")
    (french,) = eve.given(held={"congo": ("france", "possession")}, forces=[("france", "expedition", "senegal")])
    eve.declares("portugal", "france", "congo")
    eve.portugal.do("claims.possession", area="congo", forces=units("portugal", expedition=[1]))
    eve.france.do("forces.move", area="congo", forces=[french])
    eve.play_to("claims")
    cash = eve.france.cash
    eve.play_to("wars")
    assert eve.open_fights == ["clash"]
    eve.fights("clash", "6 1")
    assert eve.france.cash == cash - 1


@pytest.mark.parametrize(
    ("seed", "theatre", "outcome"),
    [
        (1, "england", "France sends 1 Warship Fleet."),
        (5, "indochina", "France holds back 1 Warship Fleet, meant for England."),
    ],
)
def test_powers_that_declare_on_each_other_draw_lots_for_the_theatre(db, seed, theatre, outcome):
    table = WarTable(small_world(), seed=seed)
    table.play_to("military")
    table.declares("britain", "france", "indochina")
    table.declares("france", "britain", "england", units("france", warship=[1]))
    table.play_to("reaction")
    assert (table.war["theatre"], table.france.orders[0].outcome) == (theatre, f"War is declared. {outcome}")
    assert any("draw lots for the theatre" in line for line in table.hall.journal)
