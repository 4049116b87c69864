"""Buying forces at home and abroad, and the inventions."""

import re
from dataclasses import replace

import pytest

from tests.games.refusals import refused
from tests.secrecy import answer_to, assert_secret
from tests.table import Table, scenario_1876
from tests.waivers import breaks

pytestmark = pytest.mark.any_database


def test_troops_and_cruisers_are_ready_at_once_and_fleets_next_turn(table):
    france = table.france
    with breaks("forces.wrong_place", naming="home areas"):
        france.do("forces.buy", kind="army", area="algeria")
    with breaks("forces.wrong_place", naming="shipyards"):
        france.do("forces.buy", kind="cruiser", area="red_sea")
    france.do("forces.buy", kind="army", area="south_france")
    france.do("forces.buy", kind="cruiser", area="west_med")
    france.do("forces.buy", kind="warship", area="approaches")
    with breaks("ships.yards_full", naming="2 yards"):
        france.do("forces.buy", kind="cruiser", area="west_med")

    table.play_to("placement")
    new = ["france-army-5", "france-cruiser-4", "france-warship-4"]
    assert [table.hall.sees["forces"][key]["stage"] for key in new] == ["on_map", "on_map", "building"]
    assert france.cash == 11 - 3 - 2 - 3
    refused(france, "still building", "forces.move", area="west_med", forces=["france-warship-4"])
    france.do("forces.disband", force="france-cruiser-1")

    table.play_to("works")
    assert france.sees["teams"]["france"]["income"] == 11 - 2 - 1 - 2 + 1, "upkeep is due in the build box too"
    table.play_to("placement")
    assert table.hall.sees["forces"]["france-warship-4"]["stage"] == "on_map"


def test_a_ship_built_abroad_takes_the_builders_slipway_and_the_buyers_money(table):
    belgium, germany = table.belgium, table.germany
    refused(
        belgium, "Portugal has no working shipyard", "ships.commission", builder="portugal", kind="cruiser", price=2
    )
    with breaks("ships.not_invented"):
        belgium.do("ships.commission", builder="britain", kind="submarine", price=4)
    deal = belgium.do("ships.commission", builder="germany", kind="warship", price=4)["deal"]
    ignored = belgium.do("ships.commission", builder="britain", kind="cruiser", price=1)["deal"]
    too_dear = table.portugal.do("ships.commission", builder="france", kind="cruiser", price=50)["deal"]
    refused(belgium, "not a ship that you have been asked to build", "ships.build", deal=deal)
    assert "Agree to build" in germany.page()
    assert "Germany has yet to agree" in belgium.page()
    germany.do("ships.build", deal=deal)
    assert "Germany has agreed" in belgium.page()
    assert "Britain has yet to agree" in belgium.page()
    assert re.search(r"For ships abroad</dt><dd>£5M.*Left to spend</dt><dd[^>]*>−£1M", belgium.page(), re.DOTALL)
    table.france.do("ships.build", deal=too_dear)
    with breaks("ships.yards_full", naming="1 yard"):
        germany.do("forces.buy", kind="cruiser", area="north_sea")

    table.play_to("placement")

    assert (belgium.cash, germany.cash, table.france.cash) == (4 - 4, 11 + 4 - 3, 11)
    ((key, slipway),) = [each for each in table.hall.sees["forces"].items() if each[1]["stage"] == "building"]
    assert (slipway["team"], slipway["kind"]) == ("germany", "warship")
    refused(germany, "being built for Belgium", "forces.disband", force=key)
    assert table.france.orders[0].outcome == "Portugal cannot pay the £50M agreed."
    assert ignored not in belgium.sees["ship_deals"]

    table.play_to("teams")
    refused(germany, "still building", "forces.move", area="baltic", forces=[key])
    table.play_to("placement")

    forces = table.hall.sees["forces"]
    launched = {"team": "belgium", "kind": "warship", "area": "belgium", "stage": "on_map"}
    assert (forces["belgium-warship-1"], key in forces) == (launched, False), "in port, since Belgium has no coal"


def test_a_ship_changes_hands_when_both_agree_and_nobody_else_hears_of_the_haggling(table):
    britain, japan = table.britain, table.japan
    table.play_to("works")

    def offer():
        return britain.do("ships.offer", force="britain-cruiser-5", buyer="japan", price=3)["deal"]

    def butt_in():
        return answer_to(table.germany, "ships.accept", deal="britain:japan:1")

    assert_secret(table, offer, outsiders=["germany"], then=butt_in)
    refused(britain, "one of the ships", "ships.offer", force="britain-army-1", buyer="japan", price=3)
    declined = offer()
    japan.do("ships.call_off", deal=declined)
    refused(japan, "no such deal", "ships.accept", deal=declined)
    deal, again = offer(), offer()
    refused(britain, "not a ship that you have been offered", "ships.accept", deal=deal)
    japan.do("ships.accept", deal=deal)

    forces = table.hall.sees["forces"]
    assert "britain-cruiser-5" not in forces
    assert forces["japan-cruiser-3"]["area"] == "south_china_sea"
    assert (britain.cash, japan.cash) == (12 + 3, 5 - 3)
    refused(japan, "no longer exists", "ships.accept", deal=again)

    britain.do("forces.move", area="north_sea", forces=["britain-cruiser-1"])
    table.play_to("reaction")
    refused(britain, "on active service", "ships.offer", force="britain-cruiser-1", buyer="japan", price=0)


def test_inventions_wait_for_control_and_for_industry_and_submarines_stay_near_home(db):
    scenario = scenario_1876()
    settings = replace(scenario.rulebook.settings, submarines_turn=2)
    table = Table(replace(scenario, rulebook=replace(scenario.rulebook, settings=settings)))
    britain, control = table.britain, table.control
    control.do("inventions.announce", kind="dreadnought", powers=["britain", "france"])
    with breaks("ships.not_invented"):
        table.germany.do("forces.buy", kind="dreadnought", area="north_sea")
    with breaks("ships.industry", naming="3 working shipyards.*France.* 2"):
        table.france.do("forces.buy", kind="dreadnought", area="west_med")
    with breaks("ships.industry", naming="6 Warship Fleets.*Britain.* 5"):
        britain.do("forces.buy", kind="dreadnought", area="north_sea")
    britain.do("forces.buy", kind="warship", area="north_sea")

    table.play_to("teams")
    britain.do("forces.disband", force="britain-warship-1")
    assert britain.do("forces.buy", kind="dreadnought", area="north_sea")["cost"] == 4, "a lost fleet still counts"
    with breaks("ships.not_invented"):
        britain.do("forces.buy", kind="submarine", area="north_sea")
    control.chooses("Announce Submarine Fleets", "able")
    assert table.hall.sees["inventions"] == {"submarine": ["britain"], "dreadnought": ["britain", "france"]}
    britain.do("forces.buy", kind="submarine", area="north_sea")

    assert "Submarine Fleets" not in table.hall.page("panel?at=balance"), "an order is no column until it is built"
    (boat,) = table.given(forces=[("britain", "submarine", "approaches")])
    assert "Submarine Fleets" in table.hall.page("panel?at=balance")
    assert "1 Submarine Fleet" in table.hall.page("panel?at=gazetteer")
    with breaks("route.none", naming="Western Mediterranean.*range"):
        britain.do("forces.move", area="west_med", forces=[boat])
    britain.do("forces.move", area="canary_sea", forces=[boat])
    control.do("inventions.announce", kind="dreadnought", powers=[])
    with breaks("ships.not_invented"):
        britain.do("forces.buy", kind="dreadnought", area="north_sea")
