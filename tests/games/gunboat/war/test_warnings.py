"""What a power is told before it declares a war, or answers one."""

import re

import pytest

from tests.games.gunboat.war_table import units

pytestmark = pytest.mark.any_database


def test_a_declaration_names_those_bound_to_defend_the_enemy_against_that_power(world):
    world.given(cash=dict.fromkeys(("germany", "france"), 50))
    world.play_to("military")
    warning = world.declares("germany", "belgium", "belgium", units("germany", army=[1]))["warning"]
    assert warning == "Britain is bound to defend Belgium."
    assert world.declares("france", "belgium", "belgium", units("france", army=[1]))["warning"] == ""


def test_a_declaration_warns_of_being_outnumbered_and_of_ships_in_the_way(world):
    world.given(cash=dict.fromkeys(("germany", "britain"), 50))
    world.play_to("military")

    def warning(power, area, **forces):
        saved = world.declares(power, "france", area, units(power, **forces))
        world.players[power].do("orders.withdraw", order=saved["order"])
        return saved["warning"]

    assert "France could meet you with 4 Continental Armies to your 1, which puts −2" in warning(
        "germany", "north_france", army=[1]
    )
    assert warning("germany", "north_france", army=[1, 2, 3]) == ""
    assert warning("britain", "senegal", army=[1]).startswith("France has ships in the Canary Sea. With none of yours")
    assert warning("britain", "senegal", army=[1], cruiser=[1]) == ""


def test_the_attacked_are_told_what_is_coming(eve):
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.play_to("reaction")
    assert "fought in North France, against 1 Continental Army." in eve.france.choices[0].question


def test_an_interception_begins_with_a_ship_that_need_storm_no_strait(world):
    world.given(cash={"britain": 30, "france": 30})
    world.play_to("military")
    world.declares("britain", "france", "senegal", units("britain", army=[1], cruiser=[3]))
    world.play_to("reaction")
    offer = world.france.page("react").split("Intercept in the Canary Sea")[1].split("</details>")[0]
    assert re.findall(r'value="(france-[^"]+)"[^>]* checked', offer) == ["france-cruiser-2"]
